import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Bitmap, forEachLiveCell } from '../../src/core/bitmap.ts';
import { joinAcrossEdges } from '../../src/formats/join.ts';
import { boardOf, boxOf, bytesOf, GLIDER_ROWS, placed, read } from './files.ts';

const TORUS = { width: 70, height: 40 };
const LARGER = { width: 200, height: 100 };
/** Two blocks with a glider between them, so that an edge can also run through a gap. */
const SPREAD_ROWS = ['OO......O.......', 'OO.......O....OO', '.......OOO....OO'];

async function savedWith(rows, at, format = 'snapshot') {
  const cells = new Bitmap(TORUS.width, TORUS.height);
  forEachLiveCell(Bitmap.fromRows(rows), (x, y) => cells.set((at.x + x) % TORUS.width, (at.y + y) % TORUS.height));
  return read(await bytesOf(boardOf(cells), format));
}

test('a pattern is whole on another board, wherever it lay on its own', async () => {
  const at = fc.record({ x: fc.integer({ min: 50, max: 70 }), y: fc.integer({ min: 36, max: 40 }) });
  const check = async (at, format) => {
    const joined = await joinAcrossEdges(await savedWith(SPREAD_ROWS, at, format), LARGER);
    expect((await boxOf(joined)).toRows()).toEqual(SPREAD_ROWS);
  };
  await fc.assert(fc.asyncProperty(at, fc.constantFrom('snapshot', 'rle', 'macrocell'), check), {
    seed: 1,
    numRuns: 40,
  });
});

test('once joined it fits a smaller board, in the middle, with a warning', async () => {
  const board = { width: 5, height: 5 };
  const joined = await joinAcrossEdges(await savedWith(GLIDER_ROWS, { x: 69, y: 38 }), board);
  expect((await placed(joined, board)).toRows()).toEqual(['.....', '..O..', '...O.', '.OOO.', '.....']);
  expect(joined.warnings).toEqual([expect.stringContaining('across the edge of its 70×40 board')]);
});

test('an edge that the board has too is not moved', async () => {
  const board = { width: TORUS.width, height: 3 };
  const joined = await joinAcrossEdges(await savedWith(GLIDER_ROWS, { x: 69, y: 38 }), board);
  expect((await placed(joined, board)).toRows()).toEqual(
    GLIDER_ROWS.map((row) => row.slice(1).padEnd(69, '.') + row[0]),
  );
});

test.each([
  ['things that lie well clear of the edge', () => savedWith([`O${'.'.repeat(50)}O`], { x: 9, y: 9 })],
  ['a ring round the torus', () => savedWith(['O'.repeat(70)], { x: 0, y: 9 })],
  ['a pattern from the plane', () => read('x = 70, y = 1\no68bo!')],
])('it leaves alone %s', async (_, make) => {
  const pattern = await make();
  expect(await joinAcrossEdges(pattern, LARGER)).toBe(pattern);
});

test('an array that is cut to its pattern is not joined, but one with a pattern across its edge is', async () => {
  const board = { width: 99, height: 99 };
  const cropped = await read('1 0 0 0 1\n1 0 0 0 1');
  expect(await joinAcrossEdges(cropped, board)).toBe(cropped);
  const across = await read(`1${'0'.repeat(20)}1\n`.repeat(2));
  expect(await joinAcrossEdges(across, board)).toMatchObject({ bounds: { width: 2, height: 2 } });
});
