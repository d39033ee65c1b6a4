import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { afterAll, describe, expect, test } from 'vitest';
import { Bitmap } from '../../src/core/bitmap.ts';
import { InputError } from '../../src/core/errors.ts';
import { writeBoard } from '../../src/formats/write.ts';
import { expectSameCells, GLIDER, randomCells } from '../support/boards.ts';
import { pythonWithNumpy as python } from '../support/numpy.ts';
import { npyOf, pbmOf, valuesOf } from './arrays.ts';
import { boardOf, bytesOf, placed, read } from './files.ts';

const boards = fc
  .tuple(
    fc.constantFrom(1, 7, 8, 9, 33, 257),
    fc.constantFrom(1, 3, 256, 300),
    fc.nat(),
    fc.constantFrom(0, 0.01, 0.5, 1),
  )
  .map((draw) => randomCells(...draw));

test.each([
  ['npy', (cells) => npyOf(cells)],
  ['npy', (cells) => gzipSync(npyOf(cells, { isByColumn: true }))],
  ['pbm', (cells) => pbmOf(cells)],
  ['pbm', (cells) => pbmOf(cells, '\r\n')],
  [
    'pbm',
    (cells) =>
      `P1 ${cells.width} ${cells.height}\n${cells
        .toRows()
        .join('')
        .replace(/./g, (cell) => +(cell === 'O'))
        .replace(/.{70}/g, '$&\n')}`,
  ],
  ['json', (cells) => JSON.stringify(valuesOf(cells))],
])('any board comes through %s (%#)', async (format, encode) => {
  const opens = async (cells) => {
    const pattern = await read(encode(cells));
    expect(pattern).toMatchObject({ format, warnings: [], population: cells.population() });
    expectSameCells(await placed(pattern), cells);
  };
  await fc.assert(fc.asyncProperty(boards, opens), { seed: 12, numRuns: 20 });
});

test.each([npyOf(GLIDER), pbmOf(GLIDER), Buffer.from('P1 1 1 1\n')])(
  'a second array is warned of (%#)',
  async (file) => {
    const pattern = await read(Buffer.concat([file, file]));
    await placed(pattern);
    expect(pattern.warnings).toEqual([expect.stringContaining('Only the first pattern')]);
  },
);

test.each(
  [
    [npyOf(GLIDER).subarray(0, -1), 'it has 8 of the 9 bytes'],
    [npyOf(GLIDER).subarray(0, 40), 'header of the .npy file is cut short'],
    [npyOf(GLIDER, { live: 255 }), 'holds 255 at [0, 1]'],
    [npyOf(GLIDER, { live: 2, isByColumn: true }), 'holds 2 at [2, 0]'],
    [npyOf(GLIDER, { shape: '(9,)' }), 'the shape (9,)'],
    [npyOf(GLIDER, { shape: '(1, 3, 3)' }), 'the shape (1, 3, 3)'],
    [npyOf(GLIDER, { shape: '(0, 3)' }), 'has no cells'],
    [npyOf(GLIDER, { type: '|O' }), 'values of type "|O"'],
    [npyOf(GLIDER, { shape: '(2, 1048577)' }), 'limit of 1,048,576 cells a side'],
    [npyOf(GLIDER, { shape: '(200000, 200000)' }), 'past the limit of 32 GiB'],
    [pbmOf(GLIDER).subarray(0, -1), 'it has 2 of the 3 bytes'],
    ['P4 1048576 1048576\n', 'past the limit of 32 GiB'],
    ['P4 99999999999 1\n', 'limit of 1,048,576 cells a side'],
    [`${'0 '.repeat(2 ** 20)}1`, 'limit of 1,048,576 cells a side'],
    ['2000000 2000000\n.O', 'limit of 1,048,576 cells a side'],
    ['P2\n2 1\n255\n0 255', 'PGM or PPM'],
    [Buffer.from('BM6\0\0\0\0\0\0\0'), 'a BMP picture'],
    [Buffer.from([0x80, 4, 0x95]), 'a Python pickle'],
  ].map(([content, cause]) => [cause, content]),
)('refused: %s', async (cause, content) => {
  const error = await read(content).catch((refusal) => refusal);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(cause);
});

test('a wide, sparse board is written in small pieces, with its empty bands', async () => {
  const cells = new Bitmap(20_000, 700);
  cells.write({ x: 19_990, y: 300 }, GLIDER);
  const pieces = [];
  for await (const piece of writeBoard(boardOf(cells), 'npy')) pieces.push(piece);
  expect(Math.max(...pieces.map(({ length }) => length))).toBeLessThan(2 ** 21);
  expectSameCells(await placed(await read(Buffer.concat(pieces))), cells);
});

test('an array too large to open again is refused before its first byte', async () => {
  const board = { ...boardOf(GLIDER), width: 200_000, height: 200_000 };
  await expect(writeBoard(board, 'npy').next()).rejects.toThrow('past the limit of 32 GiB');
});

describe.skipIf(!python)('against NumPy', () => {
  const folder = mkdtempSync(join(tmpdir(), 'torus-life-numpy-'));
  afterAll(() => rmSync(folder, { recursive: true }));

  test('it loads our array, and what it saves in any type and order opens as the same board', async () => {
    const cells = randomCells(37, 21, 1);
    writeFileSync(join(folder, 'ours.npy'), await bytesOf(boardOf(cells), 'npy'));
    const program = `
import json, numpy as np
board = np.load('ours.npy')
print(board.shape, board.dtype, board.sum(), board[20].tolist())
for kind in '? u1 i1 <u2 >i2 <u4 >i4 <i8 >i8 >u8 <f2 >f4 <f8'.split():
    for order in 'CF':
        np.save(f'{ord(kind[0])}{kind[1:]}{order}.npy', board.astype(kind, order=order))
for version in (2, 3):
    np.lib.format.write_array(open(f'{version}.npy', 'wb'), -(0.0 - board) * np.where(board, 1, -1), (version, 0))
np.savetxt('default.txt', board, header='a soup')
np.savetxt('digits.txt.gz', board, fmt='%d', delimiter='')
np.savetxt('padded.csv', board, fmt='%5.2f', delimiter=',')
json.dump(board.astype(bool).tolist(), open('rows.json', 'w'), indent=1)
for show in (str, repr):
    for kind in (bool, int, float):
        open(f'{show.__name__}-{kind.__name__}.txt', 'w').write(show(board.astype(kind)))`;
    const { stdout, stderr } = spawnSync(python, ['-c', program], { cwd: folder, encoding: 'utf8' });
    const lastRow = valuesOf(cells)[20].join(', ');
    expect(stdout + stderr).toBe(`(21, 37) uint8 ${cells.population()} [${lastRow}]\n`);
    expect(readdirSync(folder)).toHaveLength(39);
    for (const name of readdirSync(folder)) {
      const pattern = await read(readFileSync(join(folder, name)));
      expect(pattern.warnings, name).toEqual([]);
      expectSameCells(await placed(pattern), cells, name);
    }
  });
});
