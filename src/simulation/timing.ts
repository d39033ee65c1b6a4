/** How much to run, and when. Times are in milliseconds and are passed in, so that tests need no clock. */
import type { Engine } from '../core/engine.ts';
import type { Size } from '../core/geometry.ts';
import type { TimeShare } from '../core/time-share.ts';

const SHORTEST_BATCH_MS = 30;
const LONGEST_BATCH_MS = 200;
/** A batch aims to last this many times as long as what happens between batches, such as drawing. */
const WORK_PER_OVERHEAD = 8;
/** The GPU engine runs up to this many generations in one pass over the board. */
export const GENERATIONS_PER_PASS = 4;
/** A board that no longer changes steps in no time, and without this limit would soon run past generation 2⁵³. */
const MOST_GENERATIONS = 2 ** 14;

/** Finds the batch that is short enough to give the view frames, and long enough to keep the engine busy. */
export class BatchSizer {
  #size = 1;
  #overheadMs = 0;

  get size(): number {
    return this.#size < GENERATIONS_PER_PASS ? this.#size : this.#size - (this.#size % GENERATIONS_PER_PASS);
  }

  /** The size as a multiple of `unit`, if it holds one. */
  sizeIn(unit: number): number {
    const { size } = this;
    return size < unit ? size : size - (size % unit);
  }

  /** A batch of `generations` took `stepMs`, and `overheadMs` went on other work before it. */
  learn(generations: number, stepMs: number, overheadMs: number): void {
    this.#overheadMs += (overheadMs - this.#overheadMs) / 4;
    const targetMs = Math.min(Math.max(WORK_PER_OVERHEAD * this.#overheadMs, SHORTEST_BATCH_MS), LONGEST_BATCH_MS);
    const generationMs = Math.max(stepMs, 0.1) / generations;
    const fitsWholePass = GENERATIONS_PER_PASS * generationMs <= LONGEST_BATCH_MS;
    const fitting = Math.max(Math.floor(targetMs / generationMs), fitsWholePass ? GENERATIONS_PER_PASS : 1);
    this.#size = Math.min(fitting, 4 * this.#size, MOST_GENERATIONS);
  }

  /** For a board that may be far slower than the last. */
  startAgain(): void {
    this.#size = 1;
  }
}

const FASTEST_SINGLE_SPEED = 30;
export const FRAME_MS = 16;
const LONGEST_LAG_MS = 250;

/** Says how many generations are due at a set speed. */
export class Metronome {
  readonly speed: number;
  /** When the next generation is due. */
  #dueAt: number;
  #lagAtStartMs = 0;

  constructor(speed: number, firstAt: number) {
    this.speed = speed;
    this.#dueAt = firstAt;
  }

  /** Whether the run is slow enough for every generation to be shown. */
  get showsEach(): boolean {
    return this.speed <= FASTEST_SINGLE_SPEED;
  }

  /** How many generations the batch that starts now should run. */
  startBatch(now: number): number {
    this.#lagAtStartMs = now - this.#dueAt;
    if (this.speed === Infinity) return Infinity;
    if (this.showsEach) return 1;
    return 1 + Math.floor((Math.max(this.#lagAtStartMs, 0) * this.speed) / 1000);
  }

  /** Time lost to a late timer, as in a hidden tab, is made up. Time lost to a slow device is not. */
  endBatch(generations: number, now: number): void {
    const onTime = this.#dueAt + (1000 * generations) / this.speed;
    this.#dueAt = Math.max(onTime, now - Math.max(this.#lagAtStartMs, LONGEST_LAG_MS));
  }

  /** The time until the next batch. A fast run waits until a frame's worth of generations is due, and not for each. */
  restMs(now: number): number {
    const batchingMs = this.speed === Infinity ? 0 : Math.max(FRAME_MS - 1000 / this.speed, 0);
    return Math.max(this.#dueAt + batchingMs - now, 0);
  }
}

const RATE_WINDOW_MS = 1000;

/** The generations a second over the last second, or the last batch if that is longer. */
export class RateMeter {
  readonly #samples: { readonly time: number; readonly generations: number }[] = [];

  add(generations: number, time: number): void {
    this.#samples.push({ time, generations: (this.#samples.at(-1)?.generations ?? 0) + generations });
    while ((this.#samples[1]?.time ?? time) <= time - RATE_WINDOW_MS) this.#samples.shift();
  }

  get rate(): number {
    const first = this.#samples[0];
    const last = this.#samples.at(-1);
    if (!first || !last || last.time === first.time) return 0;
    return (1000 * (last.generations - first.generations)) / (last.time - first.time);
  }
}

/** Gives the time share for work on a board. Its cost depends on the size and the engine, so a new one starts afresh. */
export function perBoardSize(create: (size: Size) => TimeShare): (engine: Engine) => TimeShare {
  let last: { cells: number; kind: Engine['kind']; timeShare: TimeShare } | undefined;
  return (engine) => {
    const { kind } = engine;
    const cells = engine.width * engine.height;
    if (last?.cells !== cells || last.kind !== kind) last = { cells, kind, timeShare: create(engine) };
    return last.timeShare;
  };
}
