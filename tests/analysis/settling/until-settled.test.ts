import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runUntilSettled } from '../../../src/analysis/settling/until-settled.ts';
import { copyBoard } from '../../../src/core/new-engine.ts';
import { parseRule } from '../../../src/core/rules/parse.ts';
import { openCpu } from '../../../src/engines/cpu/open.ts';
import { engineWith, expectSameBoards, GLIDER, R_PENTOMINO, randomCells } from '../../support/boards.ts';
import { altered } from '../../support/faulty-engines.ts';
import { trueVerdict } from '../../support/grids.ts';

const createEngine = openCpu();

/** Expects the result of a run of `first`, and the board that it leaves. */
async function expectRun(first, generations, settled) {
  const [board, twin] = [await copyBoard(first, createEngine), await copyBoard(first, createEngine)];
  expect(await runUntilSettled(board, { generations, createEngine })).toEqual(settled);
  await twin.step(settled ? settled.generation - first.generation : generations);
  await expectSameBoards(board, twin);
  expect(board.generation).toBe(twin.generation);
}

test('a board has settled exactly if it came round within the cap, in any rule and from any generation', async () => {
  const side = fc.integer({ min: 1, max: 11 });
  const rule = fc.constantFrom('B3/S23', 'B3/S23', 'B36/S23', 'B1357/S1357', 'B0123478/S01234678', 'B03/S23');
  const start = fc.constantFrom(0, 7, 2 ** 40 + 1);
  const property = fc.asyncProperty(
    side,
    side,
    rule,
    start,
    fc.nat(),
    async (width, wanted, name, generation, seed) => {
      // The other rules take far too long to repeat on all but the smallest boards.
      const height = name.endsWith('/S23') && !name.startsWith('B0') ? wanted : Math.min(wanted, 2);
      const setup = { width, height, rule: parseRule(name), generation };
      const first = await engineWith(createEngine, setup, randomCells(width, height, seed));
      const { earliest, period } = await trueVerdict(first);
      await expectRun(first, earliest + period - 1, null);
      await expectRun(first, earliest + period, { generation: generation + earliest, period });
      await expectRun(first, 1e12, { generation: generation + earliest, period });
    },
  );
  await fc.assert(property, { seed: 14, numRuns: 60 });
});

test("a glider's lap is found at once, and not within a cap that is one short of it", async () => {
  const first = await engineWith(createEngine, { width: 31, height: 17 }, GLIDER);
  const period = 4 * 31 * 17;
  await expectRun(first, period - 1, null);
  await expectRun(first, period, { generation: 0, period });
});

test('a long run computes under twice its generations, and leaves no copy behind', async () => {
  const counts = { generations: 0, engines: 0 };
  const counted = altered(createEngine, (engine) => {
    counts.engines++;
    return {
      step(generations, task) {
        counts.generations += generations;
        return engine.step(generations, task);
      },
      dispose: () => engine.dispose(counts.engines--),
    };
  });
  const board = await engineWith(counted, { width: 100, height: 100 }, R_PENTOMINO);
  const { generation } = await runUntilSettled(board, { generations: 1e6, createEngine: counted });
  expect(generation).toBeGreaterThan(1000);
  expect(counts.generations).toBeLessThan(2 * generation);
  expect(counts.engines).toBe(1);
});

test('wherever it is cancelled, it leaves a whole board of the run', async () => {
  const first = await engineWith(createEngine, { width: 12, height: 12 }, randomCells(12, 12, 5));
  for (let calls = 1, isCancelled = true; isCancelled; calls++) {
    const cancel = new AbortController();
    let callsLeft = calls;
    const counting = (call) => (argument) => {
      if (--callsLeft === 0) cancel.abort();
      return call(argument);
    };
    const cancelling = altered(createEngine, (engine) => ({
      hash: counting((task) => engine.hash(task)),
      clear: counting((task) => engine.clear(task)),
    }));
    const [board, twin] = [await copyBoard(first, cancelling), await copyBoard(first, createEngine)];
    const options = { generations: 1e4, createEngine: cancelling, signal: cancel.signal };
    await runUntilSettled(board, options).catch((error) => expect(error.name).toBe('AbortError'));
    await twin.step(board.generation);
    await expectSameBoards(board, twin);
    isCancelled = cancel.signal.aborted;
  }
});
