import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { findLiveBox } from '../../../src/analysis/wake/live-box.ts';
import { boundingRect, totalArea, wholeRect } from '../../../src/core/geometry.ts';
import { localHashLifeEngines } from '../../../src/engines/hashlife/engine.ts';
import { createReferenceEngine } from '../../../src/engines/reference/engine.ts';
import { engineWith, randomCells } from '../../support/boards.ts';
import { cellsOf, shift } from '../../support/plane.ts';

const BOARD = { width: 70, height: 40 };

test('the box is tight and in one piece, wherever the region wraps and however it is cut into reads', async () => {
  const place = fc.integer({ min: -80, max: 80 });
  const [width, height] = [fc.integer({ min: 1, max: BOARD.width }), fc.integer({ min: 1, max: BOARD.height })];
  const isTight = async (region, seed, density, cellsPerRead) => {
    const cells = randomCells(region.width, region.height, seed, density);
    const engine = await engineWith(createReferenceEngine, BOARD, cells, region);
    const expected = boundingRect(shift(cellsOf(cells), region).map((cell) => ({ ...cell, width: 1, height: 1 })));
    expect(await findLiveBox(engine, region, {}, cellsPerRead)).toEqual(expected);
  };
  const region = fc.record({ x: place, y: place, width, height });
  const [density, cellsPerRead] = [fc.constantFrom(0, 0.002, 0.02), fc.constantFrom(1, 150, 5000)];
  await fc.assert(fc.asyncProperty(region, fc.nat(), density, cellsPerRead, isTight), { seed: 2, numRuns: 150 });
});

test('the inside of a large pattern is not read', async () => {
  const engine = await engineWith(createReferenceEngine, BOARD, randomCells(BOARD.width, BOARD.height, 1));
  const read = vi.spyOn(engine, 'read');
  await findLiveBox(engine, wholeRect(BOARD), {}, 70);
  expect(totalArea(read.mock.calls.map(([strip]) => strip))).toBeLessThanOrEqual(300);
});

test('a sparse board is not read at all', async () => {
  const cells = randomCells(9, 7, 1, 1);
  const engine = await engineWith(localHashLifeEngines(), { width: 2 ** 20, height: 2 ** 20 }, cells, { x: -4, y: 5 });
  vi.spyOn(engine, 'read').mockRejectedValue(new Error('read'));
  expect(await findLiveBox(engine, { ...wholeRect(engine), x: -900 })).toEqual({ x: -4, y: 5, width: 9, height: 7 });
});
