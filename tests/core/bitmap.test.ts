import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Bitmap, firstDifferingCell, firstLiveCell } from '../../src/core/bitmap.ts';
import { expectSameCells, randomCells } from '../support/boards.ts';

const bitmaps = fc
  .tuple(fc.nat(100), fc.nat(5), fc.nat())
  .map(([width, height, seed]) => randomCells(width, height, seed));
const places = fc.record({
  x: fc.oneof(fc.integer({ min: -70, max: 100 }), fc.constantFrom(-32, 0, 32)),
  y: fc.integer({ min: -3, max: 4 }),
});

test.each([
  ['copy', (_, written) => written],
  ['or', (old, written) => old || written],
  ['xor', (old, written) => old !== written],
  ['erase', (old, written) => old && !written],
])('writing words in %s mode equals writing cell by cell', (mode, combine) => {
  const property = fc.property(bitmaps, bitmaps, places, (target, source, at) => {
    const expected = new Bitmap(target.width, target.height, target.words.slice());
    for (let y = Math.max(at.y, 0); y < Math.min(at.y + source.height, target.height); y++) {
      for (let x = Math.max(at.x, 0); x < Math.min(at.x + source.width, target.width); x++) {
        expected.set(x, y, combine(target.get(x, y), source.get(x - at.x, y - at.y)));
      }
    }
    target.write(at, source, mode);
    expectSameCells(target, expected);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test('a crop is dead outside its source', () => {
  const cropped = Bitmap.fromRows(['OO', '.O']).crop({ x: -1, y: 1, width: 4, height: 2 });
  expect([cropped.toRows(), cropped.population()]).toEqual([['..O.', '....'], 1]);
});

test('a cell outside cannot be set', () => {
  expect(() => new Bitmap(3, 3).set(3, 0)).toThrow(/outside a 3×3/);
});

test('the first live cell, and the first at which two bitmaps differ, are found in reading order', () => {
  const cells = new Bitmap(70, 3);
  expect(firstLiveCell(cells)).toBeUndefined();
  cells.set(63, 1);
  cells.set(2, 2);
  expect(firstLiveCell(cells)).toEqual({ x: 63, y: 1 });
  expect(firstLiveCell(cells, 5)).toEqual({ x: 2, y: 2 });

  const other = new Bitmap(70, 3, cells.words.slice());
  expect(firstDifferingCell(cells, other)).toBeUndefined();
  other.set(2, 2, false);
  other.set(69, 1);
  expect(firstDifferingCell(cells, other)).toEqual({ x: 69, y: 1 });
});
