import { expect, test } from 'vitest';
import { chooseEngine } from '../../../src/cli/engines.ts';
import { memoryFlag } from '../../../src/cli/run/go-on.ts';
import { createBoard, planRun } from '../../../src/cli/run/plan.ts';
import { checkPlaneRegion } from '../../../src/cli/run/wake-watch.ts';
import { DEFAULT_MEMORY_LIMIT } from '../../../src/core/checks.ts';
import { localHashLifeEngines } from '../../../src/engines/hashlife/engine.ts';
import { engineWith, GLIDER } from '../../support/boards.ts';
import { enterFolder } from './in-process.ts';

const square = (side) => ({ width: side, height: side });

async function refusalOf(file, options, command?) {
  enterFolder();
  try {
    const plan = await planRun(file, { generations: 0, ...options }, command);
    (await createBoard(plan, (await chooseEngine(plan.start, plan.options)).createEngine)).dispose();
  } catch (error) {
    return error.message;
  }
}

test.each(['auto', 'cpu', 'reference'])(
  '--engine %s names HashLife for a pattern, but not for a soup',
  async (engine) => {
    const options = { engine, size: square(2 ** 19) };
    expect(await refusalOf('glider.rle', options)).toMatch(/past the .*Try --engine hashlife/);
    expect(await refusalOf(undefined, { ...options, random: 0.5 })).toMatch(/past the(?!.*hashlife)/);
  },
);

test('nor is it named to compare, or for a side that no engine has', async () => {
  const limit = /past the(?!.*hashlife)/;
  expect(await refusalOf('glider.rle', { engine: 'auto', size: square(2 ** 19) }, 'compare')).toMatch(limit);
  expect(await refusalOf('glider.rle', { engine: 'cpu', size: square(2 ** 21) })).toMatch(limit);
});

test('a soup is refused in advance only if it cannot fit the budget', async () => {
  const soupOf = (side, random, memory?) =>
    refusalOf(undefined, { engine: 'hashlife', size: square(side), random, memory });
  expect(await soupOf(100_000, 1 / 3)).toMatch(/^A 100,000×100,000 soup .* 1 GiB/);
  expect(await soupOf(2 ** 20, 1e-9)).toMatch(/cells for a soup/);
  expect(await soupOf(2200, 1 / 3, 2 ** 20)).toMatch(/^A 2,200×2,200 soup .* 1 MiB/);
  expect(await soupOf(1800, 1 / 3, 2 ** 20)).toBeUndefined();
  expect(await soupOf(2200, 1e-4, 2 ** 20)).toBeUndefined();
});

test('an array that would be too large is refused before the run', async () => {
  expect(await refusalOf('glider.rle', { engine: 'hashlife', size: square(2 ** 19), out: ['a.npy'] })).toMatch(
    /256 GiB/,
  );
});

test("a --memory that equals another engine's default is passed on", () => {
  expect([memoryFlag(undefined), memoryFlag(DEFAULT_MEMORY_LIMIT)]).toEqual([[], ['--memory', '5242880KiB']]);
});

test('--on-plane counts the cells that it leaves out of a sparse board', async () => {
  const board = await engineWith(localHashLifeEngines(), square(2 ** 20), GLIDER, { x: -1, y: -1 });
  await checkPlaneRegion(board, { x: 0, y: 0, ...square(2 ** 20) });
  await checkPlaneRegion(board, { x: -1, y: -1, ...square(3) });
  await expect(checkPlaneRegion(board, { x: -1, y: -1, ...square(2) })).rejects.toThrow('leaves out 4 of');
});
