import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { Bitmap } from '../../../src/core/bitmap.ts';
import { DeviceError } from '../../../src/core/errors.ts';
import { lifeLikeRule } from '../../../src/core/rule.ts';
import { cpuEngines } from '../../../src/engines/cpu/engine.ts';
import { localHashLifeEngines } from '../../../src/engines/hashlife/engine.ts';
import { Nodes } from '../../../src/engines/hashlife/nodes.ts';
import { createReferenceEngine } from '../../../src/engines/reference/engine.ts';
import { engineWith, expectSameBoards, expectSameCells, GLIDER, randomCells } from '../../support/boards.ts';
import { GOSPER_GUN } from '../../support/engine-contract.ts';
import { moves, play, rules, whole, widths } from '../../support/moves.ts';

const createEngine = localHashLifeEngines();

/** Room for a few copies of a board that has no repetition at all. */
const tightBudget = ({ width, height }) => 400 * (Math.ceil(width / 16) + 3) * (Math.ceil(height / 16) + 3) + 4096;

test.each([
  ['ample memory', () => undefined, 0],
  ['so little memory that it collects constantly', tightBudget, 200],
])('with %s, any work on any size and rule gives what the reference gives', async (_, budgetFor, leastCollections) => {
  const collect = vi.spyOn(Nodes.prototype, 'collect');
  const setups = fc.record({ width: widths, height: whole(1, 90), rule: rules });
  const work = fc.array(moves, { minLength: 3, maxLength: 6 });
  const property = fc.asyncProperty(setups, work, async (setup, played) => {
    const engine = await localHashLifeEngines({ memoryLimit: budgetFor(setup) })(setup);
    const reference = await createReferenceEngine(setup);
    const soup = { kind: 'randomize', place: { x: 0, y: -9, width: 100, height: 60 }, soup: { density: 0.4, seed: 1 } };
    for (const move of [{ ...played[0], ...soup }, ...played]) {
      expect(await play(engine, move)).toEqual(await play(reference, move));
    }
    await expectSameBoards(engine, reference);
  });
  await fc.assert(property, { seed: leastCollections, numRuns: 40 });
  expect(collect.mock.calls.length).toBeGreaterThanOrEqual(leastCollections);
  collect.mockRestore();
});

// The reference would take minutes over these, so the CPU engine, which is held against it, stands in.
test.each([
  ['ample', () => undefined],
  ['little', tightBudget],
])('long leaps, the wrap and skipped cycles are exact with %s memory', async (memory, budgetFor) => {
  const sides = fc.oneof(fc.constantFrom(64, 127, 128, 256, 257), whole(5, 420));
  const setups = fc.record({ width: sides, height: sides, rule: rules });
  const seeds = fc.record({ x: whole(-30, 400), y: whole(-30, 400), seed: fc.nat() });
  const legs = fc.array(fc.oneof(whole(0, 700), fc.constantFrom(255, 256, 1023)), { minLength: 2, maxLength: 3 });
  const property = fc.asyncProperty(setups, seeds, legs, async (setup, { seed, ...at }, lengths) => {
    const cells = randomCells(Math.min(setup.width, 24), Math.min(setup.height, 24), seed);
    const engine = await engineWith(localHashLifeEngines({ memoryLimit: budgetFor(setup) }), setup, cells, at);
    const plain = await engineWith(cpuEngines({ threads: 1 }), setup, cells, at);
    for (const length of lengths) {
      await Promise.all([engine.step(length), plain.step(length)]);
      await expectSameBoards(engine, plain);
    }
  });
  await fc.assert(property, { seed: memory.length, numRuns: memory === 'ample' ? 30 : 10 });
});

test('a gun that is hit by its own gliders ends as it does generation by generation', async () => {
  const setup = { width: 331, height: 290 };
  const [engine, plain] = await Promise.all(
    [createEngine, cpuEngines()].map((create) => engineWith(create, setup, GOSPER_GUN, { x: 320, y: 285 })),
  );
  await Promise.all([engine.step(100_003), plain.step(100_003)]);
  await expectSameBoards(engine, plain);
});

test.each([
  [4096, 4096, 10 ** 12],
  [4099, 4093, 10 ** 12],
  [2 ** 20 - 1, 2 ** 20, 2 ** 53 - 4],
  [7, 5, 4 * 123_456_789],
])('a glider on %i×%i is where it must be at generation %i', async (width, height, generation) => {
  const engine = await engineWith(createEngine, { width, height }, GLIDER);
  await engine.step(generation);
  const place = { x: (generation / 4) % width, y: (generation / 4) % height, width: 3, height: 3 };
  expectSameCells(await engine.read(place), GLIDER);
  expect([engine.generation, await engine.population()]).toEqual([generation, 5]);
});

test('an edit or a new rule ends a cycle that was known', async () => {
  const engine = await engineWith(createEngine, { width: 90, height: 70 }, GLIDER);
  await engine.step(4 * 630 * 10 ** 6);
  await engine.write({ x: 40, y: 10 }, Bitmap.fromRows(['OO', 'OO']));
  await engine.step(40);
  expect((await engine.read({ x: 40, y: 10, width: 2, height: 2 })).population()).toBe(4);
  await engine.setRule(lifeLikeRule([], []));
  await engine.step(10 ** 9);
  expect(await engine.population()).toBe(0);
});

test('a rule with B0 flashes or fills the largest board', async () => {
  const engine = await createEngine({ width: 2 ** 20, height: 2 ** 20 - 3, rule: lifeLikeRule([0], []) });
  await engine.step(10 ** 9 + 1);
  expect(await engine.population()).toBe(2 ** 20 * (2 ** 20 - 3));
  await engine.step(10 ** 9 + 1);
  expect(await engine.population()).toBe(0);
  await engine.setRule(lifeLikeRule([0], [8]));
  await engine.step(10 ** 9);
  expect(await engine.population()).toBe(2 ** 20 * (2 ** 20 - 3));
});

test('a board that outgrows the budget is refused by name, and stays whole', async () => {
  const setup = { width: 900, height: 900, rule: lifeLikeRule([2], []) };
  const cells = randomCells(9, 9, 1);
  const engine = await engineWith(localHashLifeEngines({ memoryLimit: 2 ** 16 }), setup, cells);
  const refusal = await engine.step(2000).catch((error) => error);
  expect(refusal).toBeInstanceOf(DeviceError);
  expect(refusal.message).toMatch(/64 KiB/);
  const plain = await engineWith(cpuEngines({ threads: 1 }), setup, cells);
  await plain.step(engine.generation);
  expect(engine.generation).toBeGreaterThan(50);
  await expectSameBoards(engine, plain);
});
