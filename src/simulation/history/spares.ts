import { type Copier, isCopier } from '../../core/copy.ts';
import type { Engine, EngineFactory } from '../../core/engine.ts';
import { ContextLostError, DeviceError } from '../../core/errors.ts';
import { fillOrDispose } from '../../core/new-engine.ts';
import { setupOf } from './checkpoint.ts';
import type { History } from './history.ts';
import { compareMoments, type Moment } from './log.ts';
import { Stopwatch } from './stopwatch.ts';

const MOST_SPARES = 6;
/** A smaller board is read back so quickly that checkpoints alone lie close enough together. */
const LEAST_BYTES = 2 ** 19;
/** Copies may take this share of the time that went into the generations between them. */
const TIME_SHARE = 0.02;
const SHORTEST_GAP_MS = 60;

export interface Spare<E extends Engine> extends Moment {
  readonly engine: E & Copier;
}

/**
 * Copies of recent boards that stay on the GPU. They cost far less than a checkpoint, so one is always just behind the
 * present, and stepping back has little to replay. They only save time: they die with the context, and take only
 * what history leaves of its budget.
 */
export class Spares<E extends Engine> {
  readonly #history: History;
  readonly #stopwatch = new Stopwatch();
  /** Oldest first. */
  #spares: Spare<E>[] = [];
  #workMs = 0;
  #isGpuFull = false;

  constructor(history: History) {
    this.#history = history;
  }

  get bytes(): number {
    return this.#spares.reduce((sum, { engine }) => sum + engine.textureBytes, 0);
  }

  nearest(target: Moment): Spare<E> | undefined {
    return this.#spares.toSorted(compareMoments).findLast((spare) => this.#leadsTo(spare, target));
  }

  noteWork(ms: number): void {
    this.#workMs += ms;
  }

  isDue(engine: E): boolean {
    return this.#workMs >= Math.max(SHORTEST_GAP_MS, (this.#stopwatch.costMs(engine) ?? 0) / TIME_SHARE);
  }

  /** Whether this engine's board can have spares at all. */
  suits(engine: E): engine is E & Copier {
    if (this.#isGpuFull) return false;
    return isCopier(engine) && engine.textureBytes >= LEAST_BYTES && 2 * engine.textureBytes <= this.#room;
  }

  /** Copies the board of `moment`: into a new engine, or else into the spare that is of least use to it. */
  async take(source: E & Copier, moment: Moment, createEngine: EngineFactory<E>): Promise<void> {
    this.#drop((spare) => spare.engine.width !== source.width || spare.engine.height !== source.height);
    const isFull = this.#spares.length >= MOST_SPARES || this.bytes + source.textureBytes > this.#room;
    const reused = this.#spares.find((spare) => !this.#leadsTo(spare, moment)) ?? (isFull ? this.#spares[0] : null);
    this.#spares = this.#spares.filter((spare) => spare !== reused);
    const engine = reused?.engine ?? (await this.#create(source, createEngine));
    if (!engine) return;
    const start = performance.now();
    await fillOrDispose(engine, () => engine.copyFrom(source));
    this.#stopwatch.note(source, performance.now() - start);
    this.#spares.push({ segment: moment.segment, generation: moment.generation, engine });
    this.#workMs = 0;
  }

  /** Lets go of those of other boards, and of as many more as the budget needs. */
  trim(): void {
    const { log } = this.#history;
    this.#drop(({ segment }) => log.at(segment.index) !== segment || segment.chapter !== log.present.segment.chapter);
    while (this.#spares.length > 0 && this.bytes > this.#room) this.#spares.shift()?.engine.dispose();
  }

  clear(): void {
    this.#drop(() => true);
    this.#isGpuFull = false;
  }

  get #room(): number {
    return Math.min(this.#history.budget / 4, this.#history.budget - this.#history.bytes);
  }

  /** A GPU with no room for a spare must neither stop the run nor be asked again and again. */
  async #create(like: E & Copier, createEngine: EngineFactory<E>): Promise<(E & Copier) | null> {
    try {
      return (await createEngine(setupOf(like))) as typeof like;
    } catch (error) {
      if (!(error instanceof DeviceError) || error instanceof ContextLostError) throw error;
      this.#isGpuFull = true;
      return null;
    }
  }

  #leadsTo(spare: Spare<E>, target: Moment): boolean {
    const { log } = this.#history;
    return log.at(spare.segment.index) === spare.segment && log.leadsTo(spare, target);
  }

  #drop(isUnwanted: (spare: Spare<E>) => boolean): void {
    for (const spare of this.#spares.filter(isUnwanted)) spare.engine.dispose();
    this.#spares = this.#spares.filter((spare) => !isUnwanted(spare));
  }
}
