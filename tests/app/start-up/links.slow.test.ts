import { expect, test } from 'vitest';
import { encodeStory } from '../../../src/link/edits.ts';
import { follow, share, untilAutosaved } from '../../support/history.ts';
import { eventually, usePages } from '../../support/page.ts';
import { expectSoup } from '../reference.ts';

const open = usePages();

function resizeTo(side: number) {
  const edit = { kind: 'resize', size: { width: side, height: side } };
  return encodeStory({ start: 0, patches: [], edits: [{ edit, madeAt: 0, continuesGesture: false }] });
}

test('without a link, the garden is running, and one click gives a large soup with the usual settings', async () => {
  const life = await open('');
  await life.expectStats({ size: '120×120' });
  await eventually(async () => Number(await life.stat('generation'))).toBeGreaterThan(0);
  expect(await life.page.locator('#hints').isVisible()).toBe(true);
  expect(await life.page.locator('dialog[open], .panel-folder > [aria-expanded=true]').count()).toBe(0);
  expect(await life.violations()).toEqual([]);

  await life.press('Try a large board');
  await life.button('Try a large board').waitFor({ state: 'detached' });
  await life.press('Pause');
  const { board, cellSize } = await life.camera();
  expect(Math.min(board.width, board.height)).toBeGreaterThanOrEqual(2048);
  expect(cellSize).toBeGreaterThanOrEqual(4);
  expect(await share(life)).toMatch(/&density=1\/3&seed=.*&speed=60&.*&trails=0&/);
});

test('the next visit finds an untouched garden running, and one that was drawn on paused', async () => {
  const first = await open('');
  await untilAutosaved(first, { width: 120 });
  const context = first.page.context();
  await first.page.close();
  const second = await open('', { context });
  await second.button('Try a large board').waitFor();
  await second.press('Pause');
  await second.clickCell({ x: 60, y: 50 });
  await untilAutosaved(second, { holdsWork: true });
  await second.page.close();
  const third = await open('', { context });
  await third.expectNotice('Your board is back');
  expect(await third.button('Try a large board').count()).toBe(0);
});

test('a link that is opened again keeps its look', async () => {
  const link = 'size=40x30&seed=2&theme=light&speed=8&paused';
  const life = await open(link);
  await untilAutosaved(life, { link });
  await life.reload();
  await life.expectNotice('Your board is back');
  expect(await share(life)).toMatch(/&speed=8&theme=light&/);
});

test('a shared soup comes back with its size, rule, generation and view', async () => {
  const life = await open('size=61x33&rule=B36%2FS23&density=0.4&seed=12&generation=9&paused');
  await life.press('Step');
  await life.expectStats({ generation: 10 });
  await life.page.keyboard.press(']');
  await life.page.keyboard.press('ArrowRight');
  const link = await share(life);
  expect(link).toMatch(/^size=61x33&rule=B36\/S23&density=0.4&seed=12&generation=10&speed=60&.*&paused$/);

  const copy = await open(link);
  await expectSoup(copy, { width: 61, height: 33, rule: 'B36/S23', density: 0.4, seed: 12, generations: 10 });
  expect((await copy.camera()).origin).toEqual((await life.camera()).origin);
});

test('a link carries a drawing, across the seam', async () => {
  const life = await open('size=4000x3000&density=0&view=0,0,12&paused');
  await life.dragCells({ x: 3999, y: 0 }, { x: 4001, y: 0 });
  await life.press('Step');
  await life.expectStats({ generation: 1 });
  const link = await share(life);
  expect(link).toMatch(/&generation=1&.*&cells=o\$o2998\$o$/);
  await follow(life, 'size=200x200&seed=3&paused');
  await life.expectStats({ size: '200×200' });

  await follow(life, link);
  await life.expectStats({ size: '4,000×3,000', generation: 1, population: 3 });
  const cells = await life.cells();
  expect([2999, 0, 1].map((y) => cells.get(0, y))).toEqual([true, true, true]);
});

test('a malformed link gets a message and the first screen, paused under reduced motion', async () => {
  const life = await open('size=<img src=x>&paused', { reducedMotion: 'reduce' });
  await life.expectNotice(/This link cannot be opened\. The size .*"<img src=x>"/);
  await life.button('Start').waitFor();
  await life.expectStats({ size: '120×120', generation: 0 });
});

test('a link asks before taking much memory or time, and one that is refused leaves the board', async () => {
  const life = await open('size=37x29&seed=5&paused');
  for (const [link, question] of [
    ['size=65536x65536', /GiB of GPU memory/],
    ['size=30x30&generation=1000000000', /1,000,000,000 generations/],
    [`size=30&edits=${await resizeTo(65_536)}`, /65,536×65,536 board takes .* with 1 edit/],
  ]) {
    await follow(life, link);
    await life.page.getByRole('dialog').getByText(question).waitFor();
    await life.answer('Cancel');
    await life.page.waitForURL(/#size=37x29/);
  }
  for (const [link, message] of [
    ['size=900000', /past the limit/],
    [`size=30&edits=${(await resizeTo(9)).slice(0, -5)}`, /cut short/],
    ['size=9&cells=10o', /do not fit the 9×9 board/],
  ]) {
    await follow(life, link);
    await life.expectNotice(message);
  }
  await expectSoup(life, { width: 37, height: 29, seed: 5 });

  // A soup of this rule never settles, so no generation can be skipped.
  await follow(life, 'size=30x30&rule=B34/S34&generation=1000000000');
  await life.answer('Open');
  await life.page.locator('.task', { hasText: 'generation' }).getByRole('button', { name: 'Cancel' }).click();
  await life.page.locator('#tasks .task').waitFor({ state: 'detached' });
  expect(Number(await life.stat('generation'))).toBeLessThan(1e9);
});

test('a browser that draws on no canvas at all is told so', async () => {
  const initScript = () => {
    HTMLCanvasElement.prototype.getContext = () => null;
  };
  const { page } = await open('', { initScript, waitForBoard: false });
  await page.getByRole('heading', { name: 'Torus Life could not start' }).waitFor();
  expect(await page.locator('main').textContent()).toMatch(/neither with WebGL2 nor in 2D/);
});
