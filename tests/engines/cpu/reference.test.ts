import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cpuEngines } from '../../../src/engines/cpu/engine.ts';
import { createReferenceEngine } from '../../../src/engines/reference/engine.ts';
import { expectSameBoards, expectSameCells, GLIDER } from '../../support/boards.ts';
import { moves, play, rules, whole, widths } from '../../support/moves.ts';

test.each([
  [1, 50],
  [3, 15],
])('on %i threads, any work on any size and rule gives what the reference gives', async (threads, numRuns) => {
  const tunings = fc.record({ tallestSlab: fc.constantFrom(3, 20, 256), longestPass: fc.constantFrom(1, 5, 16) });
  const setups = fc.record({ width: widths, height: whole(1, 110), rule: rules });
  const work = fc.array(moves, { minLength: 3, maxLength: 6 });
  const property = fc.asyncProperty(setups, tunings, work, async (setup, tuning, played) => {
    const engine = await cpuEngines({ threads }, { ...tuning, leastCellsPerThread: 1, leastGapMs: 0 })(setup);
    const reference = await createReferenceEngine(setup);
    const soup = { kind: 'randomize', place: { x: 0, y: -9, width: 100, height: 60 }, soup: { density: 0.4, seed: 1 } };
    for (const move of [{ ...played[0], ...soup }, ...played]) {
      expect(await play(engine, move)).toEqual(await play(reference, move));
    }
    await expectSameBoards(engine, reference);
    engine.dispose();
  });
  await fc.assert(property, { seed: threads, numRuns });
});

test('a glider wakes each empty slab and thread that it comes to', async () => {
  const engine = await cpuEngines(
    { threads: 2 },
    { leastCellsPerThread: 1, tallestSlab: 16 },
  )({ width: 96, height: 96 });
  await engine.write({ x: 5, y: 5 }, GLIDER);
  await engine.step(4 * 96);
  expectSameCells(await engine.read({ x: 5, y: 5, width: 3, height: 3 }), GLIDER);
  expect([engine.seams.length, await engine.population()]).toEqual([2, 5]);
  engine.dispose();
});
