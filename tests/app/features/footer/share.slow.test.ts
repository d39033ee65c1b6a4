import { expect, test } from 'vitest';
import { expectSameCells } from '../../../support/boards.ts';
import { follow, goToGeneration, share, untilAutosaved } from '../../../support/history.ts';
import { DESKTOP, PHONE, usePages } from '../../../support/page.ts';

const open = usePages();

/** Safari's rule: the clipboard can be written only while a press is being handled. */
function refuseLateWrites() {
  for (const name of ['write', 'writeText']) {
    const write = navigator.clipboard[name].bind(navigator.clipboard);
    navigator.clipboard[name] = (content) =>
      window.event?.type === 'click'
        ? write(content)
        : Promise.reject(new DOMException('Too late.', 'NotAllowedError'));
  }
}

test('Share copies within the press, though the link must first be read from the GPU', async () => {
  const life = await open('size=30x30&cells=3o&paused', { initScript: refuseLateWrites });
  await life.press('Share');
  await life.expectNotice('Link copied.');
  expect(await life.page.evaluate(() => navigator.clipboard.readText())).toMatch('cells=3o');
});

test('without a clipboard, Share shows the link', async () => {
  const life = await open('size=30x30&cells=3o&paused', { initScript: () => delete Navigator.prototype.clipboard });
  await life.press('Share');
  expect(await life.control('Link').inputValue()).toMatch('cells=3o');
});

/** Opens the board's link in a fresh profile, and expects the very same board there. */
async function expectSharedExactly(life) {
  const link = await share(life);
  const copy = await open(link);
  const names = ['size', 'rule', 'generation'];
  await copy.expectStats(
    Object.fromEntries(await Promise.all(names.map(async (name) => [name, await life.stat(name)]))),
  );
  expectSameCells(await copy.cells(), await life.cells());
  await copy.page.context().close();
  return link;
}

async function setField(life, name: string, text: string) {
  await life.control(name).fill(text);
  await life.control(name).press('Enter');
}

test('a link gives an edited soup exactly, also after Undo and a reload', async () => {
  const life = await open('size=400x300&seed=3&view=200,150,8&paused');
  await life.clickCell({ x: 190, y: 150 });
  expect((await expectSharedExactly(life)).length).toBeLessThan(200);

  await goToGeneration(life, 20);
  await life.dragCells({ x: 180, y: 145 }, { x: 195, y: 152 });
  await goToGeneration(life, 33);
  await life.openFolder('Board');
  await setField(life, 'Rule', 'B36/S23');
  await life.press('Step');
  await setField(life, 'Width', '450');
  await life.press('Resize');
  await life.expectStats({ size: '450×300', rule: 'B36/S23' });
  await goToGeneration(life, 50);
  expect(await expectSharedExactly(life)).toMatch(/^size=400x300&rule=B3\/S23&density=1\/3&seed=3&generation=50&/);

  await life.press('Undo');
  await life.expectStats({ size: '400×300', generation: 34 });
  await untilAutosaved(life, { width: 400, generation: 34 });
  await life.reload();
  await expectSharedExactly(life);
});

test('after a jump, a link gives the cells, and opens without a question', async () => {
  const life = await open('size=128&seed=4&paused');
  await life.clickCell({ x: 60, y: 60 });
  await goToGeneration(life, 1_000_000_000);
  expect(await expectSharedExactly(life)).not.toMatch('seed');
});

test('where no link is exact, Share offers the snapshot and leaves the clipboard alone', async () => {
  const life = await open('size=220&paused');
  // Loaded from a file, a soup has no seed.
  await life.pickFile((await life.download(() => life.press('Save'))).bytes);
  await life.page.waitForURL((address) => address.hash === '');
  await life.page.evaluate(() => navigator.clipboard.writeText('mine'));
  await life.press('Share');
  await life.expectNotice('none was copied');
  expect(await life.page.evaluate(() => navigator.clipboard.readText())).toBe('mine');
  expectSameCells(await life.cells(() => life.press('Save a snapshot')), await life.cells());
});

test('a link carries the look for the visit, and leaves the stored settings alone', async () => {
  const look = 'speed=1024/frame&theme=purple&coloring=age&trails&alive=ffcc00&dead=001020&grid=0&seam=0';
  const life = await open(`size=40x30&${look}&torus=0.5,0.25,30&paused`);
  await life.button('Flat view').waitFor();
  expect(await life.page.locator('html').getAttribute('data-theme')).toBe('purple');
  expect(await share(life)).toMatch(new RegExp(`&${look}&area=.*&torus=0.5,0.25,30&paused$`));

  await life.page.goto(life.page.url().replace(/#.*/, ''));
  await life.ready();
  const usual = await share(life);
  expect(usual).toMatch(/&speed=60&theme=dark&coloring=plain&trails=0&grid&seam&area=[^&]*&paused$/);
  await follow(life, `size=9&${look}&torus&paused`);
  await life.expectStats({ size: '9×9' });
  await follow(life, usual);
  await life.expectStats({ size: '40×30' });
  expect(await share(life)).toBe(usual);
});

test('a desktop and a phone centre on what the other saw, and show all of it', async () => {
  const inSight = async (life) => {
    const [camera, clear] = await Promise.all([life.camera(), life.page.locator('#clearing').boundingBox()]);
    const middle = camera.cellAt({ x: clear.x + clear.width / 2, y: clear.y + clear.height / 2 });
    return { ...middle, width: clear.width / camera.cellSize, height: clear.height / camera.cellSize };
  };
  for (const [from, to] of [
    [DESKTOP, PHONE],
    [PHONE, DESKTOP],
  ]) {
    const life = await open('size=600&density=0&view=100.3,400.3,9&paused', from);
    if ((await life.button('More').isVisible()) && !(await life.button('Share').isVisible())) await life.press('More');
    const [sent, link] = [await inSight(life), await share(life)];
    const seen = await inSight(await open(link, to));
    expect(Math.hypot(seen.x - sent.x, seen.y - sent.y)).toBeLessThan(1.5);
    const ratio = Math.min(seen.width / sent.width, seen.height / sent.height);
    expect(ratio).toBeGreaterThan(0.99);
    expect(ratio).toBeLessThan(1.25);
  }
});
