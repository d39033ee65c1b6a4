import type { Size } from '../core/geometry.ts';
import { stageOf, type TaskOptions } from '../core/task.ts';
import type { GpuDevice } from '../engines/gpu/device.ts';
import type { Contender } from './contender.ts';
import { cpuContenders } from './cpu-contenders.ts';
import { gpuContenders } from './gpu-contenders.ts';
import { timeHistory } from './history.ts';
import { DEFAULT_BENCHMARK_SIZE, measure, ROUNDS, timeMs } from './method.ts';
import type { BenchmarkReport, Measurement } from './report.ts';
import { timeSettling } from './settling.ts';

interface BenchmarkOptions extends TaskOptions {
  readonly size?: Size;
}

/** A timed run is about this long, so that the wait for its last fence hardly counts. */
const RUN_MS = 500;
/** A run is a multiple of this many generations, so that every pass advances as many as a pass can. */
const LEAST_GENERATIONS = 4;
/** A run is no longer than this, or the soup would settle and skipping would flatter a fast GPU. */
const MOST_GENERATIONS = 2048;

export async function runBenchmark(device: GpuDevice, options: BenchmarkOptions = {}): Promise<BenchmarkReport> {
  const { size = DEFAULT_BENCHMARK_SIZE, signal } = options;
  device.checkFits(size);
  // The race then falls in a warm-up, and the shader is timed as a long run would have it.
  device.timedCircuit.hurry();
  const contenders = [...gpuContenders(device, size, { signal }), ...cpuContenders(size, { signal })];
  const measurements = [
    ...(await timeContenders(contenders, stageOf(options, 0, 0.8))),
    ...(await timeSettling(device.createEngine, size, stageOf(options, 0.8, 0.95))),
  ];
  const history = await timeHistory(device.createEngine, size, signal);
  return { renderer: device.renderer, circuit: device.timedCircuit.circuit, measurements, history };
}

/** The rows that need no GPU. */
export async function runCpuBenchmark(options: BenchmarkOptions = {}): Promise<BenchmarkReport> {
  const { size = DEFAULT_BENCHMARK_SIZE, signal } = options;
  const measurements = await timeContenders(cpuContenders(size, { signal }), options);
  return { renderer: null, circuit: null, measurements, history: null };
}

/**
 * Times every contender from a fresh soup, until its device has finished. They take turns, round after round, so that
 * a slow spell of the machine falls on all alike.
 */
async function timeContenders(contenders: readonly Contender[], task: TaskOptions): Promise<Measurement[]> {
  const { signal, onProgress } = task;
  const entries = contenders.map((contender) => ({
    contender,
    generations: 0,
    times: [] as number[],
  }));

  for (let round = 0; round <= ROUNDS; round++) {
    for (const [index, entry] of entries.entries()) {
      onProgress?.((round + index / entries.length) / (ROUNDS + 1));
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

  return entries.map(({ contender, generations, times }) => measure(contender, generations, times));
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
