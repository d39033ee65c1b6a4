import { expect, onTestFinished, test } from 'vitest';
import { DeviceError } from '../../../src/core/errors.ts';
import { wholeRect } from '../../../src/core/geometry.ts';
import { cpuEngines } from '../../../src/engines/cpu/engine.ts';
import { memoryFor } from '../../../src/engines/cpu/layout.ts';
import { expectSameBoards, expectSameCells, GLIDER } from '../../support/boards.ts';

async function soup(side, threads) {
  const engine = await cpuEngines({ threads })({ width: side, height: side });
  onTestFinished(() => engine.dispose());
  await engine.randomize({ density: 1 / 3, seed: 9 });
  return engine;
}

test('a run on two threads that is cancelled leaves a whole generation, and a count for each', async () => {
  const [engine, twin] = [await soup(2900, 2), await soup(2900, 1)];
  const cancel = new AbortController();
  const turnovers = [];
  const onTurnovers = (more) => turnovers.push(...more) > 40 && setTimeout(() => cancel.abort(), 3);
  await expect(engine.step(1e9, { signal: cancel.signal, onTurnovers })).rejects.toMatchObject({ name: 'AbortError' });
  await twin.step(engine.generation);
  await expectSameBoards(engine, twin);
  expect([engine.seams.length, turnovers.length]).toEqual([2, engine.generation]);
  expect(turnovers.at(-1).population).toBe(await twin.population());
});

test('an error in a callback ends the work on threads, as it does without them', async () => {
  const engine = await soup(8192, 2);
  const onProgress = () => {
    throw new Error('From the caller');
  };
  await expect(engine.randomize({ density: 0.3, seed: 1 }, { onProgress })).rejects.toThrow('From the caller');
});

test('disposing of a board ends its run, and leaves the threads to another board', async () => {
  const [doomed, other] = [await soup(2900, 2), await soup(2900, 2)];
  await expect(doomed.step(1e9, { onProgress: () => doomed.dispose() })).rejects.toThrow(/disposed/);
  await other.step(3);
  expect(other.generation).toBe(3);
});

test('a board of 2³⁴ cells holds a glider that crosses its corner', async () => {
  const side = 2 ** 17;
  const engine = await cpuEngines({ threads: 2 })({ width: side, height: side });
  onTestFinished(() => engine.dispose());
  await engine.write({ x: side - 4, y: side - 4 }, GLIDER);
  await engine.step(16);
  expectSameCells(await engine.read(wholeRect(GLIDER)), GLIDER);
  expect(await engine.population()).toBe(5);
});

test('a board that fits the limit is made, and one row more is refused', async () => {
  const createEngine = cpuEngines({ memoryLimit: memoryFor({ width: 1000, height: 1000 }) });
  await createEngine({ width: 1000, height: 1000 });
  await expect(createEngine({ width: 1000, height: 1001 })).rejects.toThrow(DeviceError);
});
