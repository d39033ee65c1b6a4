import type { Engine, Turnover } from '../core/engine.ts';
import type { Task } from './scheduler.ts';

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

/** Generations that have just been run. */
export interface Batch {
  /** The board stands still until the observer returns, so it may be read. */
  readonly engine: Engine;
  readonly generations: number;
  /** Those generations that were counted, oldest first. */
  readonly turnovers: readonly CountedGeneration[];
  /** Aborted when a pause or an edit is waiting for the observer. */
  readonly signal: AbortSignal;
}

export interface Observer {
  /** Read before each batch. */
  readonly detail?: Detail;
  /** The most generations that the batch which starts at `generation` may run. */
  longestBatch?(generation: number): number;
  /** Awaited before the next batch. It may call `pause`, but must not await the simulation, which is waiting for it. */
  afterBatch(batch: Batch): void | Promise<void>;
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

  async afterBatch(batch: Batch): Promise<void> {
    for (const observer of [...this.#all]) {
      try {
        await observer.afterBatch(batch);
      } catch (error) {
        // If one observer is interrupted, the others must still hear of the batch.
        if (error !== batch.signal.reason) throw error;
      }
    }
  }
}

/** Steps in the given detail. What it counts goes into `turnovers` at once, so that an interruption loses none. */
export async function stepInDetail(
  engine: Engine,
  generations: number,
  detail: Detail | undefined,
  turnovers: CountedGeneration[],
  task: Task,
): Promise<void> {
  const singles = detail === 'every-turnover' ? generations : Number(detail !== undefined);
  if (generations > singles) await engine.step(generations - singles, task);
  for (let done = 0; done < singles; done++) {
    task.signal.throwIfAborted();
    if (detail === 'last-step') await engine.step(1, task);
    else turnovers.push({ ...(await engine.stepAndCount(task)), generation: engine.generation });
  }
}
