/** The real run loop on a modelled GPU, in virtual time. */
import { describe, expect, test } from 'vitest';
import { GLIDER } from '../../support/boards.ts';
import { FENCES, modelGpu } from '../../support/gpu-model.ts';

const SIZE = { width: 8192, height: 8192 };
const CELLS = SIZE.width * SIZE.height;
const isInOneParcel = (column, row) => column === 16 && row === 32;

async function soupOn(model) {
  const engine = await model.device.createEngine(SIZE);
  await engine.randomize({ density: 0.5, seed: 1 });
  await engine.step(100);
  return engine;
}

async function smallPatternOn(model) {
  model.isActive = isInOneParcel;
  const engine = await model.device.createEngine(SIZE);
  await engine.write({ x: 2048, y: 2048 }, GLIDER);
  // This is how long the run loop takes to learn the speed of the fastest GPU.
  await engine.step(8000);
  return engine;
}

/** Gives the share of the board that was computed, and the speed beside that of the GPU's computing all of it. */
async function measure(model, engine, generations, calls = 1) {
  const [start, updatesBefore] = [model.now(), model.cellUpdates];
  for (let call = 0; call < calls; call++) await engine.step(generations / calls);
  const plainMs = (1000 * generations * CELLS) / model.rate;
  return { share: (model.cellUpdates - updatesBefore) / (generations * CELLS), speed: plainMs / (model.now() - start) };
}

describe.each(Object.keys(FENCES))('with the fences of %s', (browser) => {
  describe.each([
    { rate: 1e10, denseGenerations: 400, mostShare: 0.01, leastSpeed: 100 },
    { rate: 1e11, denseGenerations: 1200, mostShare: 0.03, leastSpeed: 25 },
    { rate: 1e12, denseGenerations: 4000, mostShare: 0.1, leastSpeed: 6 },
    { rate: 1e13, denseGenerations: 20_000, mostShare: 0.2, leastSpeed: 0.9 },
  ])('at $rate updates a second', ({ rate, denseGenerations, mostShare, leastSpeed }) => {
    test('a long dense step keeps the GPU busy', async () => {
      const model = modelGpu({ rate, browser });
      const { share, speed } = await measure(model, await soupOn(model), denseGenerations);
      expect(share).toBe(1);
      expect(speed).toBeGreaterThan(0.9);
    });

    test('a small pattern computes a small share of the board', async () => {
      const model = modelGpu({ rate, browser });
      const { share, speed } = await measure(model, await smallPatternOn(model), 12_000);
      expect(share).toBeLessThan(mostShare);
      expect(speed).toBeGreaterThan(leastSpeed);
    });
  });

  test('skipping starts when a soup dies down in the middle of a step', async () => {
    const model = modelGpu({ rate: 1e12, browser });
    const engine = await soupOn(model);
    model.isActive = (column, row) => engine.generation < 2000 || isInOneParcel(column, row);
    expect((await measure(model, engine, 16_000)).share).toBeLessThan(0.35);
  });

  test('short steps keep what the checks have found', async () => {
    const model = modelGpu({ rate: 1e12, browser });
    expect((await measure(model, await smallPatternOn(model), 2000, 100)).share).toBeLessThan(0.002);
  });
});
