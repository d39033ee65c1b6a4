import { expect, test } from 'vitest';
import { boardShare } from '../../support/layout.ts';
import { eventually, PHONE, usePages } from '../../support/page.ts';

const open = usePages();
const BLINKER = 'size=12x12&cells=$$2b3o&paused';

test('a key gives the board the whole window, where keys work and errors show', async () => {
  const life = await open(BLINKER);
  const { page } = life;
  // A key opens the picker before a listener added at the same moment is in place.
  page.on('filechooser', () => {});
  const { zoom } = await life.camera();
  await life.type('c', 'z');
  await life.expectNotice('Z, Esc or the button at the top right');
  expect(await life.violations()).toEqual([]);
  await life.press('Dismiss');
  expect(await boardShare(page)).toBeGreaterThan(0.99);
  expect(await page.locator('#clearing').boundingBox()).toEqual({ x: 0, y: 0, ...page.viewportSize() });
  await eventually(async () => (await life.camera()).zoom).toBeGreaterThan(zoom);
  await eventually(() => life.button('Show controls').evaluate((own) => getComputedStyle(own).opacity)).toBe('0');

  await life.type('n');
  await life.expectStats({ generation: 1 });
  await life.pickFile('neither a pattern nor a picture', () => life.type('Control+o'));
  await page.locator('.notice.error').waitFor();

  await life.type('Space');
  await eventually(async () => Number(await life.stat('generation'))).toBeGreaterThan(2);
  await life.type('Escape');
  await life.button('Pause').waitFor();
  await life.button('Export CSV').waitFor();
});

test('a key that opens a control brings the controls back, and Help lists the key', async () => {
  const life = await open(BLINKER);
  await life.type('z');
  await life.goToCell('3, 2');
  await life.expectStats({ cell: '3, 2' });
  await life.type('z', 'u');
  await life.page.locator('.census').waitFor();
  await life.type('?');
  expect(await life.page.getByRole('dialog').textContent()).toContain('ZHide or show all controls');
});

test('a finger hides the controls and brings them back, and touches no cell', async () => {
  const life = await open(BLINKER, PHONE);
  await life.button('Hide controls').tap();
  await life.button('Start').waitFor({ state: 'hidden' });
  await life.page.locator('.show-controls.resting').waitFor();
  await life.button('Show controls').tap();
  expect(await life.liveCells()).toEqual(['2,2', '3,2', '4,2']);
  expect(await life.page.locator('#notices').textContent()).not.toContain('top right');
});
