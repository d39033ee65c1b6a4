import type { SoupResult } from '../analysis/sweep/plan.ts';
import { sweep } from '../analysis/sweep/sweep.ts';
import type { TaskOptions } from '../core/task.ts';
import { cpuEngines } from '../engines/cpu/engine.ts';
import { longRounds, timeMs } from './method.ts';
import type { SweepTimings } from './report.ts';

const SIZE = { width: 64, height: 64 };
const PLAN = { ...SIZE, densities: [3 / 8], seeds: { first: 1, last: 128 }, generations: 10_000, threads: 1 };

/** Times a sweep, and the same soups merely stepped to where it left them. Both have one thread. */
export async function timeSweep(task: TaskOptions): Promise<SweepTimings> {
  const { signal } = task;
  const [sweepMs, steppingMs]: [number[], number[]] = [[], []];
  await longRounds(task, async () => {
    const soups: SoupResult[] = [];
    const collect = async (): Promise<void> => {
      for await (const soup of sweep({ ...PLAN, signal })) soups.push(soup);
    };
    sweepMs.push(await timeMs(collect));
    steppingMs.push(await timeStepping(soups, { signal }));
  });
  return { ...SIZE, soups: PLAN.seeds.last, sweepMs: Math.min(...sweepMs), steppingMs: Math.min(...steppingMs) };
}

async function timeStepping(soups: readonly SoupResult[], task: TaskOptions): Promise<number> {
  const engine = await cpuEngines({ threads: 1 })(SIZE);
  try {
    let totalMs = 0;
    for (const { density, seed, settled } of soups) {
      await engine.randomize({ density, seed }, task);
      totalMs += await timeMs(() => engine.step(settled?.generation ?? PLAN.generations, task));
    }
    return totalMs;
  } finally {
    engine.dispose();
  }
}
