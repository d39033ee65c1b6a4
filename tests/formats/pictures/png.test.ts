import fc from 'fast-check';
import { convertIndexedToRgb, decode } from 'fast-png';
import { expect, test } from 'vitest';
import { Bitmap } from '../../../src/core/bitmap.ts';
import { THEME_IDS, THEMES } from '../../../src/core/themes.ts';
import { createReferenceEngine } from '../../../src/engines/reference/engine.ts';
import { encodePicture } from '../../../src/formats/pictures/picture.ts';
import { planPicture } from '../../../src/formats/pictures/plan.ts';

async function soup(width, height) {
  const board = await createReferenceEngine({ width, height });
  await board.randomize({ density: 0.4, seed: width });
  return board;
}

async function exportAndDecode(board, options) {
  const chunks = [];
  for await (const chunk of encodePicture(board, planPicture('png', board, options))) chunks.push(chunk);
  const png = decode(Buffer.concat(chunks), { checkCrc: true });
  const rgb = convertIndexedToRgb(png);
  const colourAt = (x, y) => [...rgb.subarray(3 * (y * png.width + x), 3 * (y * png.width + x + 1))];
  return { ...png, colourAt };
}

const tabulate = ({ width, height }, valueAt) =>
  Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => valueAt(x, y)).join(' '));

const side = fc.integer({ min: 1, max: 70 });
const boardsWithRegions = fc.tuple(side, side).chain(([width, height]) =>
  fc.record({
    size: fc.constant({ width, height }),
    region: fc.record({
      x: fc.integer({ min: -99, max: 99 }),
      y: fc.integer({ min: -99, max: 99 }),
      width: fc.integer({ min: 1, max: width }),
      height: fc.integer({ min: 1, max: height }),
    }),
  }),
);

test('the default is the whole board, black on white, at one bit a pixel', async () => {
  const board = await soup(67, 41);
  const cells = await board.read({ x: 0, y: 0, width: 67, height: 41 });
  const png = await exportAndDecode(board);
  expect(png).toMatchObject({ width: 67, height: 41, depth: 1 });
  expect(tabulate(png, png.colourAt)).toEqual(tabulate(board, (x, y) => (cells.get(x, y) ? '0,0,0' : '255,255,255')));
});

test('any region, enlarged and in any theme, has the cells of the board', async () => {
  const scales = fc.constantFrom(1, 2, 3, 9, 1.5);
  const property = fc.asyncProperty(
    boardsWithRegions,
    scales,
    fc.constantFrom(...THEME_IDS),
    async (place, scale, theme) => {
      const { size, region } = place;
      const board = await soup(size.width, size.height);
      const cells = await board.read(region);
      const png = await exportAndDecode(board, { region, scale, theme });
      const pixels = { width: Math.ceil(region.width * scale), height: Math.ceil(region.height * scale) };
      const expected = (x, y) =>
        THEMES[theme][cells.get(Math.floor(x / scale), Math.floor(y / scale)) ? 'alive' : 'dead'];
      expect(tabulate(png, png.colourAt)).toEqual(tabulate(pixels, expected));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test('a reduced pixel is shaded by the density of its cells, also in the part blocks at the edges', async () => {
  const property = fc.asyncProperty(
    boardsWithRegions,
    fc.constantFrom(2, 3, 7, 49),
    async ({ size, region }, block) => {
      const board = await soup(size.width, size.height);
      const cells = await board.read(region);
      const png = await exportAndDecode(board, { region, scale: 1 / block });
      const greyAt = (column, row) => {
        const [x, y] = [column * block, row * block];
        const [width, height] = [Math.min(block, region.width - x), Math.min(block, region.height - y)];
        const density = cells.crop({ x, y, width, height }).population() / (width * height);
        return density === 0 ? 255 : 255 - Math.round(85 + 170 * Math.sqrt(density));
      };
      const pixels = { width: Math.ceil(region.width / block), height: Math.ceil(region.height / block) };
      expect(tabulate(png, (x, y) => png.colourAt(x, y)[0])).toEqual(tabulate(pixels, greyAt));
    },
  );
  await fc.assert(property, { seed: 2, numRuns: 40 });
});

/** A board too large to hold, with one glider, that counts the rows read from it. */
function gliderBoard(side, at) {
  return {
    width: side,
    height: side,
    rowsRead: 0,
    async read(region) {
      this.rowsRead += region.height;
      const cells = new Bitmap(region.width, region.height);
      cells.write({ x: at.x - region.x, y: at.y - region.y }, Bitmap.fromRows(['.O.', '..O', 'OOO']));
      return cells;
    },
  };
}

test('a lone glider on a large board stays visible', async () => {
  const png = await exportAndDecode(gliderBoard(16_384, { x: 16_000, y: 9000 }), { scale: 1 / 512 });
  expect(png.colourAt(31, 17)).toEqual([169, 169, 169]);
  expect(png.data.filter(Boolean)).toHaveLength(1);
});

test('a picture that takes many reads and batches is seamless', async () => {
  const png = await exportAndDecode(gliderBoard(4096, { x: 4093, y: 1023 }));
  const live = [...png.data.keys()].filter((index) => png.data[index]).map((index) => [index >> 9, png.data[index]]);
  expect(live).toEqual([
    [1023, 0b010],
    [1024, 0b001],
    [1025, 0b111],
  ]);
});

test('a 65,536² board is read only as fast as the file is taken, and no further once it is dropped', async () => {
  const noise = crypto.getRandomValues(new Uint32Array(2 ** 14));
  const board = gliderBoard(65_536, { x: 0, y: 0 });
  const read = async (region) => {
    const cells = await board.read(region);
    for (let start = 0; start < cells.words.length; start += noise.length) cells.words.set(noise, start);
    return cells;
  };
  let bytes = 0;
  for await (const chunk of encodePicture({ read }, planPicture('png', board))) {
    bytes += chunk.length;
    if (bytes < 2 ** 20) continue;
    await new Promise((resolve) => setTimeout(resolve, 100));
    break;
  }
  expect(board.rowsRead).toBeLessThanOrEqual(256);
});

test('cancelling, or a failed read, ends the stream with that error and no last chunk', async () => {
  const board = gliderBoard(8192, { x: 0, y: 0 });
  const controller = new AbortController();
  const cancelling = { read: (region) => board.read(region).finally(() => region.y > 0 && controller.abort()) };
  const failing = { read: (region) => (region.y > 0 ? Promise.reject(new Error('gone')) : board.read(region)) };
  for (const [source, task, error] of [
    [cancelling, { signal: controller.signal }, { name: 'AbortError' }],
    [failing, {}, { message: 'gone' }],
  ]) {
    const chunks = [];
    const drain = async () => {
      for await (const chunk of encodePicture(source, planPicture('png', board), task)) chunks.push(chunk);
    };
    await expect(drain()).rejects.toMatchObject(error);
    expect(Buffer.concat(chunks).includes('IEND')).toBe(false);
  }
});
