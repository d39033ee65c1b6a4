/** What every contender is given, and how its runs become one figure. */
import type { Size } from '../core/geometry.ts';
import { DEFAULT_DENSITY, type Soup } from '../core/soup.ts';

export const DEFAULT_BENCHMARK_SIZE: Size = { width: 4096, height: 4096 };
export const BENCHMARK_SOUP: Soup = { density: DEFAULT_DENSITY, seed: 1 };
export const ROUNDS = 5;

export async function timeMs(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** From the fastest run: whatever else the machine does can only slow a run down. */
export function cellUpdatesPerSecond(size: Size, generations: number, timesMs: readonly number[]): number {
  return (size.width * size.height * generations * 1000) / Math.min(...timesMs);
}

export function atMost({ width, height }: Size, side: number): Size {
  return { width: Math.min(width, side), height: Math.min(height, side) };
}
