import { expect, test } from 'vitest';
import { DESKTOP, EMPTY_BOARD, eventually, usePages } from '../support/page.ts';

const open = usePages();

test('the board is that of the last address, however quickly it changed, and also after Quit', async () => {
  const life = await open();
  await life.page.evaluate(async (first) => {
    location.hash = 'size=64&paused';
    await new Promise((resolve) => addEventListener('hashchange', resolve, { once: true }));
    location.hash = first;
  }, EMPTY_BOARD);
  await eventually(() => life.button('Undo').getAttribute('title')).toContain('Opening the link');
  await life.expectStats({ size: '30×30', population: 0 });

  await life.press('Quit');
  await life.button('Go back').waitFor();
  await life.page.evaluate(() => (location.hash = 'size=5x4&density=1&paused'));
  await life.page.locator('[data-stat="size"]', { hasText: '5×4' }).waitFor();
  await life.expectStats({ population: 20 });
});

test('refusals go once corrected, and a reload keeps the soup of an edited board for Share', async () => {
  const life = await open('size=200&density=1/2&seed=7&paused');
  await life.openFolder('Board');
  await life.control('Width').fill('9999999');
  await life.press('Resize');
  await life.expectNotice('past the limit');
  await life.control('Width').fill('200');
  await life.press('Resize');
  await life.expectNotice(/^$/);

  await life.openFolder('Export');
  await life.control('Area').selectOption({ label: 'Selection' });
  await life.press('Export PNG');
  await life.expectNotice('Nothing is selected');
  await life.control('Area').selectOption({ label: 'Whole board' });
  await life.download(() => life.press('Export PNG'));
  await life.expectNotice(/^$/);

  const before = await life.stat('population');
  await life.clickCell({ x: 100, y: 100 });
  await eventually(() => life.stat('population')).not.toBe(before);
  await life.press('Quit');
  await life.press('Go back');
  await life.ready();
  await life.press('Share');
  await life.expectNotice('Link copied.');
  expect(await life.page.evaluate(() => navigator.clipboard.readText())).toMatch(/density=1\/2&seed=7&.*&edits=/);
});

test('a paste that replaced the board can be added to it instead, and nothing covers the fitted board', async () => {
  const life = await open('size=30x30&cells=2o$2o&paused', DESKTOP);
  const { page } = life;
  await life.press('Population plot');
  await life.press('Explain cells');
  await page.evaluate(() => navigator.clipboard.writeText('x = 3, y = 1\n3o!'));
  await page.keyboard.press('Control+V');
  await life.expectNotice('has replaced the board');

  for (const corner of [0, 29, 15].map((x) => ({ x, y: 29 }))) {
    const point = await life.pointOf(corner);
    expect(await page.evaluate(({ x, y }) => document.elementFromPoint(x, y).id, point)).toBe('board');
  }
  const [plot, notice] = await Promise.all(['.plot', '.notice'].map((name) => page.locator(name).boundingBox()));
  expect(plot.y + plot.height).toBeLessThanOrEqual(notice.y);

  await life.press('Add it instead');
  await eventually(() => page.locator('#hints').textContent()).toContain('Click to place');
  await life.clickCell({ x: 10, y: 5 });
  await life.expectStats({ population: 7 });
  expect(await life.liveCells()).toEqual(['0,0', '1,0', '0,1', '1,1', '9,5', '10,5', '11,5']);
});

test('a stroke that is taken back during a run leaves the run to end where it would have', async () => {
  const life = await open();
  const { mouse, keyboard } = life.page;
  for (let notch = 0; notch < 3; notch++) await keyboard.press('-');
  await life.control('Iterations').fill('32');
  await life.press('Start');
  const { x, y } = await life.pointOf({ x: 5, y: 5 });
  await mouse.move(x, y);
  await mouse.down();
  await mouse.move(x + 100, y);
  await eventually(() => life.stat('population')).toMatch(/^[1-9]/);
  await keyboard.press('Escape');
  await mouse.up();
  await life.expectStats({ generation: 32, population: 0, speed: 0 });
});
