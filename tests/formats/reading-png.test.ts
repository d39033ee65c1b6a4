import { spawnSync } from 'node:child_process';
import { deflateSync } from 'node:zlib';
import CRC32 from 'crc-32';
import fc from 'fast-check';
import { encode } from 'fast-png';
import { describe, expect, test } from 'vitest';
import { InputError } from '../../src/core/errors.ts';
import { THEME_IDS, THEMES } from '../../src/core/themes.ts';
import { joinChunks } from '../../src/formats/io/bytes.ts';
import { encodePicture } from '../../src/formats/pictures/picture.ts';
import { planPicture } from '../../src/formats/pictures/plan.ts';
import { expectSameCells, randomCells } from '../support/boards.ts';
import { pbmOf, pngOf } from './arrays.ts';
import { placed, read } from './files.ts';

const SPARSE = randomCells(37, 21, 1, 0.2);

function exported(cells, options) {
  return joinChunks(encodePicture({ read: async (region) => cells.crop(region) }, planPicture('png', cells, options)));
}

/** Changes each chunk's data, or leaves the chunk out, and mends the checksums. */
function edited(png, change) {
  const file = Buffer.from(png);
  const parts = [file.subarray(0, 8)];
  for (let at = 8; at < file.length; at += 12 + file.readUint32BE(at)) {
    const type = file.subarray(at + 4, at + 8);
    const data = change(type.toString(), Buffer.from(file.subarray(at + 8, at + 8 + file.readUint32BE(at))));
    if (!data) continue;
    const chunk = Buffer.concat([Buffer.alloc(4), type, data, Buffer.alloc(4)]);
    chunk.writeUint32BE(data.length);
    chunk.writeInt32BE(CRC32.buf(chunk.subarray(4, -4)), chunk.length - 4);
    parts.push(chunk);
  }
  return Buffer.concat(parts);
}

const withoutNote = (png) => edited(png, (type, data) => type !== 'tEXt' && data);

async function expectCells(png, cells, warnings = []) {
  const pattern = await read(png);
  expect(pattern).toMatchObject({ format: 'png', warnings });
  expectSameCells(await placed(pattern), cells);
}

test('our own export gives its board back, in any theme, at any density and enlarged', async () => {
  const side = fc.integer({ min: 1, max: 70 });
  const boards = fc
    .tuple(side, side, fc.nat(), fc.constantFrom(0, 0.1, 0.5, 0.9, 1))
    .map((draw) => randomCells(...draw));
  const roundTrip = async (cells, theme, scale) => expectCells(await exported(cells, { theme, scale }), cells);
  const property = fc.asyncProperty(
    boards,
    fc.constantFrom(...THEME_IDS),
    fc.constantFrom(1, 1, 1.1, 2.5, 3, 16),
    roundTrip,
  );
  await fc.assert(property, { seed: 12, numRuns: 80 });
});

test.each(THEME_IDS)(
  'an export in the %s theme that lacks the note of its scale is known by its colours',
  async (theme) => {
    const dense = randomCells(37, 21, 1, 0.8);
    await expectCells(withoutNote(await exported(dense, { theme })), dense);
    const { warnings } = await read(withoutNote(await exported(dense, { theme, scale: 4 })));
    expect(warnings).toEqual([expect.stringContaining('may be a 37×21 board at 4 pixels a cell')]);
    if (theme !== 'light') await expectCells(pngOf(dense, THEMES[theme].dead, THEMES[theme].alive), dense);
  },
);

test.each([
  ['black on white', [255], [0], []],
  ['0 and 1 as grey levels', [0], [1], []],
  ['white on nothing', [9, 0], [255, 255], []],
  ['blue on white', [255, 255, 255, 255], [0, 0, 200, 255], []],
  ['white on black', [0], [255], [expect.stringContaining('white was read as alive and black as dead')]],
  ['yellow on purple', [68, 1, 84], [253, 231, 36], [expect.stringContaining('#fde724 was read as alive')]],
])('%s', (_, dead, live, warnings) => expectCells(pngOf(SPARSE, dead, live), SPARSE, warnings));

test('where neither colour is rare, the darker is alive, with a warning', async () => {
  const soup = randomCells(37, 21, 1, 0.5);
  await expectCells(pngOf(soup), soup, [expect.stringContaining('black was read as alive')]);
});

test('a second picture is warned of', async () => {
  await expectCells(Buffer.concat([pngOf(SPARSE), pngOf(SPARSE)]), SPARSE, [expect.stringContaining('Only the first')]);
});

const withPixels = (bytes) =>
  edited(pngOf(SPARSE), (type, data) => (type === 'IDAT' ? deflateSync(Buffer.alloc(bytes)) : data));
const withHeader = (offset, bytes) =>
  edited(pngOf(SPARSE), (type, data) =>
    type === 'IHDR' ? data.fill(Buffer.from(bytes), offset, offset + bytes.length) : data,
  );

test.each([
  [
    'more than two colours: black, #070707 and, at pixel (2, 0), white',
    encode({ width: 3, height: 1, channels: 1, data: Uint8Array.of(0, 7, 255) }),
  ],
  ['several cells in each pixel', await exported(SPARSE, { scale: 0.5 })],
  ['cut short or corrupt', pngOf(SPARSE).subarray(0, -20)],
  ['cut short or corrupt', withPixels(38 * 21 - 1)],
  ['cut short or corrupt', withPixels(2 ** 24)],
  ['cut short or corrupt', withHeader(8, [3])],
  ['take 4 GiB, past the limit of 256 MiB', withHeader(0, [0, 1, 0, 0, 0, 1, 0, 0])],
])('refused: %s (%#)', async (cause, png) => {
  const error = await read(png).catch((refusal) => refusal);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(cause);
});

describe.skipIf(spawnSync('convert', ['-version']).status !== 0)('as ImageMagick saves it', () => {
  const convert = (input, options) => spawnSync('convert', ['-', ...options.split(' '), 'png:-'], { input }).stdout;

  test.each([
    [0, 1],
    [0, 2],
    [0, 4],
    [0, 8],
    [0, 16],
    [2, 8],
    [2, 16],
    [3, 1],
    [3, 4],
    [3, 8],
    [4, 8],
    [6, 8],
    [6, 16],
  ])('in colour type %i at %i bits, interlaced or not', async (type, depth) => {
    const options = `-define png:color-type=${type} -define png:bit-depth=${depth}`;
    await expectCells(convert(pbmOf(SPARSE), options), SPARSE);
    const interlaced = convert(pbmOf(SPARSE), `${options} -interlace PNG`);
    if (depth < 8) await expect(read(interlaced)).rejects.toThrow('without interlacing');
    else await expectCells(interlaced, SPARSE);
  });

  test('the note of the scale does not count once the picture is resized', async () => {
    await expectCells(convert(await exported(SPARSE, { scale: 4, theme: 'red' }), '-sample 25%'), SPARSE);
  });
});
