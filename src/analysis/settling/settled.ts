import type { EngineFactory } from '../../core/engine.ts';
import type { TaskOptions } from '../../core/task.ts';

/** When and how a board began to repeat. */
export interface Settled {
  /** The first generation whose board comes again. */
  readonly generation: number;
  /** The least period. A dead or frozen board has 1. */
  readonly period: number;
}

export interface SettleOptions extends TaskOptions {
  /** The cap. A board counts as settled only if it has come round once within so many generations. */
  readonly generations: number;
  /** Makes the copies on which the search goes back and forth. By default they are on the CPU. */
  readonly createEngine?: EngineFactory;
}
