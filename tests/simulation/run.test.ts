import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Bitmap } from '../../src/core/bitmap.ts';
import { DeviceError, InputError } from '../../src/core/errors.ts';
import { TimeShare } from '../../src/core/time-share.ts';
import { BatchSizer, Metronome, perBoardSize } from '../../src/simulation/timing.ts';
import { untilPaused } from '../support/simulation-model.ts';
import { rowsOf, soupRows, soupSimulation, watchedEngines } from '../support/watched-engines.ts';

const toggle = (x, y) => ({ kind: 'stamp', patches: [{ x, y, cells: Bitmap.fromRows(['O']) }], mode: 'xor' });

describe('a run', () => {
  test('goes exactly as far as asked, as often as asked, and each published population is its generation’s', async () => {
    const simulation = await soupSimulation(watchedEngines({ generationMs: 20 }).create);
    const seen = [];
    simulation.subscribe((state) => seen.push(state));
    for (const total of [37, 37, 1]) {
      simulation.run(total);
      await untilPaused(simulation);
    }
    expect(await rowsOf(simulation)).toEqual(await soupRows(75));
    expect([...new Set(seen.filter((state) => !state.isRunning).map((state) => state.generation))]).toEqual([
      37, 74, 75,
    ]);
    for (const { generation, population } of seen) {
      expect(population).toBe(Bitmap.fromRows(await soupRows(generation)).population());
    }
  });

  test('is interrupted by an edit, and still runs its full length', async () => {
    const engines = watchedEngines();
    const simulation = await soupSimulation(engines.create);
    engines.isStalling = true;
    simulation.run(10);
    await vi.waitUntil(() => simulation.state.engine.generation === 1, { interval: 1 });
    const edits = [simulation.apply(toggle(0, 0)), simulation.apply(toggle(0, 0))];
    engines.isStalling = false;
    await Promise.all(edits);
    await untilPaused(simulation);
    expect([simulation.state.generation, await rowsOf(simulation)]).toEqual([10, await soupRows(10)]);
  });

  test('stands still while suspended, takes edits meanwhile, and then runs its full length', async () => {
    const simulation = await soupSimulation(watchedEngines().create);
    simulation.run(10);
    const resume = simulation.suspend();
    await Promise.all([simulation.apply(toggle(0, 0)), simulation.apply(toggle(0, 0))]);
    await simulation.idle();
    expect(simulation.state).toMatchObject({ generation: 0, isRunning: true });
    resume();
    await untilPaused(simulation);
    expect(await rowsOf(simulation)).toEqual(await soupRows(10));
  });

  test('pauses in the middle of a batch, and then asks nothing more of the engine', async () => {
    const engines = watchedEngines();
    const simulation = await soupSimulation(engines.create);
    engines.isStalling = true;
    simulation.toggle();
    await vi.waitUntil(() => simulation.state.engine.generation === 1, { interval: 1 });
    simulation.toggle();
    await untilPaused(simulation);
    expect(simulation.state).toMatchObject({ generation: 1, isRunning: false, generationsPerSecond: 0 });
    expect(engines.steps).toHaveLength(1);
  });

  test.each([
    ['load', { kind: 'create', size: { width: 5, height: 4 }, generation: 70 }, { width: 5, generation: 70 }],
    ['resize', { kind: 'resize', size: { width: 20, height: 9 } }, { width: 20, generation: 1 }],
  ])('never overwrites a %s with a late result', async (_name, action, expected) => {
    const engines = watchedEngines();
    const simulation = await soupSimulation(engines.create);
    const { engine } = simulation.state;
    const step = engine.step;
    let finishLate = null;
    engine.step = (generations) => new Promise((resolve) => (finishLate = resolve)).then(() => step(generations));
    simulation.run();
    await vi.waitUntil(() => finishLate, { interval: 1 });
    const applied = simulation.apply(action);
    simulation.pause();
    finishLate();
    await applied;
    await simulation.idle();
    expect(simulation.state).toMatchObject(expected);
    expect([...engines.live]).toEqual([simulation.state.engine]);
  });

  test('at a slow speed shows every generation, each at its time', async () => {
    const engines = watchedEngines();
    const simulation = await soupSimulation(engines.create);
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    onTestFinished(() => void vi.useRealTimers());
    simulation.setSpeed(2);
    simulation.run(3);
    const shown = [];
    for (let quarter = 0; quarter < 6; quarter++) {
      await simulation.idle();
      shown.push(simulation.state.generation);
      engines.now += 250;
      await vi.advanceTimersByTimeAsync(250);
    }
    expect(shown).toEqual([1, 1, 2, 2, 3, 3]);
    expect(vi.getTimerCount()).toBe(0);
  });

  test('at full speed goes in whole passes, and counts only a few times a second', async () => {
    const engines = watchedEngines({ generationMs: 1 });
    const simulation = await soupSimulation(engines.create);
    engines.calls.population = 0;
    simulation.run(1001);
    await untilPaused(simulation);
    expect(engines.steps.slice(1, -1).filter((length) => length % 4 !== 0)).toEqual([]);
    expect(Math.max(...engines.steps)).toBe(28);
    expect(engines.calls).toMatchObject({ population: 5, stepAndCount: 0 });
  });

  test('of a board at rest keeps its batches bounded, and starts small again after an edit', async () => {
    const engines = watchedEngines();
    const simulation = await soupSimulation(engines.create);
    const { engine } = simulation.state;
    engine.step = (generations) =>
      engine.setGeneration(engine.generation + generations, engines.steps.push(generations));
    simulation.run(100_000);
    await untilPaused(simulation);
    expect(Math.max(...engines.steps.splice(0))).toBe(2 ** 14);
    await simulation.apply(toggle(0, 0));
    simulation.run(21);
    await untilPaused(simulation);
    expect(engines.steps).toEqual([1, 4, 16]);
  });

  test('that fails stops and says why', async () => {
    const simulation = await soupSimulation(watchedEngines().create);
    const errors = [];
    simulation.onError((error) => errors.push(error.message));
    simulation.state.engine.step = () => Promise.reject(new DeviceError('No shader.'));
    simulation.run();
    await untilPaused(simulation);
    expect(errors).toEqual(['No shader.']);
  });

  test('refuses bad numbers', async () => {
    const simulation = await soupSimulation(watchedEngines().create);
    for (const count of [-1, 1.5, Number.NaN]) expect(() => simulation.run(count)).toThrow(InputError);
    for (const speed of [0, Number.NaN]) expect(() => simulation.setSpeed(speed)).toThrow(InputError);
    await expect(simulation.goTo(-1)).rejects.toThrow(InputError);
  });
});

test('steps and edits that come faster than they are done keep their order', async () => {
  const { create } = watchedEngines();
  const [hasty, patient] = [await soupSimulation(create), await soupSimulation(create)];
  const calls = Array.from({ length: 30 }, (_, n) => (target) => (n % 3 ? target.step() : target.apply(toggle(n, n))));
  for (const call of calls) await call(patient);
  await Promise.all(calls.map((call) => call(hasty)));
  expect([hasty.state.generation, await rowsOf(hasty)]).toEqual([20, await rowsOf(patient)]);
});

describe('an observer', () => {
  test('can have each batch end in a single generation', async () => {
    const engines = watchedEngines({ generationMs: 1 });
    const simulation = await soupSimulation(engines.create);
    const lastSteps = [];
    simulation.observe({ detail: 'last-step', afterBatch: () => void lastSteps.push(engines.steps.at(-1)) });
    simulation.run(100);
    await untilPaused(simulation);
    expect(new Set(lastSteps)).toEqual(new Set([1]));
    expect(lastSteps.length).toBeLessThan(20);
  });

  test('can have every generation counted, end batches where it likes and stop the run', async () => {
    const simulation = await soupSimulation(watchedEngines().create);
    const counted = [];
    simulation.observe({
      detail: 'every-turnover',
      longestBatch: (generation) => 23 - generation,
      async afterBatch({ engine, turnovers }) {
        counted.push(...turnovers.map((turnover) => turnover.generation));
        expect(await engine.population()).toBe(turnovers.at(-1).population);
        if (engine.generation === 23) simulation.pause();
      },
    });
    await simulation.step();
    simulation.run();
    await untilPaused(simulation);
    expect(counted).toEqual(Array.from({ length: 23 }, (_, index) => index + 1));
    expect(simulation.state.generation).toBe(23);
  });
});

describe('the length of a batch', () => {
  test('falls to single generations where one takes seconds, and grows where drawing is slow', () => {
    const sizeAfter = (generationMs, overheadMs) => {
      const sizer = new BatchSizer();
      for (let batch = 0; batch < 30; batch++) sizer.learn(sizer.size, sizer.size * generationMs, overheadMs);
      return sizer.size;
    };
    expect([sizeAfter(2000, 0), sizeAfter(40, 0), sizeAfter(1, 0), sizeAfter(1, 15)]).toEqual([1, 4, 28, 116]);
  });

  test('makes up for a timer that slept, but not for a device that is too slow', () => {
    const hidden = new Metronome(100, 0);
    expect(hidden.startBatch(60_000)).toBe(6001);

    const slow = new Metronome(100, 0);
    slow.endBatch(slow.startBatch(0), 60_000);
    expect(slow.startBatch(60_000)).toBe(26);
  });
});

test('the cost of counting on one kind of engine does not hold up the figures on another', () => {
  const timeShareFor = perBoardSize(() => new TimeShare());
  const size = { width: 64, height: 64 };
  timeShareFor({ ...size, kind: 'gpu' }).record(2000);
  expect(timeShareFor({ ...size, kind: 'gpu' }).isDue(0.03)).toBe(false);
  expect(timeShareFor({ ...size, kind: 'cpu' }).isDue(0.03)).toBe(true);
});
