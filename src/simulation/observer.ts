import type { Engine, Turnover } from '../core/engine.ts';
import type { Task } from './scheduler.ts';
import type { Era } from './state.ts';

/** A copy takes as much memory as the board, so observers make none of a larger board to learn what nobody asked. */
export const MOST_CELLS_TO_COPY = 16_384 ** 2;

/**
 * What an observer needs of each batch, cheapest first:
 * - `last-step`: it ends in a single generation, so that the engine still holds the one before;
 * - `last-turnover`: that generation's births and deaths are counted too;
 * - `every-turnover`: every generation is counted.
 */
export type Detail = 'last-step' | 'last-turnover' | 'every-turnover';

export interface CountedGeneration extends Turnover {
  readonly generation: number;
}

/** The present board. It stands still until the observer returns, so it may be read, and so may its past. */
export interface StillBoard {
  readonly engine: Engine;
  readonly era: Era;
  /** Aborted when a pause, an edit or a run is waiting for the observer. */
  readonly signal: AbortSignal;
}

/** Generations that have just been run. */
export interface Batch extends StillBoard {
  readonly generations: number;
  readonly isJump: boolean;
  /** Those generations that were counted, oldest first. */
  readonly turnovers: readonly CountedGeneration[];
}

/** Its calls are awaited. They may call `pause` and `boardAt`, but must not await work that the simulation queues. */
export interface Observer {
  /** Read before each batch. */
  readonly detail?: Detail;
  beforeBatch?(board: StillBoard): void | Promise<void>;
  /** The most generations that the batch which starts at `generation` may run. A jump takes no notice. */
  longestBatch?(generation: number): number;
  afterBatch?(batch: Batch): void | Promise<void>;
  /**
   * Called whenever the board is paused and all work on it is done, and again later if that call is interrupted. Moves
   * through history run no batches, so this is where an observer makes up for what it was not shown.
   */
  atRest?(board: StillBoard): void | Promise<void>;
}

const DETAILS: readonly Detail[] = ['every-turnover', 'last-turnover', 'last-step'];

export class Observers {
  readonly #all = new Set<Observer>();

  add(observer: Observer): () => void {
    this.#all.add(observer);
    return () => this.#all.delete(observer);
  }

  /** The finest detail that anyone needs. */
  get detail(): Detail | undefined {
    return DETAILS.find((detail) => [...this.#all].some((observer) => observer.detail === detail));
  }

  longestBatch(generation: number): number {
    const limits = [...this.#all].map((observer) => observer.longestBatch?.(generation) ?? Infinity);
    return Math.max(1, Math.floor(Math.min(...limits)));
  }

  /** Makes one call of each in turn. If one is interrupted, the others still get theirs. */
  async tell(signal: AbortSignal, call: (observer: Observer) => void | Promise<void>): Promise<void> {
    for (const observer of [...this.#all]) {
      try {
        await call(observer);
      } catch (error) {
        if (error !== signal.reason) throw error;
      }
    }
  }
}

/**
 * Steps in the given detail, and puts what it counts into `turnovers`. Where counts are wanted, an interrupted batch
 * still ends in a counted generation, since the board may come to rest there.
 */
export async function stepInDetail(
  engine: Engine,
  generations: number,
  detail: Detail | undefined,
  turnovers: CountedGeneration[],
  task: Task,
): Promise<void> {
  const { signal, onProgress } = task;
  const from = engine.generation;
  let generation = from;
  const onTurnovers = (counted: readonly Turnover[]): void => {
    for (const turnover of counted) turnovers.push({ ...turnover, generation: ++generation });
  };
  const countOne = async (): Promise<void> => {
    turnovers.push({ ...(await engine.stepAndCount({ onProgress })), generation: engine.generation });
  };
  const leading = detail === undefined ? generations : generations - 1;
  try {
    if (leading > 0) await engine.step(leading, detail === 'every-turnover' ? { ...task, onTurnovers } : task);
    if (detail === undefined) return;
    signal.throwIfAborted();
    await (detail === 'last-step' ? engine.step(1, task) : countOne());
  } catch (error) {
    if (error === signal.reason && detail === 'last-turnover' && engine.generation > from) await countOne();
    throw error;
  }
}
