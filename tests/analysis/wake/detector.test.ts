import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { describeWake, WakeDetector } from '../../../src/analysis/wake/detector.ts';
import { classicNamed } from '../../../src/core/classics/catalogue.ts';
import { wrap } from '../../../src/core/geometry.ts';
import { lifeLikeRule } from '../../../src/core/rule.ts';
import { createReferenceEngine } from '../../../src/engines/reference/engine.ts';
import { BLINKER, cellsOf, engineWith, GLIDER, randomCells } from '../../support/boards.ts';
import * as plane from '../../support/plane.ts';

/** Runs as a caller must, in batches of at most `longest`, until `end` or until the pattern has come round. */
async function runWatched(engine, end, { longest = Infinity, within = undefined } = {}) {
  const detector = await WakeDetector.start(engine, { within });
  do {
    await engine.step(Math.min(longest, end - engine.generation, detector.planBatch(engine.generation)));
  } while (!(await detector.afterBatch(engine)) && engine.generation < end);
  return detector;
}

const boardOf = (cells, setup, at = { x: 2, y: 2 }) => engineWith(createReferenceEngine, setup, cells, at);
const spanOf = (values) => Math.max(...values) - Math.min(...values) + 1;

function nearlyMeetsItself(cells, { width, height }) {
  return spanOf(cells.map(({ x }) => x)) > width - 2 || spanOf(cells.map(({ y }) => y)) > height - 2;
}

test('the last exact generation is the first at which the pattern on the plane nearly spans the torus', async () => {
  const END = 120;
  const [side, place] = [fc.integer({ min: 6, max: 26 }), fc.integer({ min: -30, max: 30 })];
  const outcomes = new Set();
  const agreesWithPlane = async (seed, size, at, longest) => {
    const soup = randomCells(5, 5, seed, 0.5);
    const engine = await boardOf(soup, size, at);
    const detector = await runWatched(engine, END, { longest, within: { ...at, width: 5, height: 5 } });

    let [cells, generation] = [plane.shift(plane.cellsOf(soup), at), 0];
    for (; generation < END && !nearlyMeetsItself(cells, size); generation++) cells = plane.advance(cells);
    expect(detector.hasComeRound ? detector.lastExact : END).toBe(generation);

    const exact = await boardOf(soup, size, at);
    await exact.step(generation);
    const folded = cells.map(({ x, y }) => ({ x: wrap(x, size.width), y: wrap(y, size.height) }));
    expect(plane.isSame(plane.cellsOf(await cellsOf(exact)), folded)).toBe(true);
    outcomes.add(detector.hasComeRound);
  };
  const [size, at] = [fc.record({ width: side, height: side }), fc.record({ x: place, y: place })];
  const property = fc.asyncProperty(fc.nat(), size, at, fc.constantFrom(1, 3, Infinity), agreesWithPlane);
  await fc.assert(property, { seed: 11, numRuns: 120 });
  expect(outcomes.size).toBe(2);
});

test('a glider that goes right round past a blinker is noticed, though the board then looks as it did', async () => {
  const engine = await boardOf(GLIDER, { width: 32, height: 32 });
  await engine.write({ x: 18, y: 3 }, BLINKER);
  const hash = await engine.hash();
  expect((await runWatched(engine, 128)).hasComeRound).toBe(true);
  await engine.step(128 - engine.generation);
  expect(await engine.hash()).toBe(hash);
});

test("a gun's stream comes round", async () => {
  const engine = await boardOf(classicNamed('Gosper glider gun').cells, { width: 64, height: 48 });
  const detector = await runWatched(engine, 1000);
  const heights = [0, detector.lastExact].map((generation) => detector.boxNear(generation).height);
  expect([detector.hasComeRound, heights, engine.generation]).toEqual([true, [9, 47], detector.lastExact + 1]);
});

test.each(['Glider', 'Lightweight spaceship', 'Pulsar'])(
  'a lone %s never comes round, and is soon no longer looked at',
  async (name) => {
    const engine = await boardOf(classicNamed(name).cells, { width: 20, height: 20 });
    const detector = await runWatched(engine, 400);
    expect([detector.hasComeRound, detector.planBatch(400)]).toEqual([false, Infinity]);
  },
);

test('the board is not read before light could have closed the gap', async () => {
  const engine = await boardOf(GLIDER, { width: 103, height: 120 });
  const detector = await WakeDetector.start(engine);
  const read = vi.spyOn(engine, 'read');
  await engine.step(49);
  await detector.afterBatch(engine);
  expect([detector.planBatch(49), read.mock.calls.length]).toEqual([1, 0]);
});

test('a batch that overruns its plan counts as having come round', async () => {
  const engine = await boardOf(GLIDER, { width: 13, height: 13 });
  const detector = await WakeDetector.start(engine);
  await engine.step(6);
  expect([await detector.afterBatch(engine), detector.lastExact]).toEqual([true, 5]);
});

test('where empty space comes alive, the pattern is taken to spread at the speed of light', async () => {
  const engine = await boardOf(BLINKER, { width: 23, height: 23, rule: lifeLikeRule([0, 3], [2, 3]) });
  expect(await runWatched(engine, 100)).toMatchObject({ hasComeRound: true, lastExact: 10 });
});

test('the warning names the torus and the last exact generation', () => {
  expect(describeWake({ width: 4128, height: 96 }, 8200)).toMatch(/4,128×96 torus, so after generation 8,200 /);
});

test('a spaceship is known never to come round once it is back in shape, and is still found', async () => {
  const engine = await engineWith(createReferenceEngine, { width: 61, height: 59 }, GLIDER);
  const detector = await WakeDetector.start(engine);
  for (let looks = 0; looks < 6 && Number.isFinite(detector.lastExact); looks++) {
    await engine.step(detector.planBatch(engine.generation));
    await detector.afterBatch(engine);
  }
  expect(detector.lastExact).toBe(Number.POSITIVE_INFINITY);
  const { x } = detector.boxNear(10 ** 9);
  // The box is that of the look before, which is at most 28 generations or 7 cells earlier.
  expect((((10 ** 9 / 4 - x) % 61) + 61) % 61).toBeLessThanOrEqual(7);
});
