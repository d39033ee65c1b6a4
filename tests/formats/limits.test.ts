import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { Bitmap } from '../../src/core/bitmap.ts';
import { gzip } from '../../src/formats/io/compression.ts';
import { readPattern } from '../../src/formats/read.ts';
import { FORMATS_TO_WRITE } from '../../src/formats/write.ts';
import { randomCells } from '../support/boards.ts';
import { boardOf, bytesOf, read } from './files.ts';

/** Every node has four copies of the one before. */
function macrocellOfLevel(level, header = '') {
  const nodes = Array.from({ length: level - 3 }, (_, index) => `${index + 4}${` ${index + 1}`.repeat(4)}`);
  return `[M2]\n${header}**$**$\n${nodes.join('\n')}\n`;
}

test.each([
  ['x = 1, y = 1\n99999999999999999999o!', 'Line 2: a run is longer than the limit of 1,000,000,000'],
  ['x = 1, y = 1\n999999999b999999999bo!', 'wider than the limit'],
  ['x = 1, y = 1\n999999999$999999999$o!', 'higher than the limit'],
  [`x = 1, y = 1\n${'999999999o$'.repeat(70)}!`, 'limit of 68,719,476,736 live cells'],
  ['#Life 1.06\n0 99999999999', 'Line 2: a coordinate is past the limit'],
  [macrocellOfLevel(50), 'limit of 68,719,476,736 live cells'],
  [macrocellOfLevel(60), 'the limit of 52'],
  [`${'#R 23/3\n'.repeat(1001)}o!`, 'limit of 1,000 lines that name a rule'],
  [`{${'"a":[],'.repeat(100_000)}"b":0}`, 'not a Torus Life snapshot'],
  ['a'.repeat(2 ** 24 + 1), 'Line 1: it is longer than the limit'],
])('input %# past a limit is refused with it', async (text, cause) => {
  await expect(read(text)).rejects.toThrow(cause);
});

test('a file past the size limit is refused unread', async () => {
  await expect(readPattern(Object.defineProperty(new Blob(), 'size', { value: 2 ** 36 }))).rejects.toThrow(
    '64 GiB, past the limit of 32 GiB',
  );
});

test('RLE may be all on one line, however long', async () => {
  expect(await read(`${' '.repeat(9)}o$${' '.repeat(2 ** 24)}2o!`)).toMatchObject({ population: 3 });
});

test('a gzip bomb is refused', async () => {
  const bomb = gzipSync(Buffer.concat([Buffer.from('x = 1, y = 1\no!'), Buffer.alloc(2 ** 27, ' ')]), { level: 1 });
  await expect(read(bomb)).rejects.toThrow('unpacks past the limit of 128 MiB');
});

test('a gzip file that would be refused as a bomb is not written', async () => {
  const dots = new Uint8Array(2 ** 27 + 1).fill(46);
  await expect(buffer(gzip([dots], {}))).rejects.toThrow('It would not open again');
});

test('a vast macrocell is counted, and cut to its torus, without being expanded', async () => {
  expect(await read(macrocellOfLevel(19))).toMatchObject({ population: 2 ** 34, bounds: { width: 2 ** 19 - 6 } });
  expect(await read(macrocellOfLevel(19, '#R B3/S23:T64,64\n'))).toMatchObject({ population: 256 });
});

test('comments past the limit are left out with a warning, and the rule below them still counts', async () => {
  const pattern = await read(`${`#C ${'c'.repeat(1023)}\n`.repeat(3000)}#r 23/36\nx = 1, y = 1\no!`);
  expect(pattern.description.comments).toHaveLength(1024);
  expect(pattern).toMatchObject({ rule: { name: 'B36/S23' }, warnings: [expect.stringContaining('left out')] });
});

test.each([
  'x = 0, y = 0\no999999$999999bo!',
  '#Life 1.06\n999999 999999\n0 0',
  `[M2]\n*$\n${Array.from({ length: 16 }, (_, index) => `${index + 4} ${index + 1} 0 0 0`).join('\n')}\n20 17 0 0 17`,
])('two distant cells make two patches of one cell (%#)', async (text) => {
  const sizes = [];
  for await (const { cells } of (await read(text)).patches()) sizes.push(`${cells.width}×${cells.height}`);
  expect(sizes).toEqual(['1×1', '1×1']);
});

test.each(FORMATS_TO_WRITE)('reading and writing %s can be cancelled', async (format) => {
  const board = boardOf(randomCells(40, 40, 1));
  const signal = AbortSignal.abort();
  await expect(bytesOf(board, format, { signal, gzip: true })).rejects.toBe(signal.reason);
  await expect(read(await bytesOf(board, format), { signal })).rejects.toBe(signal.reason);
});

test.each(
  FORMATS_TO_WRITE.flatMap((format) => [
    [format, false],
    [format, true],
  ]),
)('an error from the board comes through the %s writer as it is (gzip: %s)', async (format, gzip) => {
  const lost = new Error('lost');
  const bands = async function* () {
    yield { x: 0, y: 0, cells: Bitmap.fromRows(['O']) };
    throw lost;
  };
  await expect(bytesOf({ ...boardOf(new Bitmap(1, 1)), bands }, format, { gzip })).rejects.toBe(lost);
});
