import { expect, test, vi } from 'vitest';
import { takeCensus } from '../../src/analysis/census/census.ts';
import { findPatternBox } from '../../src/analysis/pattern-box.ts';
import { runUntilSettled } from '../../src/analysis/settling/until-settled.ts';
import { Bitmap } from '../../src/core/bitmap.ts';
import { openCpu } from '../../src/engines/cpu/open.ts';
import { localHashLifeEngines } from '../../src/engines/hashlife/engine.ts';
import { createReferenceEngine } from '../../src/engines/reference/engine.ts';
import { BLINKER, engineWith, expectSameBoards, randomCells } from '../support/boards.ts';

const createSparse = localHashLifeEngines();
const LARGEST = { width: 2 ** 20, height: 2 ** 20 };

test('the census of the largest board finds what lies across its corner and far from it', async () => {
  const board = await engineWith(createSparse, LARGEST, Bitmap.fromRows(['OO', 'OO']), { x: -1, y: -1 });
  for (const x of [1535, 700_000]) await board.write({ x, y: 400_000 }, BLINKER);
  const { objects, unsettled } = await takeCensus(board, { threads: 1 });
  expect([objects.map(({ name, count }) => `${count} ${name}`), unsettled]).toEqual([['2 blinker', '1 block'], 0]);
});

test('so does the box round its pattern', async () => {
  const board = await engineWith(createSparse, LARGEST, BLINKER, { x: -1, y: 9 });
  await board.write({ x: 5000, y: 9 }, BLINKER);
  vi.spyOn(board, 'bands').mockImplementation(() => expect.unreachable());
  expect(await findPatternBox(board)).toEqual({ x: 2 ** 20 - 1, y: 9, width: 5004, height: 1 });
});

test.each([
  ['sparse', createSparse],
  ['dense', openCpu()],
])('a sparse board settles where the reference does, with %s copies', async (_, createEngine) => {
  const [size, cells] = [{ width: 37, height: 30 }, randomCells(37, 30, 3)];
  const [board, reference] = [
    await engineWith(createSparse, size, cells),
    await engineWith(createReferenceEngine, size, cells),
  ];
  const expected = await runUntilSettled(reference, { generations: 5000 });
  expect(expected.generation).toBeGreaterThan(100);
  expect(await runUntilSettled(board, { generations: 5000, createEngine })).toEqual(expected);
  await expectSameBoards(board, reference);
});
