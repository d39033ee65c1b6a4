import { clamp } from '../../core/geometry.ts';
import type { TaskOptions } from '../../core/task.ts';
import { countCores } from '../../engines/cpu/platform.ts';
import { inThreads, JOBS_AHEAD_PER_THREAD } from '../pool.ts';
import { checkSweep, countSoups, type SoupResult, type SweepOptions } from './plan.ts';
import { runSoups, type SoupJob } from './soups.ts';
import script from './soups.worker.ts?script';

/** A soup takes up to three bytes a cell while it is searched. Past this, fewer soups run at once, on more threads each. */
const MOST_CELLS_AT_ONCE = 2 ** 29;
/** Small soups go to a thread several at a time, but never more than about a second's work, which a stop would lose. */
const JOB = { mostSoups: 16, mostCellUpdates: 2 ** 32 };

/** A result for each soup: the densities in the order given, and within each the seeds from first to last. */
export async function* sweep(options: SweepOptions): AsyncGenerator<SoupResult> {
  checkSweep(options);
  const { width, height, createEngine, threads = countCores(), signal, onProgress } = options;
  const soups = countSoups(options);
  const atOnce = createEngine
    ? 1
    : clamp(Math.floor(MOST_CELLS_AT_ONCE / (width * height)), 1, Math.min(threads, soups));
  const jobs = jobsOf(options, atOnce, Math.floor(threads / atOnce));
  const run = (job: SoupJob, task: TaskOptions): Promise<SoupResult[]> => runSoups(job, task, createEngine);
  let done = 0;
  for await (const results of inThreads({ script, run }, jobs, { threads: atOnce, signal })) {
    for (const result of results) {
      signal?.throwIfAborted();
      onProgress?.(++done / soups);
      yield result;
    }
  }
}

function* jobsOf(options: SweepOptions, soupsAtOnce: number, threads: number): Generator<SoupJob> {
  const { width, height, rule, densities, generations, memoryLimit } = options;
  const { first: firstSeed, last: lastSeed } = options.seeds;
  const shared = {
    setup: { width, height, rule },
    generations,
    takesCensus: !!options.census,
    cpu: { threads, memoryLimit },
  };
  const fitting = Math.min(
    JOB.mostCellUpdates / (width * height * generations),
    countSoups(options) / (soupsAtOnce * JOBS_AHEAD_PER_THREAD),
  );
  // Another engine may be slow, and is not behind a thread anyway.
  const length = options.createEngine ? 1 : clamp(Math.floor(fitting), 1, JOB.mostSoups);
  for (const density of [...densities]) {
    for (let first = firstSeed; first <= lastSeed; first += length) {
      yield { ...shared, density, seeds: { first, last: Math.min(first + length - 1, lastSeed) } };
    }
  }
}
