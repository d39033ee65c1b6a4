import { expect, test } from 'vitest';
import { SettlingDetector } from '../../../src/analysis/settling/detector.ts';
import { pinpoint } from '../../../src/analysis/settling/onset.ts';
import { classicNamed } from '../../../src/core/classics/catalogue.ts';
import { ContextLostError, DeviceError } from '../../../src/core/errors.ts';
import { copyBoard } from '../../../src/core/new-engine.ts';
import { createReferenceEngine } from '../../../src/engines/reference/engine.ts';
import { BLINKER, engineWith, GLIDER, randomCells } from '../../support/boards.ts';
import { trueVerdict } from '../../support/grids.ts';

/** Runs a copy of `first` in batches of up to 100 generations until the detector speaks. */
async function runUntilSettled(first, options = {}) {
  const engine = await copyBoard(first, createReferenceEngine);
  const detector = new SettlingDetector(engine.generation, { createEngine: createReferenceEngine, ...options });
  let verdict = null;
  while (!verdict) {
    const generations = Math.min(100, detector.planBatch(engine.generation));
    await engine.step(generations);
    verdict = await detector.afterBatch(engine, { generations });
  }
  return { engine, detector, verdict };
}

/** Makes past boards by running `first` again. */
function pastOf(first, earliest = first.generation) {
  const boardAt = async (generation) => {
    expect(generation).toBeGreaterThanOrEqual(earliest);
    const board = await copyBoard(first, createReferenceEngine);
    await board.step(generation - first.generation);
    return board;
  };
  return { earliest, boardAt };
}

const boardOf = (cells, width, height) => engineWith(createReferenceEngine, { width, height }, cells);

test.each([1, 2, 3, 4, 5, 6, 7, 8])('on a bare engine, it finds when and how soup %i settles', async (seed) => {
  const first = await boardOf(randomCells(12, 8 + seed, seed), 12, 8 + seed);
  const truth = await trueVerdict(first);
  const { verdict } = await runUntilSettled(first, { stopsWhenSettled: seed % 2 === 0 });
  expect(verdict).toMatchObject({ kind: truth.kind, period: truth.period });
  expect(await pinpoint(verdict, pastOf(first))).toEqual(truth);
});

test('a prompt detector stops a run within an eighth of its length, or 16 generations', async () => {
  const { engine, verdict } = await runUntilSettled(await boardOf(classicNamed('Diehard').cells, 20, 20), {
    stopsWhenSettled: true,
  });
  expect(verdict.kind).toBe('died');
  expect(engine.generation).toBeLessThanOrEqual(130 + 16);
});

test('where the past does not reach back to the onset, the verdict says that it may be earlier', async () => {
  const first = await boardOf(GLIDER, 6, 6);
  const { verdict } = await runUntilSettled(first);
  expect(await pinpoint(verdict, pastOf(first))).toMatchObject({ period: 24, latest: 0, isEarliestSure: true });
  expect(await pinpoint(verdict, pastOf(first, 5))).toMatchObject({ period: 24, latest: 5, isEarliestSure: false });
});

test('with no room for a copy the verdict is only suspected, but a lost GPU ends the run', async () => {
  const first = await boardOf(BLINKER, 6, 6);
  const full = new DeviceError('There is no room.');
  const { engine, detector, verdict } = await runUntilSettled(first, { createEngine: () => Promise.reject(full) });
  expect(verdict.kind).toBe('suspected');
  await expect(detector.confirm(engine, verdict)).rejects.toBe(full);

  const createEngine = () => Promise.reject(new ContextLostError());
  await expect(runUntilSettled(first, { createEngine })).rejects.toThrow(ContextLostError);
});

test.each([
  [10, null],
  [24, 24],
  [25, 24],
  [1000, 24],
])('a run of %i generations that it never saw is judged from its last board', async (length, period) => {
  const engine = await engineWith(createReferenceEngine, { width: 6, height: 6, generation: length }, GLIDER);
  const verdict = await new SettlingDetector(length, { createEngine: createReferenceEngine }).afterRun(engine, 0);
  expect(verdict?.period ?? null).toBe(period);
});
