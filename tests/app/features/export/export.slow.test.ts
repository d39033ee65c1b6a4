import { buffer } from 'node:stream/consumers';
import { convertIndexedToRgb, decode } from 'fast-png';
import { expect, test } from 'vitest';
import { THEMES } from '../../../../src/core/themes.ts';
import { createReferenceEngine } from '../../../../src/engines/reference/engine.ts';
import { encodePicture } from '../../../../src/formats/pictures/picture.ts';
import { planPicture } from '../../../../src/formats/pictures/plan.ts';
import { usePages } from '../../../support/page.ts';

const open = usePages();
const WHOLE = { x: 0, y: 0, width: 301, height: 203 };

async function openSoup() {
  const life = await open('size=301x203&density=0.4&seed=5&paused');
  await life.openFolder('Export');
  const reference = await createReferenceEngine(WHOLE);
  await reference.randomize({ density: 0.4, seed: 5 });
  return { life, reference };
}

async function choose(life, choices) {
  for (const [name, label] of Object.entries(choices)) await life.control(name).selectOption({ label });
}

/** The cells of a PNG, each read from its last pixel. */
function rowsOf(bytes, scale = 1, { alive, dead } = THEMES.light) {
  const png = decode(bytes);
  const [data, channels] = png.palette ? [convertIndexedToRgb(png), 3] : [png.data, png.channels];
  const letters = { [alive]: 'O', [dead]: '.' };
  const letterAt = (x, y) => {
    const start = channels * ((y * scale + scale - 1) * png.width + x * scale + scale - 1);
    return letters[data.subarray(start, start + 3).join()] ?? '?';
  };
  return Array.from({ length: png.height / scale }, (_, y) =>
    Array.from({ length: png.width / scale }, (_, x) => letterAt(x, y)).join(''),
  );
}

test('a PNG of the board, a region across the corner, the view or a copied selection has their cells', async () => {
  const { life, reference } = await openSoup();
  const exportPng = () => life.download(() => life.press('Export PNG'));
  const rowsIn = async (region) => (await reference.read(region)).toRows();

  await choose(life, { Area: 'Whole board', Scale: '1 pixel a cell' });
  const whole = await exportPng();
  expect(whole.name).toMatch(/\.png$/);
  const place = await life.button('Export PNG').boundingBox();
  await choose(life, { Area: 'Selection' });
  await life.page.getByText('Nothing is selected').waitFor();
  expect(await life.button('Export PNG').boundingBox()).toEqual(place);
  expect(rowsOf(whole.bytes)).toEqual(await rowsIn(WHOLE));

  await choose(life, { Area: 'Region…', Scale: '3 pixels a cell', Colours: 'Yellow on purple' });
  await life.control('Region').fill('290, -5, 40, 17');
  expect(rowsOf((await exportPng()).bytes, 3, THEMES.purple)).toEqual(
    await rowsIn({ x: 290, y: -5, width: 40, height: 17 }),
  );
  expect(await life.violations()).toEqual([]);

  await choose(life, { Area: 'The view', Scale: 'Automatic', Colours: 'Dark' });
  await life.page.mouse.move(200, 200);
  await life.page.mouse.wheel(0, -720);
  await expect.poll(async () => (await life.camera()).cellSize).toBeGreaterThan(8);
  const camera = await life.camera();
  const first = camera.planeCellAt({ x: 0, y: 0 });
  const last = camera.planeCellAt({ x: camera.viewport.width - 1, y: camera.viewport.height - 1 });
  const inView = { ...first, width: last.x - first.x + 1, height: last.y - first.y + 1 };
  expect(rowsOf((await exportPng()).bytes, camera.cellSize, THEMES.dark)).toEqual(await rowsIn(inView));

  await choose(life, { Area: 'Selection', Scale: '1 pixel a cell', Colours: 'Black on white' });
  await life.press('Copy PNG');
  await life.expectNotice('Nothing is selected.');
  await life.page.keyboard.press('ControlOrMeta+A');
  await life.press('Copy PNG');
  await life.expectNotice('Copied a picture of 301×203 pixels.');
  const bytes = await life.page.evaluate(async () => {
    const [item] = await navigator.clipboard.read();
    return [...new Uint8Array(await (await item.getType('image/png')).arrayBuffer())];
  });
  expect(rowsOf(Uint8Array.from(bytes))).toEqual((await reference.read(WHOLE)).toRows());
});

test('only a finished animation is downloaded, and the board stays as it was', async () => {
  const { life, reference } = await openSoup();
  const before = await reference.read(WHOLE);
  const names = [];
  life.page.on('download', (file) => names.push(file.suggestedFilename()));

  await choose(life, { Area: 'Whole board', Scale: '32 pixels a cell' });
  await life.press('Export GIF');
  await life.expectNotice('A GIF of 9,632×6,496 pixels is past the limit of 16,777,216 pixels.');

  await choose(life, { Area: 'Region…', Scale: '2 pixels a cell' });
  await life.control('Generations').fill('10000');
  await life.press('Export GIF');
  await life.press('Cancel');

  const fields = { Region: '-20 190 50 30', Generations: '9', Stride: '2', 'Delay (ms)': '250' };
  for (const [name, text] of Object.entries(fields)) await life.control(name).fill(text);

  const gif = await life.download(() => life.press('Export GIF'));
  const options = {
    region: { x: -20, y: 190, width: 50, height: 30 },
    scale: 2,
    generations: 9,
    stride: 2,
    delay: 250,
  };
  expect(gif.bytes).toEqual(await buffer(encodePicture(reference, planPicture('gif', reference, options))));

  const webm = await life.download(() => life.press('Export WebM'));
  const video = await life.page.evaluate(
    async (bytes) => {
      const player = document.createElement('video');
      player.src = URL.createObjectURL(new Blob([Uint8Array.from(bytes)]));
      await new Promise((onloadeddata, onerror) => Object.assign(player, { onloadeddata, onerror }));
      return [player.videoWidth, player.videoHeight, player.duration];
    },
    [...webm.bytes],
  );
  expect(video).toEqual([100, 60, 1.5]);

  expect(names).toEqual(['torus-life-gen-0.gif', 'torus-life-gen-0.webm']);
  await life.expectStats({ generation: 0 });
  expect((await life.cells()).toRows()).toEqual(before.toRows());
});
