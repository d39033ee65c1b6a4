import fc from 'fast-check';
import { expect, test } from 'vitest';
import { brushLine } from '../../../src/app/input/brush.ts';
import { wholeRect } from '../../../src/core/geometry.ts';
import { createReferenceEngine } from '../../../src/engines/reference/engine.ts';

async function paint(from, to, side, board) {
  const engine = await createReferenceEngine(board);
  for (const patch of brushLine(from, to, side, board)) await engine.write(patch, patch.cells, 'or');
  return engine.read(wholeRect(board));
}

test('a wide brush is a square round the cell, across the corner too', async () => {
  const cells = await paint({ x: 0, y: 0 }, { x: 0, y: 0 }, 3, { width: 5, height: 4 });
  expect(cells.toRows()).toEqual(['OO..O', 'OO..O', '.....', 'OO..O']);
});

test('a line that laps a small board is folded onto it', async () => {
  const cells = await paint({ x: -7, y: 1 }, { x: 400, y: 1 }, 1, { width: 3, height: 3 });
  expect(cells.toRows()).toEqual(['...', 'OOO', '...']);
});

test('a line joins its ends with one cell a step, each touching another', async () => {
  const place = fc.record({ x: fc.integer({ min: 1, max: 198 }), y: fc.integer({ min: 1, max: 198 }) });
  const isUnbroken = async (from, to) => {
    const cells = await paint(from, to, 1, { width: 200, height: 200 });
    expect(cells.population()).toBe(Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y)) + 1);
    const erase = (x, y) => {
      if (!cells.get(x, y)) return;
      cells.set(x, y, false);
      for (const dy of [-1, 0, 1]) for (const dx of [-1, 0, 1]) erase(x + dx, y + dy);
    };
    expect(cells.get(to.x, to.y)).toBe(true);
    erase(from.x, from.y);
    expect(cells.isEmpty()).toBe(true);
  };
  await fc.assert(fc.asyncProperty(place, place, isUnbroken), { seed: 1, numRuns: 40 });
});
