import type { Engine } from '../core/engine.ts';
import type { Size } from '../core/geometry.ts';
import { fillOrDispose } from '../core/new-engine.ts';
import type { TaskOptions } from '../core/task.ts';
import { BENCHMARK_SOUP } from './method.ts';
import type { ContenderId } from './report.ts';

export const LIFE_LIKE = 'B3678/S34678';

export interface Contender {
  readonly id: ContenderId;
  readonly label: string;
  readonly size: Size;
  /** The length of a run. Without it, the benchmark finds one that it can time well. */
  readonly generations?: number;
  /** Whether several of its boards would queue for one GPU, so that a run which is too short can use more of them. */
  readonly sharesDevice?: boolean;
  /** Makes its board, ready to be timed. */
  start(): Promise<Pick<Engine, 'step' | 'dispose'>>;
}

export async function withSoup<Made extends Engine>(made: Promise<Made>, task: TaskOptions): Promise<Made> {
  return fillOrDispose(await made, (engine) => engine.randomize(BENCHMARK_SOUP, task));
}
