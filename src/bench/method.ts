/** What every contender is given, and how its runs become one figure. */
import type { Size } from '../core/geometry.ts';
import { DEFAULT_DENSITY, type Soup } from '../core/soup.ts';
import type { TaskOptions } from '../core/task.ts';
import type { ContenderId, Measurement } from './report.ts';

export const DEFAULT_BENCHMARK_SIZE: Size = { width: 4096, height: 4096 };
export const BENCHMARK_SOUP: Soup = { density: DEFAULT_DENSITY, seed: 1 };
export const ROUNDS = 5;
/** A browser's clock is this coarse, and a board that has come to rest advances in less. */
const CLOCK_TICK_MS = 0.1;
/** Runs of several seconds get no further round after this long. */
const LONG_ROUNDS_MS = 15_000;

export async function timeMs(work: () => Promise<unknown>, clock = (): number => performance.now()): Promise<number> {
  const start = clock();
  await work();
  return clock() - start;
}

/** Repeats work that may take many seconds: for all the rounds on a fast device, and at least once on any. */
export async function longRounds({ onProgress }: TaskOptions, round: () => Promise<void>): Promise<void> {
  for (let done = 0, spentMs = 0; done < ROUNDS && spentMs < LONG_ROUNDS_MS; done++) {
    onProgress?.(Math.max(done / ROUNDS, spentMs / LONG_ROUNDS_MS));
    spentMs += await timeMs(round);
  }
}

/** From the fastest run: whatever else the machine does can only slow a run down. */
export function measure(
  { id, label, size: { width, height } }: { readonly id: ContenderId; readonly label: string; readonly size: Size },
  generations: number,
  timesMs: readonly number[],
): Measurement {
  const cellUpdatesPerSecond = (width * height * generations * 1000) / Math.max(Math.min(...timesMs), CLOCK_TICK_MS);
  return { id, label, width, height, generations, cellUpdatesPerSecond };
}

export function atMost({ width, height }: Size, side: number): Size {
  return { width: Math.min(width, side), height: Math.min(height, side) };
}
