/**
 * Notices that a running board has died out, frozen or begun to repeat, on any engine.
 *
 * A torus has finitely many states, so every run ends in a cycle. Keeping each generation to find that cycle would
 * cost far more than the run, so the detector only hashes the board now and then (schedule.ts) and remembers the
 * results (seen-hashes.ts). A hash that comes up again suggests that the gap between the two is a multiple of the
 * period. A copy of the board then proves that cell by cell, and finds the least period (period.ts).
 *
 * Since it skips generations, the detector can only bracket the start of the cycle. onset.ts makes that exact. A run
 * may also end before any hash has come up twice, and then a copy runs ahead to see whether the board comes back.
 */
import { costOfGeneration, type Engine, type EngineFactory } from '../../core/engine.ts';
import { isDeviceRefusal } from '../../core/errors.ts';
import { EMPTY_HASH } from '../../core/hash.ts';
import { fillsEmptySpace } from '../../core/rule.ts';
import type { TaskOptions } from '../../core/task.ts';
import { type Advance, guessMultipleOfPeriod, leastPeriod } from './period.ts';
import { HashSchedule } from './schedule.ts';
import { SeenHashes } from './seen-hashes.ts';
import type { Verdict } from './verdict.ts';

/** Looking ahead computes at most this many cells, which takes a software driver about a second. */
const MOST_UPDATES_AHEAD = 2 ** 32;

export interface DetectorOptions {
  /** Makes the copy that proves a period. It must be what made the engine that is watched. */
  readonly createEngine: EngineFactory;
  /** Takes that copy through a period, which after jumps can be vast. By default it steps. */
  readonly advance?: Advance;
  /** If so, the board is hashed more often, so that the run does not get far past the point at which it settled. */
  readonly stopsWhenSettled?: boolean;
  /** A larger board is not copied unasked, and its verdict stays `suspected` until `confirm` is called. */
  readonly mostCellsToCopy?: number;
  /** Past so many hashes, some are forgotten. */
  readonly mostHashes?: number;
}

export interface FinishedBatch extends TaskOptions {
  readonly generations: number;
  /** Whether the run ends here. The last board of a run is always hashed. */
  readonly isLast?: boolean;
}

/**
 * Follows one unbroken run; after an edit or a move back, make a new one. Whoever runs the board asks `planBatch` how far
 * to go, steps at most that far and calls `afterBatch`, until that gives a verdict.
 */
export class SettlingDetector {
  readonly #start: number;
  readonly #options: DetectorOptions;
  readonly #schedule: HashSchedule;
  readonly #seen: SeenHashes;
  #hashedAt: number;
  /** Every generation after this one has been hashed. */
  #skippedUpTo: number;
  #lookedAheadAt = Number.NEGATIVE_INFINITY;

  /** `start` is the generation at which the run begins. */
  constructor(start: number, options: DetectorOptions) {
    this.#start = start;
    this.#hashedAt = start;
    this.#skippedUpTo = start;
    this.#options = options;
    this.#seen = new SeenHashes(options.mostHashes);
    this.#schedule = new HashSchedule(start, options.stopsWhenSettled ?? false);
  }

  /** The most generations that the batch from `generation` may run. `speed` is in generations a second. */
  planBatch(generation: number, speed = Number.POSITIVE_INFINITY): number {
    return this.#schedule.planBatch(generation, speed);
  }

  /** Hashes the board if that is due. Null means that the board is not known to have settled. */
  async afterBatch(engine: Engine, { generations, isLast, signal }: FinishedBatch): Promise<Verdict | null> {
    if (!this.#schedule.endBatch(engine.generation, generations) && !isLast) return null;
    return this.judge(engine, { signal });
  }

  /**
   * Judges the board at which a run from generation `runStart` has ended, however little of it was hashed or even seen.
   * It finds any period that the run had time to go through, as far as the limit on looking ahead allows.
   */
  async afterRun(engine: Engine, runStart: number, task: TaskOptions = {}): Promise<Verdict | null> {
    const verdict = await this.judge(engine, task);
    if (verdict || this.#skippedUpTo <= Math.max(runStart, this.#lookedAheadAt)) return verdict;
    return this.#ifCopyFits(engine, null, () => this.#lookAhead(engine, engine.generation - runStart, task));
  }

  /** Proves a `suspected` verdict on a copy of the board. Null means that the equal hashes were a coincidence. */
  async confirm(engine: Engine, suspected: Verdict, task: TaskOptions = {}): Promise<Verdict | null> {
    const { createEngine, advance } = this.#options;
    const period = await leastPeriod(engine, suspected.period, createEngine, task, advance);
    return period === null ? null : this.#verdictOf(period === 1 ? 'frozen' : 'repeating', period, suspected.latest);
  }

  /** Hashes the board whether or not that is due, for a caller with a schedule of its own. */
  async judge(engine: Engine, task: TaskOptions): Promise<Verdict | null> {
    const { generation, rule } = engine;
    const hash = await this.#schedule.hash(generation, () => engine.hash(task));
    if (generation > this.#hashedAt + 1) this.#skippedUpTo = generation - 1;
    this.#hashedAt = generation;
    const recurrence = this.#seen.add(generation, hash);
    if (hash === EMPTY_HASH && !fillsEmptySpace(rule) && (await engine.population(task)) === 0) {
      return this.#verdictOf('died', 1, recurrence?.first ?? generation);
    }
    if (!recurrence) return null;
    const suspected = this.#verdictOf('suspected', recurrence.again - recurrence.first, recurrence.first);
    return this.#ifCopyFits(engine, suspected, () => this.confirm(engine, suspected, task));
  }

  async #lookAhead(engine: Engine, runLength: number, task: TaskOptions): Promise<Verdict | null> {
    const { generation } = engine;
    const longestPeriod = Math.min(runLength, MOST_UPDATES_AHEAD / costOfGeneration(engine));
    const multiple = await guessMultipleOfPeriod(engine, longestPeriod, this.#options.createEngine, task);
    if (multiple !== null) return this.confirm(engine, this.#verdictOf('suspected', multiple, generation), task);
    this.#lookedAheadAt = generation;
    return null;
  }

  async #ifCopyFits(
    { width, height }: Engine,
    otherwise: Verdict | null,
    judgeOnCopy: () => Promise<Verdict | null>,
  ): Promise<Verdict | null> {
    if (width * height > (this.#options.mostCellsToCopy ?? Number.POSITIVE_INFINITY)) return otherwise;
    try {
      return await judgeOnCopy();
    } catch (error) {
      // Having no room for a copy must not end the run. A later call of `confirm` reports the cause.
      if (isDeviceRefusal(error)) return otherwise;
      throw error;
    }
  }

  #verdictOf(kind: Verdict['kind'], period: number, latest: number): Verdict {
    const before = this.#seen.lastBeforeCycle(period);
    const earliest = before === null ? this.#start : before + 1;
    return { kind, period, earliest, latest, isEarliestSure: before !== null || earliest === 0 };
  }
}
