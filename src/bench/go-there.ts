import type { EngineFactory } from '../core/engine.ts';
import type { Size } from '../core/geometry.ts';
import { openHashLife } from '../engines/hashlife/open.ts';
import type { JumpOptions } from '../simulation/jumps/jumper.ts';
import { Simulation } from '../simulation/simulation.ts';
import { BENCHMARK_SOUP, timeMs } from './method.ts';

const ROUNDS = 2;

/** What the chance to jump costs a soup: the time of Go there as the page has it, over that when it can only step. */
export async function timeGoThere(
  createEngine: EngineFactory,
  size: Size,
  generations: number,
  signal?: AbortSignal,
): Promise<number> {
  const timeWith = async (jumps?: JumpOptions): Promise<number> => {
    signal?.throwIfAborted();
    const simulation = await Simulation.create(createEngine, size, jumps);
    try {
      await simulation.apply({ kind: 'randomize', soup: BENCHMARK_SOUP });
      return await timeMs(() => simulation.goTo(generations));
    } finally {
      simulation.dispose();
    }
  };
  let [withJumpsMs, withoutMs] = [Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY];
  for (let round = 0; round < ROUNDS; round++) {
    withoutMs = Math.min(withoutMs, await timeWith());
    withJumpsMs = Math.min(withJumpsMs, await timeWith({ createEngine: openHashLife() }));
  }
  return withJumpsMs / withoutMs;
}
