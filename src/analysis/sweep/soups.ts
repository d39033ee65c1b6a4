/** A thread's share of a sweep: a few soups of one density. */
import type { BoardSetup, EngineFactory } from '../../core/engine.ts';
import type { TaskOptions } from '../../core/task.ts';
import { openCpu } from '../../engines/cpu/open.ts';
import type { CpuOptions } from '../../engines/cpu/options.ts';
import { takeCensus } from '../census/census.ts';
import { runUntilSettled } from '../settling/until-settled.ts';
import type { SeedRange, SoupResult } from './plan.ts';

export interface SoupJob {
  readonly setup: BoardSetup;
  readonly density: number;
  readonly seeds: SeedRange;
  readonly generations: number;
  readonly takesCensus: boolean;
  /** For each soup's own board and census. */
  readonly cpu: CpuOptions;
}

export async function runSoups(
  { setup, density, seeds, generations, takesCensus, cpu }: SoupJob,
  { signal }: TaskOptions,
  // A function cannot be sent to a thread, so a sweep on another engine passes it beside the job.
  createEngine: EngineFactory = openCpu(cpu),
): Promise<SoupResult[]> {
  const results: SoupResult[] = [];
  const board = await createEngine(setup);
  try {
    for (let seed = seeds.first; seed <= seeds.last; seed++) {
      await board.setGeneration(0);
      await board.randomize({ density, seed }, { signal });
      const settled = await runUntilSettled(board, { generations, createEngine, signal });
      const result = { density, seed, settled, population: await board.population({ signal }) };
      results.push(
        takesCensus ? { ...result, census: await takeCensus(board, { threads: cpu.threads, signal }) } : result,
      );
    }
    return results;
  } finally {
    board.dispose();
  }
}
