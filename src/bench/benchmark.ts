import type { Size } from '../core/geometry.ts';
import type { TaskOptions } from '../core/task.ts';
import type { GpuDevice } from '../engines/gpu/device.ts';
import { type Contender, contenders } from './contenders.ts';
import { timeHistory } from './history.ts';
import { cellUpdatesPerSecond, DEFAULT_BENCHMARK_SIZE, ROUNDS, timeMs } from './method.ts';
import type { BenchmarkReport } from './report.ts';

interface BenchmarkOptions extends TaskOptions {
  readonly size?: Size;
}

/** A timed run is about this long, so that the wait for its last fence hardly counts. */
const RUN_MS = 500;
/** A run is a multiple of this many generations, so that every pass advances as many as a pass can. */
const LEAST_GENERATIONS = 4;
/** A run is no longer than this, or the soup would settle and skipping would flatter a fast GPU. */
const MOST_GENERATIONS = 2048;

/**
 * Times every contender from a fresh soup, until the GPU has finished. They take turns, round after round, so that
 * a slow spell of the machine falls on all alike.
 */
export async function runBenchmark(device: GpuDevice, options: BenchmarkOptions = {}): Promise<BenchmarkReport> {
  const { size = DEFAULT_BENCHMARK_SIZE, signal, onProgress } = options;
  device.checkFits(size);
  const entries = contenders(device, size, { signal }).map((contender) => ({
    contender,
    generations: 0,
    times: [] as number[],
  }));

  for (let round = 0; round <= ROUNDS; round++) {
    for (const [index, entry] of entries.entries()) {
      onProgress?.((round + index / entries.length) / (ROUNDS + 2));
      const runner = await entry.contender.start();
      const time = (generations: number): Promise<number> => timeMs(() => runner.step(generations, { signal }));
      try {
        if (round === 0) entry.generations = await warmUp(entry.contender, time);
        else entry.times.push(await time(entry.generations));
      } finally {
        runner.dispose();
      }
    }
  }

  const measurements = entries.map(({ contender: { id, label, size }, generations, times }) => ({
    id,
    label,
    width: size.width,
    height: size.height,
    generations,
    cellUpdatesPerSecond: cellUpdatesPerSecond(size, generations, times),
  }));
  return { renderer: device.renderer, measurements, history: await timeHistory(device.createEngine, size, signal) };
}

/** Gets the shaders compiled, and finds how many generations fill a run. */
async function warmUp(contender: Contender, time: (generations: number) => Promise<number>): Promise<number> {
  await time(LEAST_GENERATIONS);
  if (contender.generations) return contender.generations;
  for (let generations = LEAST_GENERATIONS; ; generations *= 4) {
    const tookMs = await time(generations);
    if (tookMs < RUN_MS / 8 && generations < MOST_GENERATIONS) continue;
    const passes = Math.ceil((generations * RUN_MS) / tookMs / LEAST_GENERATIONS);
    return Math.min(passes * LEAST_GENERATIONS, MOST_GENERATIONS);
  }
}
