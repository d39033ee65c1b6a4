import { onTestFinished, vi } from 'vitest';
import { stepAndCount } from '../../src/core/engine.ts';
import { wholeRect } from '../../src/core/geometry.ts';
import { createReferenceEngine } from '../../src/engines/reference/engine.ts';
import { Simulation } from '../../src/simulation/simulation.ts';
import { cellsOf } from './boards.ts';

export const SOUP = { density: 0.4, seed: 3 };

/**
 * CPU engines for a test to watch and steer. Their work moves a clock of their own, which stands in for
 * `performance.now`, so that what the simulation decides by timing is the same on every run.
 */
export function watchedEngines({ generationMs = 0, readMs = 0, copyMs = null } = {}) {
  const engines = {
    live: new Set(),
    /** The length of every call of `step`. */
    steps: [],
    calls: { population: 0, stepAndCount: 0, copyFrom: 0 },
    now: 0,
    readingMs: 0,
    /** While this is set, `step` runs one generation and then waits to be aborted. */
    isStalling: false,
    async create(setup) {
      const engine = await createReferenceEngine(setup);
      const real = Object.fromEntries(
        ['step', 'population', 'read', 'dispose'].map((name) => [name, engine[name].bind(engine)]),
      );
      const counted = (name, call) => (parameter) => {
        engines.calls[name]++;
        return call(parameter);
      };
      engines.live.add(engine);
      engine.dispose = () => real.dispose(engines.live.delete(engine));
      engine.population = counted('population', real.population);
      engine.stepAndCount = counted('stepAndCount', (task) => stepAndCount(real, task));
      engine.step = async (generations = 1, task = {}) => {
        engines.steps.push(generations);
        await real.step(engines.isStalling ? 1 : generations, task);
        engines.now += generations * generationMs;
        if (engines.isStalling) await aborted(task.signal);
      };
      engine.read = (region) => {
        engines.now += readMs;
        engines.readingMs += readMs;
        return real.read(region);
      };
      engine.peek = () => real.read(wholeRect(engine));
      if (copyMs === null) return engine;
      const copyFrom = counted('copyFrom', async (source) => {
        engines.now += copyMs;
        await engine.write({ x: 0, y: 0 }, await source.peek());
        await engine.setRule(source.rule);
        await engine.setGeneration(source.generation);
      });
      return Object.assign(engine, { textureBytes: 2 ** 20, copyFrom });
    },
  };
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => engines.now);
  onTestFinished(() => clock.mockRestore());
  return engines;
}

export function aborted(signal) {
  return new Promise((_, reject) => {
    signal.throwIfAborted();
    signal.addEventListener('abort', () => reject(signal.reason));
  });
}

/** A simulation of `SOUP` with no past, which ends with the test. */
export async function soupSimulation(createEngine, size = { width: 12, height: 9 }) {
  const simulation = await Simulation.create(createEngine, size);
  onTestFinished(() => simulation.dispose());
  await simulation.apply({ kind: 'randomize', soup: SOUP });
  await simulation.forgetPast();
  return simulation;
}

/** The rows of `SOUP` after so many generations. */
export async function soupRows(generation, size = { width: 12, height: 9 }) {
  const engine = await createReferenceEngine(size);
  await engine.randomize(SOUP);
  await engine.step(generation);
  return (await cellsOf(engine)).toRows();
}

export async function rowsOf(simulation) {
  return (await cellsOf(simulation.state.engine)).toRows();
}
