import { expect, test } from 'vitest';
import { changingCell, findActiveAreas } from '../../src/analysis/activity.ts';
import { createReferenceEngine } from '../../src/engines/reference/engine.ts';
import { boardWith } from '../support/boards.ts';

test.each([
  [100, 90],
  [36, 33],
])('the active place on a %i×%i torus is the glider, not the ash', async (width, height) => {
  const board = await boardWith(width, height, ['Block', 15, 15], ['Blinker', 20, 12], ['Glider', -2, 3]);
  const { x, y } = await changingCell(board, { x: 0, y: 0, width: 32, height: 32 });
  expect(x).toBeLessThanOrEqual(1);
  expect(Math.abs(y - 5)).toBeLessThanOrEqual(2);
});

test('on a plain engine, the active areas hold a glider or a pulsar, but not ash that lies across their edges', async () => {
  const ash = [
    ['Block', 255, 255],
    ['Blinker', -1, 100],
  ];
  const board = await boardWith(530, 300, ...ash, ['Pulsar', 20, 270], ['Glider', 520, 10]);
  const hash = await board.hash();
  expect(await findActiveAreas(board)).toEqual([
    { x: 512, y: 0, width: 18, height: 256 },
    { x: 0, y: 256, width: 256, height: 44 },
  ]);
  expect([board.generation, await board.hash()]).toEqual([1000, hash]);
});

test('an engine that finds its own active areas is asked, and its answer is put in reading order', async () => {
  const [first, second] = [
    { x: 4, y: 0, width: 4, height: 4 },
    { x: 0, y: 4, width: 4, height: 4 },
  ];
  const engine = await createReferenceEngine({ width: 8, height: 8 });
  Object.assign(engine, { activeAreas: async () => [second, first] });
  expect(await findActiveAreas(engine)).toEqual([first, second]);
});

test('a board at the last generation that can be counted is still searched', async () => {
  const board = await boardWith(8, 8, ['Glider', 0, 0]);
  await board.setGeneration(Number.MAX_SAFE_INTEGER);
  expect(await findActiveAreas(board)).toHaveLength(1);
});
