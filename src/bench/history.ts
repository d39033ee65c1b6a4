import type { EngineFactory } from '../core/engine.ts';
import { type Size, sum } from '../core/geometry.ts';
import type { GpuEngine } from '../engines/gpu/engine.ts';
import { Simulation } from '../simulation/simulation.ts';
import { timeGoThere } from './go-there.ts';
import { BENCHMARK_SOUP, timeMs } from './method.ts';
import type { HistoryTimings } from './report.ts';

const RUN_MS = 2000;
const RUNS = 3;
const STEPS_BACK = 20;

/**
 * Runs a soup at full speed as the page does, without the view, then pauses and steps back.
 * Two runs differ by more than history costs, so its share is taken within one.
 */
export async function timeHistory(
  createEngine: EngineFactory<GpuEngine>,
  size: Size,
  signal?: AbortSignal,
): Promise<HistoryTimings> {
  const clock = new HistoryClock();
  const simulation = await Simulation.create(clock.watch(createEngine), size);
  const timed = (work: () => Promise<void>): Promise<number> => {
    signal?.throwIfAborted();
    return timeMs(work);
  };
  const run = async (): Promise<void> => {
    simulation.run();
    await sleep(RUN_MS, signal);
    simulation.pause();
    await simulation.idle();
  };

  try {
    await simulation.apply({ kind: 'randomize', soup: BENCHMARK_SOUP });
    await simulation.step(5);
    let runMs = 0;
    let historyMs = 0;
    const firstBacks: number[] = [];
    const laterBacks: number[] = [];
    for (let round = 0; round < RUNS; round++) {
      clock.take();
      runMs += await timed(run);
      historyMs += clock.take();
      firstBacks.push(await timed(() => simulation.back()));
      for (let count = 0; count < STEPS_BACK; count++) laterBacks.push(await timed(() => simulation.back()));
    }
    const generations = Math.ceil(simulation.state.generation / RUNS);
    const goThereOverStepping = await timeGoThere(createEngine, size, generations, signal);
    return {
      goThereOverStepping,
      shareOfRun: historyMs / runMs,
      firstStepBackMs: mean(firstBacks),
      laterStepBackMs: mean(laterBacks),
    };
  } finally {
    simulation.dispose();
  }
}

/** In a run only history makes, reads or copies engines, so the time from any of those to the next step is history's. */
class HistoryClock {
  #since: number | null = null;
  #totalMs = 0;

  watch(createEngine: EngineFactory<GpuEngine>): EngineFactory<GpuEngine> {
    const start = (): void => {
      this.#since ??= performance.now();
    };
    return after(start, async (setup) => {
      const engine = await createEngine(setup);
      return Object.assign(engine, {
        read: after(start, engine.read.bind(engine)),
        bands: after(start, engine.bands.bind(engine)),
        copyFrom: after(start, engine.copyFrom.bind(engine)),
        step: after(() => this.#stop(), engine.step.bind(engine)),
      });
    });
  }

  /** The time since the last call. */
  take(): number {
    this.#stop();
    const ms = this.#totalMs;
    this.#totalMs = 0;
    return ms;
  }

  #stop(): void {
    if (this.#since !== null) this.#totalMs += performance.now() - this.#since;
    this.#since = null;
  }
}

function after<Inputs extends unknown[], Result>(
  first: () => void,
  call: (...inputs: Inputs) => Result,
): (...inputs: Inputs) => Result {
  return (...inputs) => {
    first();
    return call(...inputs);
  };
}

/** Ends early if the signal aborts. */
function sleep(ms: number, signal: AbortSignal | undefined): Promise<unknown> {
  return new Promise((resolve) => {
    setTimeout(resolve, ms);
    signal?.addEventListener('abort', resolve, { once: true });
  });
}

function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}
