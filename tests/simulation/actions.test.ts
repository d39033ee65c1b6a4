import { describe, expect, test, vi } from 'vitest';
import { Bitmap } from '../../src/core/bitmap.ts';
import { DeviceError, InputError } from '../../src/core/errors.ts';
import { lifeLikeRule } from '../../src/core/rule.ts';
import { GLIDER } from '../support/boards.ts';
import { aborted, rowsOf, SOUP, soupRows, soupSimulation, watchedEngines } from '../support/watched-engines.ts';

const SIZE = { width: 12, height: 9 };
const glider = { x: 1, y: 1, cells: GLIDER };

async function* brokenFile() {
  yield glider;
  throw new InputError('The file is cut short.');
}

async function* endlessFile({ signal }) {
  yield glider;
  await aborted(signal);
}

describe('the old board stays', () => {
  async function expectUntouched(act) {
    const engines = watchedEngines();
    const simulation = await soupSimulation(engines.create);
    await simulation.step(2);
    await act(simulation);
    expect(simulation.state).toMatchObject({ generation: 2, recipe: SOUP, task: null, history: { undoLabel: null } });
    expect(await rowsOf(simulation)).toEqual(await soupRows(2));
    expect(engines.live.size).toBe(1);
  }

  test.each([
    ['a load', { kind: 'create', size: SIZE, patches: brokenFile }, InputError],
    ['a placed file', { kind: 'stamp', mode: 'or', patches: brokenFile }, InputError],
    ['a resize', { kind: 'resize', size: { width: 2 ** 21, height: 1 } }, DeviceError],
    ['a randomize', { kind: 'randomize', soup: { density: 2, seed: 1 } }, InputError],
    ['a paste', { kind: 'stamp', mode: 'or', patches: [glider, { ...glider, cells: new Bitmap(13, 1) }] }, InputError],
  ])('when %s fails', (_name, action, kind) =>
    expectUntouched((simulation) => expect(simulation.apply(action)).rejects.toThrow(kind)),
  );

  test.each([
    ['a load', { kind: 'create', size: SIZE, patches: endlessFile }],
    ['a placed file', { kind: 'stamp', mode: 'or', patches: endlessFile }],
  ])('when %s is cancelled, and a clear that waits behind it', (_name, action) =>
    expectUntouched(async (simulation) => {
      const outcomes = Promise.allSettled([
        simulation.apply(action, { label: 'Load' }),
        simulation.apply({ kind: 'clear' }),
      ]);
      await vi.waitUntil(() => simulation.state.task?.label === 'Load');
      expect(simulation.cancel()).toBe(true);
      expect((await outcomes).map((outcome) => outcome.reason?.name)).toEqual(['AbortError', 'AbortError']);
      expect(simulation.cancel()).toBe(false);
    }),
  );
});

test('cancelling does not wait for a new board to be allocated, which is freed once it is', async () => {
  const engines = watchedEngines();
  let allocation = Promise.resolve();
  const create = (setup) => engines.create(setup).then((engine) => allocation.then(() => engine));
  const simulation = await soupSimulation(create);
  let finish = null;
  allocation = new Promise((resolve) => {
    finish = resolve;
  });
  const clearing = simulation.apply({ kind: 'clear' });
  await vi.waitUntil(() => engines.live.size === 2, { interval: 1 });
  simulation.cancel();
  await expect(clearing).rejects.toMatchObject({ name: 'AbortError' });
  finish();
  await expect.poll(() => [...engines.live]).toEqual([simulation.state.engine]);
});

test('a resize says beforehand how many cells it would drop', async () => {
  const simulation = await soupSimulation(watchedEngines().create, { width: 40, height: 300 });
  const { population } = simulation.state;
  const size = { width: 33, height: 260 };
  const dropped = await simulation.countDropped(size);
  await simulation.apply({ kind: 'resize', size });
  expect(dropped).toBeGreaterThan(0);
  expect(simulation.state.population).toBe(population - dropped);
  expect(await simulation.countDropped({ width: 33, height: 500 })).toBe(0);
});

test('a board is a recipe until it is edited, and again when that is undone', async () => {
  const simulation = await soupSimulation(watchedEngines().create);
  await simulation.apply({ kind: 'rule', rule: lifeLikeRule([3, 6], [2, 3]) });
  await simulation.step(3);
  expect(simulation.state.recipe).toEqual(SOUP);
  await simulation.apply({ kind: 'rule', rule: lifeLikeRule([2], []) });
  expect(simulation.state.recipe).toBeNull();
  await simulation.undo();
  expect(simulation.state.recipe).toEqual(SOUP);
});

test('a description comes and goes with its board', async () => {
  const simulation = await soupSimulation(watchedEngines().create);
  const description = { name: 'Glider', comments: [] };
  await simulation.apply({ kind: 'create', size: SIZE, description, patches: [glider] });
  await simulation.apply({ kind: 'stamp', mode: 'xor', patches: [glider] });
  await simulation.apply({ kind: 'clear' });
  expect(simulation.state.description).toBeNull();
  await simulation.undo();
  expect(simulation.state.description).toEqual(description);
});

test('subscribers hear of a new engine while the old one is still alive', async () => {
  const engines = watchedEngines();
  const simulation = await soupSimulation(engines.create);
  const wasAlive = [];
  simulation.subscribe((state, previous) => {
    if (state.engine !== previous.engine) wasAlive.push(engines.live.has(previous.engine));
  });
  await simulation.apply({ kind: 'resize', size: { width: 5, height: 5 } });
  await simulation.undo();
  await simulation.redo();
  expect([wasAlive, engines.live.size]).toEqual([[true, true, true], 1]);
});
