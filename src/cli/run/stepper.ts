import type { Engine, Turnover } from '../../core/engine.ts';
import { Breather, stageOf, type TaskOptions } from '../../core/task.ts';
import type { NumberedCopies } from './outputs.ts';
import type { Recorder } from './recorder.ts';
import { generationsUntilDue } from './series.ts';
import type { Run } from './under-way.ts';
import type { WakeWatch } from './wake-watch.ts';

/** The browser can count a settled board faster than its rows are written, and must not get far ahead. */
const MOST_ROWS_PER_LEG = 2 ** 16;

/** Steps an engine, for a plain run or for an animation, stopping wherever something is to be written or looked at. */
export class RecordingStepper {
  /** The time spent stepping, and on the rows of a CSV. */
  seconds = 0;
  /** How many generations were computed in that time. */
  generations = 0;

  readonly #engine: Engine;
  readonly #recorder: Recorder;
  readonly #copies: NumberedCopies | undefined;
  readonly #wake: WakeWatch | undefined;
  /** Node hears Ctrl+C only between events, and a series of short steps on the CPU would never let one in. */
  readonly #breather = new Breather();

  constructor({ engine, recorder, plan, wake }: Run) {
    this.#engine = engine;
    this.#recorder = recorder;
    this.#copies = plan.outputs.copies;
    this.#wake = wake;
  }

  async step(generations = 1, task: TaskOptions = {}): Promise<void> {
    for (let done = 0, leg = 0; done < generations; done += leg) {
      task.signal?.throwIfAborted();
      leg = Math.min(generations - done, this.#longestLeg(), this.#wake?.longestLeg ?? generations);
      const stage = stageOf(task, done / generations, (done + leg) / generations);
      // A leg that is stopped may already have taken the pattern round.
      await this.#advance(leg, stage).finally(() => this.#wake?.check(task));
      await this.writeCopiesIfDue(task);
      stage.onProgress?.(1);
      await this.#breather.breathe();
    }
  }

  async writeCopiesIfDue({ signal }: TaskOptions): Promise<void> {
    if (!this.#copies || generationsUntilDue(this.#copies, this.#engine.generation) > 0) return;
    await this.#recorder.writeCopies(this.#copies, { signal });
  }

  #longestLeg(): number {
    const most = this.#recorder.wantsRows ? MOST_ROWS_PER_LEG : Number.POSITIVE_INFINITY;
    return this.#copies ? Math.min(most, 1 + generationsUntilDue(this.#copies, this.#engine.generation + 1)) : most;
  }

  async #advance(leg: number, stage: TaskOptions): Promise<void> {
    const recorder = this.#recorder;
    const onTurnovers = (turnovers: readonly Turnover[]): void => recorder.addRows(turnovers);
    const start = performance.now();
    await this.#engine.step(leg, recorder.wantsRows ? { ...stage, onTurnovers } : stage);
    this.seconds += (performance.now() - start) / 1000;
    this.generations += leg;
  }
}
