import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findPatternBox } from '../../src/analysis/pattern-box.ts';
import { Bitmap } from '../../src/core/bitmap.ts';
import { cpuEngines } from '../../src/engines/cpu/engine.ts';
import { createReferenceEngine } from '../../src/engines/reference/engine.ts';

const CELL = Bitmap.fromRows(['O']);
const BOARD = { width: 70, height: 300 };
const LARGE = { width: 5000, height: 4000 };

test('a pattern that is under half the board is boxed exactly, wherever it lies', async () => {
  const corner = fc.record({ x: fc.nat(BOARD.width - 1), y: fc.nat(BOARD.height - 1) });
  const offsets = fc.array(fc.record({ x: fc.nat(33), y: fc.nat(148) }), { minLength: 1, maxLength: 6 });
  const isBoxed = async ({ x, y }, cells) => {
    const engine = await createReferenceEngine(BOARD);
    for (const cell of cells) await engine.write({ x: x + cell.x, y: y + cell.y }, CELL);
    const [xs, ys] = [cells.map((cell) => cell.x), cells.map((cell) => cell.y)];
    expect(await findPatternBox(engine)).toEqual({
      x: (x + Math.min(...xs)) % BOARD.width,
      y: (y + Math.min(...ys)) % BOARD.height,
      width: Math.max(...xs) - Math.min(...xs) + 1,
      height: Math.max(...ys) - Math.min(...ys) + 1,
    });
  };
  await fc.assert(fc.asyncProperty(corner, offsets, isBoxed), { seed: 14 });
});

test('an empty board has no box', async () => {
  expect(await findPatternBox(await createReferenceEngine(BOARD))).toBeNull();
});

test('a line right round the torus, with a chance gap in it, is as wide as the board', async () => {
  const engine = await createReferenceEngine(BOARD);
  await engine.write({ x: 30, y: 7 }, Bitmap.fromRows(['O'.repeat(BOARD.width - 3)]));
  expect(await findPatternBox(engine)).toEqual({ x: 0, y: 7, width: BOARD.width, height: 1 });
});

test('a large soup is hardly read, and a part of one across the corner is still boxed exactly', async () => {
  const engine = await cpuEngines({ threads: 1 })(LARGE);
  const region = { x: 4000, y: 3500, width: 2500, height: 900 };
  await engine.randomize({ density: 0.3, seed: 1 }, { region });
  expect(await findPatternBox(engine)).toEqual(region);

  await engine.randomize({ density: 0.02, seed: 1 });
  const withoutBands = { ...LARGE, read: (part) => engine.read(part), bands: () => expect.unreachable() };
  expect(await findPatternBox(withoutBands)).toEqual({ x: 0, y: 0, ...LARGE });
  engine.dispose();
});
