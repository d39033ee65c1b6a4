import { decode } from 'fast-png';
import { describe, expect, test } from 'vitest';
import { THEMES } from '../../../../src/core/themes.ts';
import { FIRST_TORUS_POSE, facingPlace } from '../../../../src/view/torus-pose.ts';
import { eventually, PHONE, usePages } from '../../../support/page.ts';
import { aimOfPage, expectAimAt } from './view.ts';

/** A glider that heads down and to the right from the corner. */
const GLIDER = 'size=256x192&cells=bo$2bo$3o&paused';
/** The same with a block in its way, and a lightweight spaceship far off. */
const CRASH = 'size=400x300&cells=bo$2bo$3o18$20b2o$20b2o80$200bo2bo$199bo$199bo3bo$199b4o&paused';

const middleAt = (generation) => ({ x: 1.5 + generation / 4, y: 1.9 + generation / 4 });
const isFollowing = (life) => life.button('Stop following').isVisible();

async function follow(life, speed = 'c/4') {
  await life.type('o');
  await life.page.locator('.follow-card').getByText(`Spaceship, ${speed}`).waitFor();
  await life.camera();
}

async function pause(life) {
  await life.press('Pause');
  await life.button('Start').waitFor();
  return Number(await life.stat('generation'));
}

async function runAtFullSpeed(life) {
  await life.control('Speed').press('End');
  await life.press('Start');
}

async function middleOfClearing(life) {
  const { x, y, width, height } = await life.page.locator('#clearing').boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** How many pixels of a square on the screen are about as green as a live cell. */
async function livePixelsRound(life, { x, y }, side) {
  const clip = { x: x - side / 2, y: y - side / 2, width: side, height: side };
  const { data, channels } = decode(await life.page.screenshot({ clip }));
  return data.filter((value, index) => index % channels === 1 && value > 0.7 * THEMES.dark.alive[1]).length;
}

describe.each([
  ['with a GPU', []],
  ['without WebGL2', ['--disable-3d-apis']],
])('%s', (_device, flags) => {
  const open = usePages(flags);

  test('a glider is in the middle of every picture of a run at full speed, and through history', async () => {
    const life = await open(GLIDER);
    await follow(life);
    const middle = await middleOfClearing(life);
    await runAtFullSpeed(life);
    await eventually(async () => Number(await life.stat('generation'))).toBeGreaterThan(1200);
    // Five cells of six pixels a side, less the grid's lines.
    for (let picture = 0; picture < 5; picture++) expect(await livePixelsRound(life, middle, 30)).toBeGreaterThan(100);
    const generation = await pause(life);
    await expectAimAt(life, middleAt(generation), 0.6);
    await life.type('b', 'b', 'b', 'b');
    await expectAimAt(life, middleAt(generation - 4), 0.6);
    expect(await isFollowing(life)).toBe(true);
  });

  test('a crash is told, and one press goes back to before it', async () => {
    const life = await open(`${CRASH}&view=10,10,8`);
    await follow(life);
    await life.type('n', 'n', 'n');
    await life.expectStats({ generation: 3 });
    await runAtFullSpeed(life);
    await life.expectNotice('The glider has crashed');
    expect(await isFollowing(life)).toBe(false);
    await life.press('Go back to it');
    await eventually(() => isFollowing(life)).toBe(true);
    const generation = Number(await life.stat('generation'));
    expect(generation).toBeGreaterThan(0);
    await life.expectStats({ population: 5 + 4 + (generation % 2 ? 12 : 9) });
  });
});

describe('steering', () => {
  const open = usePages();

  test('the pointer chooses the ship, zooming goes on following, and panning or an edit ends it', async () => {
    const life = await open(CRASH);
    const { mouse } = life.page;
    const nearShip = await life.pointOf({ x: 190, y: 95 });
    await mouse.move(nearShip.x, nearShip.y);
    await follow(life, 'c/2');
    const before = await aimOfPage(life);
    await mouse.wheel(0, -240);
    await life.type(']', 'n', 'n', 'n', 'n');
    await expectAimAt(life, { x: before.x - 2, y: before.y });
    expect((await aimOfPage(life)).zoom).toBe(4 * before.zoom);
    expect(await life.violations()).toEqual([]);
    await life.type('ArrowLeft');
    expect(await isFollowing(life)).toBe(false);

    await follow(life, 'c/2');
    await life.clickCell({ x: 197, y: 103 });
    await life.expectNotice('spaceship is gone');
    await life.type('o');
    await life.expectNotice('No spaceship is in view');
    await life.press('Undo');
    await follow(life, 'c/2');
    await life.press('Randomize');
    await eventually(() => isFollowing(life)).toBe(false);
  });

  test('on the 3D torus the glider faces the user all the way round', async () => {
    const life = await open('size=48x24&cells=bo$2bo$3o&paused');
    await life.openFolder('View');
    await life.control('Seam line').uncheck();
    await life.type('3');
    await follow(life);
    const frame = await life.page.locator('#clearing').boundingBox();
    const place = facingPlace({ ...FIRST_TORUS_POSE, frame });
    await life.control('Iterations').fill('29');
    for (const generation of [29, 58, 87]) {
      await life.press('Start');
      await life.expectStats({ generation });
      await eventually(() => livePixelsRound(life, place, 36)).toBeGreaterThan(100);
    }
    await life.type('ArrowUp');
    expect(await isFollowing(life)).toBe(false);
  });

  test('on a phone a pinch goes on following, and two fingers that slide end it', async () => {
    const life = await open(GLIDER, PHONE);
    await life.openFolder('View');
    await life.button('Follow a spaceship').tap();
    await expectAimAt(life, middleAt(0), 0.6);
    const fingers = (left, right) => [left, right].map((x) => ({ x, y: 400 }));
    await life.touch(fingers(100, 160), fingers(100, 190), fingers(100, 220));
    await eventually(async () => (await aimOfPage(life)).zoom).toBeCloseTo(12);
    await expectAimAt(life, middleAt(0), 0.6);
    expect(await isFollowing(life)).toBe(true);
    await life.touch(fingers(100, 160), fingers(130, 190), fingers(160, 220));
    await eventually(() => isFollowing(life)).toBe(false);
  });
});
