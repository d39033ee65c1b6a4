import { describe, expect, test } from 'vitest';
import { decodeGif, decodePng, decodeWebm, difference, shrink } from '../../../support/images.ts';
import { eventually, PHONE, usePages } from '../../../support/page.ts';

const SOUP = 'size=72x40&density=0.35&seed=5&paused';
const ONLY_THE_BOARD = 'body * { visibility: hidden !important } #board, #board-2d { visibility: visible !important }';
/** The most that a file may differ from the screen, where the torus may lie a fraction of a pixel aside. */
const TOLERANCE = {
  png: { mean: 1, wrong: 0.0002 },
  gif: { mean: 1.5, wrong: 0.0002 },
  // Video keeps one hue for each 2×2 pixels, which tints the edges of cells.
  webm: { mean: 8, wrong: 0.005, plainly: 96 },
};

async function screenshot({ page }) {
  const box = await page.locator('#clearing').boundingBox();
  const clip = Object.fromEntries(Object.entries(box).map(([side, length]) => [side, Math.round(length)]));
  return decodePng(await page.screenshot({ clip, style: ONLY_THE_BOARD }));
}

async function set(life, folder, choices) {
  await life.openFolder(folder);
  for (const [name, choice] of Object.entries(choices)) {
    const control = life.control(name);
    if (typeof choice === 'boolean') await control.evaluate((box, isOn) => box.checked === isOn || box.click(), choice);
    else if (typeof choice === 'number') await control.fill(String(choice)).then(() => control.press('Enter'));
    else await control.selectOption({ label: choice });
  }
}

async function exported(life, format) {
  return (await life.download(() => life.press(`Export ${format}`))).bytes;
}

async function stepTo(life, generation) {
  for (let now = Number(await life.stat('generation')); now < generation; now++) {
    await life.press('Step');
    await life.expectStats({ generation: now + 1 });
  }
}

/** Waits until the screen shows these pictures, given by format. */
async function expectOnScreen(life, pictures) {
  const findUnlike = async () => {
    const screen = await screenshot(life);
    return Object.entries(pictures)
      .map(([format, picture]) => ({ format, ...difference(picture, screen, TOLERANCE[format].plainly) }))
      .filter(({ format, mean, wrong }) => mean > TOLERANCE[format].mean || wrong > TOLERANCE[format].wrong);
  };
  await eventually(findUnlike).toEqual([]);
}

/** Exports generations 2 to 5 in every format, and then steps through them on screen. */
async function expectExportsLikeScreen(life, stride) {
  await stepTo(life, 2);
  await set(life, 'Export', { Generations: 3, Stride: stride });
  await expectOnScreen(life, { png: decodePng(await exported(life, 'PNG')) });
  const before = await screenshot(life);
  const gif = decodeGif(await exported(life, 'GIF'));
  const webm = await exported(life, 'WebM');
  expect(gif).toHaveLength(1 + Math.ceil(3 / stride));
  await expectOnScreen(life, { gif: gif[0], webm: await decodeWebm(life.page, webm, 0.05) });
  expect(difference(before, await screenshot(life)).mean).toBe(0);
  expect(difference(gif[0], gif.at(-1)).wrong).toBeGreaterThan(2 * TOLERANCE.webm.wrong);

  await stepTo(life, 5);
  await expectOnScreen(life, { gif: gif.at(-1), webm: await decodeWebm(life.page, webm, 0.1 * gif.length - 0.05) });
}

describe('with WebGL', () => {
  const open = usePages();

  test('by default, all three formats show the 3D torus with its births and deaths', async () => {
    const life = await open(SOUP);
    await set(life, 'View', { Colouring: 'Births and deaths', '3D torus': true });
    await expectExportsLikeScreen(life, 2);
    expect(await life.violations()).toEqual([]);
  });

  test('all three show the flat board with its ages, trails, grid and seam, also from the clipboard', async () => {
    const life = await open(SOUP);
    await set(life, 'View', { Colouring: 'Age', Trails: true });
    await expectExportsLikeScreen(life, 1);

    await life.press('Copy PNG');
    await life.expectNotice('Copied a picture');
    const bytes = await life.page.evaluate(async () => {
      const [item] = await navigator.clipboard.read();
      return [...new Uint8Array(await (await item.getType('image/png')).arrayBuffer())];
    });
    await expectOnScreen(life, { png: decodePng(Uint8Array.from(bytes)) });
  });

  test('on a phone the picture is the view as it is with More closed', async () => {
    const life = await open(SOUP, PHONE);
    await life.press('More');
    await life.openFolder('Export');
    const png = decodePng(await exported(life, 'PNG'));
    await life.press('Less');
    await expectOnScreen(life, { png });
  });

  test.each(['coloring=changes', 'coloring=age&trails'])('a paused link with %s looks as if stepped', async (look) => {
    const life = await open(`${SOUP}&${look}`);
    await stepTo(life, 5);
    await life.openFolder('Export');
    const png = decodePng(await exported(life, 'PNG'));
    const linked = await open(`${SOUP}&${look}&generation=5`);
    await linked.expectStats({ generation: 5 });
    await expectOnScreen(linked, { png });
  });

  test('4K has the framing of a small picture, and too many pixels are refused', async () => {
    const life = await open(SOUP);
    await set(life, 'View', { 'Grid lines': false });
    await set(life, 'Export', { Resolution: '640×360, small' });
    const small = decodePng(await exported(life, 'PNG'));
    await set(life, 'Export', { Resolution: '3,840×2,160, 4K', Generations: 200 });
    expect(difference(shrink(decodePng(await exported(life, 'PNG')), 6), small).mean).toBeLessThan(10);

    await life.press('Export WebM');
    await life.expectNotice('A WebM of 201 frames of 3,840×2,160 pixels is past the limit');
    await life.press('Export GIF');
    await life.press('Cancel');
    await stepTo(life, 1);
  });

  test('a paused torus turns once, in a loop that joins up', async () => {
    const life = await open(SOUP);
    await set(life, 'Export', { Resolution: '480×480, square', Camera: 'Turns the torus' });
    await life.press('Export GIF');
    await life.expectNotice('Only the 3D torus turns.');
    await set(life, 'View', { '3D torus': true });
    await set(life, 'Export', { Generations: 0, Frames: 4 });
    const frames = decodeGif(await exported(life, 'GIF'));
    expect(frames).toHaveLength(4);
    expect(difference(frames[0], decodePng(await exported(life, 'PNG'))).mean).toBeLessThan(TOLERANCE.gif.mean);
    for (const [index, frame] of frames.entries()) {
      expect(difference(frame, frames[(index + 1) % 4]).wrong).toBeGreaterThan(0.05);
    }
    await life.expectStats({ generation: 0 });
  });

  test('a followed glider stays in place for a billion generations', async () => {
    const life = await open('size=1024&cells=500$500bbo$500b2bo$500b3o&view=501,501,8&paused');
    await set(life, 'View', { 'Grid lines': false, 'Seam line': false });
    await life.press('Follow a spaceship');
    await set(life, 'Export', { Generations: 1_000_000_000, Stride: 250_000_004 });
    await life.camera();
    const frames = decodeGif(await exported(life, 'GIF'));
    expect(frames).toHaveLength(5);
    for (const frame of frames) expect(difference(frame, frames[0]).mean).toBe(0);

    await set(life, 'Export', { Camera: 'Stays still', Generations: 40, Stride: 40 });
    const [first, last] = decodeGif(await exported(life, 'GIF'));
    expect(difference(first, frames[0]).mean).toBe(0);
    expect(difference(first, last).wrong * first.width * first.height).toBeCloseTo(2 * 5 * 8 ** 2);
  });

  test('a film of a large soup matches the screen at a corner, where only that is run, and from afar', async () => {
    const life = await open('size=1024&density=0.35&seed=5&view=10,10,6&paused');
    await set(life, 'Export', { Generations: 4, Stride: 4 });
    const [, last] = decodeGif(await exported(life, 'GIF'));
    await stepTo(life, 4);
    await expectOnScreen(life, { gif: last });

    await life.type('f');
    await set(life, 'View', { Colouring: 'Activity' });
    await eventually(async () => (await life.camera()).scale).toBeLessThan(1);
    await set(life, 'Export', { Generations: 1 });
    const [, next] = decodeGif(await exported(life, 'GIF'));
    await stepTo(life, 5);
    await expectOnScreen(life, { gif: next });
  });
});

describe('without WebGL', () => {
  const open = usePages(['--disable-3d-apis']);

  test('all three formats show the flat board', async () => {
    const life = await open(SOUP);
    await set(life, 'View', { Colouring: 'Births and deaths' });
    await expectExportsLikeScreen(life, 2);
  });
});
