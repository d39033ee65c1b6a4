import { afterEach, expect, test, vi } from 'vitest';
import { describeVerdict, stoppingPoint } from '../../../../src/analysis/settling/verdict.ts';
import { SettlingWatch } from '../../../../src/app/features/settling/watch.ts';
import { Bitmap } from '../../../../src/core/bitmap.ts';
import { classicNamed } from '../../../../src/core/classics/catalogue.ts';
import type { Engine } from '../../../../src/core/engine.ts';
import { Observable } from '../../../../src/core/observable.ts';
import { lifeLikeRule } from '../../../../src/core/rule.ts';
import { DEFAULT_DENSITY } from '../../../../src/core/soup.ts';
import { createReferenceEngine } from '../../../../src/engines/reference/engine.ts';
import { Simulation } from '../../../../src/simulation/simulation.ts';
import { trueVerdict } from '../../../support/grids.ts';
import { untilPaused } from '../../../support/simulation-model.ts';

let simulation: Simulation<Engine>;
afterEach(() => simulation.dispose());

async function watching(board, { chosen = 'tell', mostCellsToCopy = 1e6 } = {}) {
  simulation = await Simulation.create(createReferenceEngine, board.size);
  await simulation.apply({ kind: 'create', ...board });
  simulation.setSpeed(Number.POSITIVE_INFINITY);
  const onStop = vi.fn();
  const mode = new Observable(chosen);
  return { watch: new SettlingWatch(simulation, { mode, onStop, mostCellsToCopy }), mode, onStop };
}

const classic = (name, width, height) => ({
  size: { width, height },
  patches: [{ x: 3, y: 3, cells: classicNamed(name).cells }],
});

async function runToVerdict(watch) {
  const verdict = new Promise((resolve) => watch.verdict.onChange((found) => found && resolve(found)));
  simulation.run();
  return verdict;
}

async function stepSingly(generations) {
  for (let done = 0; done < generations; done++) await simulation.step();
}

test.each([1, 2, 3, 4, 5, 6, 7, 8])('at full speed, soup %i stops exactly where it settles', async (seed) => {
  const board = { size: { width: 9 + seed, height: 13 }, soup: { density: 0.4, seed } };
  const { watch, onStop } = await watching(board, { chosen: 'stop' });
  const truth = await trueVerdict(simulation.state.engine);

  await runToVerdict(watch);
  await vi.waitFor(() => expect(onStop).toHaveBeenCalledOnce());
  await watch.rewind(stoppingPoint);

  const { kind, period, latest: onset } = truth;
  expect(watch.verdict.value).toEqual(truth);
  expect(simulation.state).toMatchObject({ isRunning: false, generation: kind === 'died' ? onset : onset + period });
});

test("finds a glider's lap at full speed, and lets the run go on", async () => {
  const { watch, onStop } = await watching(classic('Glider', 7, 9));
  expect(await runToVerdict(watch)).toMatchObject({ kind: 'repeating', period: 4 * 7 * 9 });
  expect(simulation.state.isRunning).toBe(true);
  expect(onStop).not.toHaveBeenCalled();
});

test('single steps give the exact generation at once', async () => {
  const { watch } = await watching(classic('Diehard', 20, 20));
  await stepSingly(129);
  expect(watch.verdict.value).toBeNull();
  await stepSingly(1);
  expect(describeVerdict(watch.verdict.value)).toBe('The board died out at generation 130.');
});

test.each([
  [
    'an edit',
    () =>
      simulation.apply({ kind: 'stamp', patches: [{ x: 9, y: 9, cells: Bitmap.fromRows(['OO', 'OO']) }], mode: 'or' }),
  ],
  ['a change of rule', () => simulation.apply({ kind: 'rule', rule: lifeLikeRule([3, 6], [2, 3]) })],
])('starts afresh after %s, and claims no more than it has seen', async (_, change) => {
  const { watch } = await watching(classic('Blinker', 14, 14));
  await stepSingly(6);
  expect(watch.verdict.value).toMatchObject({ period: 2 });
  await change();
  await stepSingly(1);
  expect(watch.verdict.value).toBeNull();
  await stepSingly(2);
  await watch.rewind(stoppingPoint);
  expect(describeVerdict(watch.verdict.value)).toBe('The board began to repeat by generation 6, with period 2.');
});

const FREEZES_AT_115 = { size: { width: 20, height: 20 }, soup: { density: DEFAULT_DENSITY, seed: 7 } };

function runAtOnce(generations) {
  simulation.run(generations);
  return untilPaused(simulation);
}

test.each([
  ['a run of a set length', () => runAtOnce(600)],
  ['one long batch', () => simulation.step(200)],
  ['a jump', () => simulation.goTo(200)],
  [
    'a pause before the next hash',
    () => {
      simulation.observe({ beforeBatch: ({ engine }) => (engine.generation > 115 ? simulation.pause() : undefined) });
      return runAtOnce(0);
    },
  ],
  [
    'a run that was not watched',
    async (mode) => {
      mode.value = 'ignore';
      await runAtOnce(200);
      mode.value = 'tell';
    },
  ],
  [
    'a change of mode',
    async (mode) => {
      await runAtOnce(200);
      mode.value = 'stop';
    },
  ],
  [
    'a reload',
    async () => {
      await simulation.goTo(200);
      await simulation.restore(simulation.record(), 'Restore');
    },
  ],
])('after %s the verdict comes, and leads to the exact generation', async (_, getThere) => {
  const { watch, mode, onStop } = await watching(FREEZES_AT_115);
  await getThere(mode);
  await simulation.idle();
  expect(watch.verdict.value?.kind).toBe('frozen');
  await watch.rewind(({ latest }) => latest);
  expect(describeVerdict(watch.verdict.value)).toContain('froze at generation 115');
  expect([simulation.state.generation, onStop.mock.calls]).toEqual([115, []]);
});

test('a verdict goes and comes back with the board that it is about', async () => {
  const { watch } = await watching(FREEZES_AT_115);
  const kindAfter = async (move) => {
    await move;
    await simulation.idle();
    return watch.verdict.value?.kind;
  };
  expect(await kindAfter(simulation.goTo(130))).toBe('frozen');
  expect(await kindAfter(simulation.goTo(114))).toBeUndefined();
  expect(await kindAfter(simulation.goTo(115))).toBe('frozen');
  expect(await kindAfter(simulation.apply({ kind: 'clear' }))).toBeUndefined();
  expect(await kindAfter(simulation.undo())).toBe('frozen');
});

test('a run that ends on a settled board is stopped there too, once', async () => {
  const { onStop } = await watching(FREEZES_AT_115, { chosen: 'stop' });
  await runAtOnce(117);
  expect(onStop).toHaveBeenCalledOnce();
  await runAtOnce(50);
  expect([simulation.state.generation > 160, onStop.mock.calls.length]).toEqual([true, 1]);
});

test('single steps, and steps back from a board that had not settled, make no copy to look ahead', async () => {
  await watching(FREEZES_AT_115);
  await runAtOnce(40);
  const copies = vi.spyOn(simulation, 'createEngine', 'get');
  for (const move of ['step', 'step', 'back', 'back']) {
    await simulation[move]();
    await simulation.idle();
  }
  expect(copies).not.toHaveBeenCalled();
});

test('an edit during the search for the onset leaves the user where they are', async () => {
  const { watch } = await watching(classic('Diehard', 20, 20));
  await simulation.step(200);
  const boardAt = simulation.boardAt.bind(simulation);
  const probes = vi.spyOn(simulation, 'boardAt').mockImplementationOnce(async (...given) => {
    const board = await boardAt(...given);
    await simulation.apply({ kind: 'stamp', patches: [{ x: 9, y: 9, cells: Bitmap.fromRows(['O']) }], mode: 'or' });
    return board;
  });
  await expect(watch.rewind(stoppingPoint)).rejects.toMatchObject({ name: 'AbortError' });
  expect([probes.mock.calls.length, simulation.state.generation, watch.verdict.value]).toEqual([1, 200, null]);
});

test('an empty board under B0 has not died', async () => {
  const { watch } = await watching({ size: { width: 5, height: 5 }, rule: lifeLikeRule([0], []), patches: [] });
  expect(await runToVerdict(watch)).toMatchObject({ kind: 'repeating', period: 2 });
});

test('a large board is copied only on request', async () => {
  const { watch } = await watching(classic('Pulsar', 20, 20), { mostCellsToCopy: 399 });
  expect((await runToVerdict(watch)).kind).toBe('suspected');
  await watch.confirm();
  expect(watch.verdict.value).toMatchObject({ kind: 'repeating', period: 3 });
});
