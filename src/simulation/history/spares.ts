import { type Engine, type EngineFactory, setupOf } from '../../core/engine.ts';
import { isDeviceRefusal } from '../../core/errors.ts';
import { isSameSize } from '../../core/geometry.ts';
import { type Copier, fillOrDispose, isCopier } from '../../core/new-engine.ts';
import type { TimeShare } from '../../core/time-share.ts';
import type { Archive } from './archive.ts';
import type { Log, LogPosition } from './log.ts';

const MOST_SPARES = 6;
/** A smaller board is read back so quickly that checkpoints alone lie close enough together. */
const LEAST_BYTES = 2 ** 19;

export interface Spare extends LogPosition {
  readonly engine: Copier;
}

/** Holds the spares, in whatever part of the budget the archive leaves for them. */
export class Spares {
  readonly #log: Log;
  readonly #archive: Archive;
  readonly #createEngine: EngineFactory;
  /** Oldest first. */
  #spares: Spare[] = [];
  #isGpuFull = false;

  constructor(log: Log, archive: Archive, createEngine: EngineFactory) {
    this.#log = log;
    this.#archive = archive;
    this.#createEngine = createEngine;
  }

  get bytes(): number {
    return this.#spares.reduce((sum, { engine }) => sum + engine.textureBytes, 0);
  }

  leadingTo(target: LogPosition): Spare[] {
    return this.#spares.filter((spare) => this.#log.has(spare.entry) && this.#log.leadsTo(spare, target));
  }

  /** Whether this engine's board can have spares at all. That takes room for two. */
  suits(engine: Engine): engine is Copier {
    if (this.#isGpuFull || !isCopier(engine)) return false;
    return engine.textureBytes >= LEAST_BYTES && 2 * engine.textureBytes <= this.#archive.roomForSpares;
  }

  /** Copies into a spare that does not lead to this position, or else a new engine, or else the oldest spare. */
  async take(source: Copier, position: LogPosition, timeShare: TimeShare): Promise<void> {
    this.#drop(({ engine }) => !isSameSize(engine, source));
    const useful = this.leadingTo(position);
    const isFull = this.#spares.length >= MOST_SPARES || this.bytes + source.textureBytes > this.#archive.roomForSpares;
    const reused = this.#spares.find((spare) => !useful.includes(spare)) ?? (isFull ? this.#spares[0] : null);
    this.#spares = this.#spares.filter((spare) => spare !== reused);
    const engine = reused?.engine ?? (await this.#allocate(source));
    if (!engine) return;
    await timeShare.time(() => fillOrDispose(engine, () => engine.copyFrom(source)));
    this.#spares.push({ ...position, engine });
  }

  /** Lets go of the spares of other boards, and of as many more as the budget needs. */
  trim(): void {
    this.#drop(({ entry }) => !this.#log.has(entry) || entry.chapter !== this.#log.present.entry.chapter);
    while (this.#spares.length > 0 && this.bytes > this.#archive.roomForSpares) this.#spares.shift()?.engine.dispose();
  }

  clear(): void {
    this.#drop(() => true);
    this.#isGpuFull = false;
  }

  /** A GPU with no room for a spare must neither stop the run nor be asked again and again. */
  async #allocate(like: Copier): Promise<Copier | null> {
    try {
      return (await this.#createEngine(setupOf(like))) as Copier;
    } catch (error) {
      if (!isDeviceRefusal(error)) throw error;
      this.#isGpuFull = true;
      return null;
    }
  }

  #drop(isUnwanted: (spare: Spare) => boolean): void {
    for (const spare of this.#spares.filter(isUnwanted)) spare.engine.dispose();
    this.#spares = this.#spares.filter((spare) => !isUnwanted(spare));
  }
}
