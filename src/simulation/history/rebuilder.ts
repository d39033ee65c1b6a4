import { copyEngine } from '../../core/copy.ts';
import type { Engine, EngineFactory } from '../../core/engine.ts';
import { TorusLifeError } from '../../core/errors.ts';
import { stageOf, type TaskOptions } from '../../core/task.ts';
import { engineFrom } from './checkpoint.ts';
import type { History, Mark } from './history.ts';
import { compareMoments, type Moment } from './log.ts';
import { Recorder } from './recorder.ts';
import { type Playhead, type Route, replay, routeBetween, ScratchPlayhead } from './replay.ts';
import { type Spare, Spares } from './spares.ts';

/** Where a replay can start. */
export type Origin<E extends Engine> = Mark | Spare<E>;

/** A replay leaves a spare after this much work, and a checkpoint, which lasts longer, after a good deal more. */
const REPLAY_WORTH_A_SPARE_MS = 20;
const REPLAY_WORTH_A_CHECKPOINT_MS = 1000;

/** Builds the board of any moment, and keeps the checkpoints and spares that make that quick. */
export class Rebuilder<E extends Engine> {
  readonly recorder: Recorder;
  readonly spares: Spares<E>;
  createEngine: EngineFactory<E>;
  readonly #history: History;

  constructor(history: History, createEngine: EngineFactory<E>) {
    this.#history = history;
    this.createEngine = createEngine;
    this.recorder = new Recorder(history);
    this.spares = new Spares(history);
  }

  /** To be told the time of every step and edit that brought the board to the present. */
  noteWork(ms: number): void {
    this.recorder.noteWork(ms);
    this.spares.noteWork(ms);
    this.spares.trim();
  }

  /** Takes a checkpoint or a spare of the present, if the generations since the last one have paid for it. */
  async afterBatch(engine: E, signal: AbortSignal): Promise<void> {
    await this.recorder.afterBatch(engine, signal);
    this.spares.trim();
    if (this.spares.isDue(engine) && this.spares.suits(engine) && !signal.aborted) {
      await this.spares.take(engine, this.#history.log.present, this.createEngine);
    }
  }

  /** The nearest checkpoint or spare that leads to a moment. */
  originFor(target: Moment): Origin<E> | undefined {
    const mark = this.#history.markFor(target);
    const spare = this.spares.nearest(target);
    return spare && (!mark || compareMoments(spare, mark) >= 0) ? spare : mark;
  }

  markFor(target: Moment): Mark {
    const mark = this.#history.markFor(target);
    if (!mark) throw new TorusLifeError('History no longer holds that board. A larger budget would keep more.');
    return mark;
  }

  /** A new engine with the board of a moment. Outside a turn it must leave the spares alone, since a run reuses them. */
  async rebuild(target: Moment, task: TaskOptions, hasTurn: boolean): Promise<E> {
    const origin = (hasTurn && this.originFor(target)) || this.markFor(target);
    const route = routeBetween(this.#history.log, origin, target);
    const [filling, replaying] = stagesOf(task, origin, target);
    const head = new ScratchPlayhead(origin.segment, await this.engineAt(origin, filling));
    try {
      await this.replay(head, route, replaying, hasTurn);
      return head.engine;
    } catch (error) {
      head.engine.dispose();
      throw error;
    }
  }

  engineAt(origin: Origin<E>, task: TaskOptions): Promise<E> {
    if ('engine' in origin) return copyEngine<E>(origin.engine, this.createEngine, task);
    return engineFrom(origin.checkpoint, this.createEngine, task);
  }

  replay(head: Playhead<E>, route: Route, task: TaskOptions, hasTurn: boolean): Promise<void> {
    const { createEngine, spares, recorder } = this;
    const onTheWay = async (engine: E, moment: Moment, replayedMs: number): Promise<boolean> => {
      if (replayedMs < REPLAY_WORTH_A_SPARE_MS) return false;
      if (hasTurn && replayedMs < REPLAY_WORTH_A_CHECKPOINT_MS && spares.suits(engine)) {
        await spares.take(engine, moment, createEngine);
        return true;
      }
      return recorder.onTheWay(engine, moment, replayedMs, task.signal);
    };
    return replay(head, route, { createEngine, onTheWay }, task);
  }
}

/** Splits a rebuild into filling the engine, which takes about as long as four generations, and replaying. */
export function stagesOf(task: TaskOptions, from: Moment, to: Moment): [TaskOptions, TaskOptions] {
  const split = 4 / (4 + to.generation - from.generation);
  return [stageOf(task, 0, split), stageOf(task, split, 1)];
}
