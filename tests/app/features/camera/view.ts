import { nearestCopy } from '../../../../src/core/geometry.ts';
import { aimOf } from '../../../../src/view/aim.ts';
import { eventually, type LifePage } from '../../../support/page.ts';

/** Where the page is looking, once any flight has landed. */
export async function aimOfPage(life: LifePage) {
  const camera = await life.camera();
  return aimOf(camera, await life.page.locator('#clearing').boundingBox());
}

/** Waits until the middle of the clearing is within so many cells of a point, which may lie off the board. */
export async function expectAimAt(life: LifePage, point, within = 0.01) {
  const distance = async () => {
    const aim = await aimOfPage(life);
    const { x, y } = nearestCopy(point, aim, (await life.camera()).board);
    return Math.hypot(x - aim.x, y - aim.y);
  };
  await eventually(distance).toBeLessThan(within);
}

/** Gives a function that returns every zoom that the camera has had since. */
export async function recordZooms(life: LifePage) {
  const zooms = await life.page.evaluateHandle(() => {
    const [board, seen] = [document.querySelector('#board'), []];
    const note = () => seen.push(Number(board.dataset.view.split(',')[2]));
    new MutationObserver(note).observe(board, { attributeFilter: ['data-view'] });
    return seen;
  });
  return () => zooms.jsonValue();
}
