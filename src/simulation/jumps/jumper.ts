/**
 * Takes a board a long way, by jumps where they pay and by steps where they do not (wager.ts). The board stays with its
 * own engine. A jump copies it to HashLife (mirror.ts), goes on there, and lands: only what has changed is written back.
 */
import type { Engine } from '../../core/engine.ts';
import { isDeviceRefusal } from '../../core/errors.ts';
import type { SparseEngine, SparseEngineFactory } from '../../core/sparse.ts';
import { stageOf, type TaskOptions, TaskQueue } from '../../core/task.ts';
import { unpackPatch } from '../packed.ts';
import { Mirror } from './mirror.ts';
import { Timings, Wager } from './wager.ts';

export interface JumpOptions {
  readonly createEngine: SparseEngineFactory;
  /** Tests decide for themselves when to jump. */
  readonly createWager?: (timings: Timings) => Wager;
}

/** One board on its way, without edits. `course` is as for a `Mirror`. */
export interface Journey {
  readonly engine: Engine;
  readonly course: object;
  readonly wager: Wager;
}

export class Jumper {
  /** Null where nothing jumps. */
  readonly createEngine: SparseEngineFactory | null;
  readonly #mirror: Mirror | null;
  readonly #createWager: (timings: Timings) => Wager;
  readonly #timings = new WeakMap<object, Timings>();
  readonly #queue = new TaskQueue();

  /** Without options, it only steps. */
  constructor(options?: JumpOptions) {
    this.createEngine = options?.createEngine ?? null;
    this.#mirror = options ? new Mirror(options.createEngine) : null;
    this.#createWager = options?.createWager ?? ((timings) => new Wager(timings));
  }

  begin(engine: Engine, course: object): Journey {
    const timings = this.#timings.get(course) ?? new Timings();
    this.#timings.set(course, timings);
    return { engine, course, wager: this.#createWager(timings) };
  }

  /** Advances a scratch engine, which must change by nothing else from now on. */
  async advance(engine: Engine, generations: number, task: TaskOptions): Promise<void> {
    const journey = this.begin(engine, engine);
    const end = engine.generation + generations;
    for (let left = generations; left > 0; left = end - engine.generation) {
      const rest = stageOf(task, 1 - left / generations, 1);
      if (await this.shouldJump(journey, left, left, task)) await this.jump(journey, left, rest);
      else await this.step(journey, left, rest);
    }
  }

  /** Whether to jump the next `generations`, on a way that has `ahead` in all. */
  async shouldJump(
    { engine, wager }: Journey,
    generations: number,
    ahead: number,
    task: TaskOptions,
  ): Promise<boolean> {
    if (!this.#mirror || generations < 1) return false;
    return wager.place(generations, ahead, engine, () => engine.population({ signal: task.signal }));
  }

  /** Steps some of the generations, or all of them, and times that. */
  async step({ engine, wager }: Journey, generations: number, task: TaskOptions): Promise<void> {
    const leg = this.#mirror ? Math.min(generations, wager.leg) : generations;
    const start = performance.now();
    await engine.step(leg, stageOf(task, 0, leg / generations));
    wager.noteSteps(leg, performance.now() - start);
  }

  /**
   * Jumps all of the generations; or fewer, even none, if the wager is lost or it is time to show the board.
   * If it is cancelled, it lands first, so the board is whole however it ends.
   */
  jump(journey: Journey, generations: number, task: TaskOptions): Promise<void> {
    return this.#inTurn(task, async (mirror) => {
      const start = performance.now();
      const { engine, wager } = journey;
      // HashLife may have no room for the board, or no thread to run in.
      const giveUp = (error: unknown): null => {
        if (!isDeviceRefusal(error)) throw error;
        wager.giveUp();
        mirror.release();
        return null;
      };
      const jumped = await goAhead(journey, mirror, generations, task).catch(giveUp);
      if (!jumped || (jumped < generations && !wager.isWorthLanding(jumped))) return;
      const landingStart = performance.now();
      const changes = await mirror.changes().catch(giveUp);
      if (!changes) return;
      // This cannot be cancelled, since half of the changes would make a board that never was.
      for (const packed of changes) await engine.write(packed, unpackPatch(packed).cells, 'xor');
      await engine.setGeneration(engine.generation + jumped);
      wager.noteLanding(jumped, performance.now() - start, performance.now() - landingStart);
    });
  }

  /** Frees HashLife's memory, once the jump that is under way has ended. */
  release(): void {
    void this.#queue.run(() => this.#mirror?.release());
  }

  /** A look into the past may overlap a run, and the two share the mirror. */
  async #inTurn({ signal }: TaskOptions, work: (mirror: Mirror) => Promise<void>): Promise<void> {
    const mirror = this.#mirror;
    await this.#queue.run(() => (signal?.aborted || !mirror ? undefined : work(mirror)));
    signal?.throwIfAborted();
  }
}

/** Takes the mirror ahead of the board, and says by how many generations. */
async function goAhead(
  { engine, course, wager }: Journey,
  mirror: Mirror,
  generations: number,
  task: TaskOptions,
): Promise<number> {
  const stop = new AbortController();
  const signal = task.signal ? AbortSignal.any([task.signal, stop.signal]) : stop.signal;
  const start = performance.now();
  let settled = { time: start, generations: 0 };
  const settleAt = (jumped: number): void => {
    const now = { time: performance.now(), generations: jumped };
    const isOn = wager.settle(now.time - settled.time, now.generations - settled.generations);
    settled = now;
    if (!isOn || (now.time - start > wager.patienceMs && wager.isWorthLanding(jumped))) stop.abort();
  };
  const onProgress = (fraction: number): void => {
    task.onProgress?.(fraction);
    settleAt(fraction * generations);
  };

  let ahead: SparseEngine | null = null;
  try {
    const mustLoad = !mirror.isNear(engine, course);
    ahead = await mirror.follow(engine, course, { signal, onProgress: () => settleAt(0) });
    if (mustLoad) wager.timings.loadMs = performance.now() - start;
    await ahead.step(generations, { signal, onProgress });
  } catch (error) {
    if (error !== signal.reason) throw error;
  }
  const jumped = ahead ? ahead.generation - engine.generation : 0;
  settleAt(jumped);
  return jumped;
}
