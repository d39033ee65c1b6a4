import type { Engine } from '../core/engine.ts';
import { ContextLostError } from '../core/errors.ts';
import { type TaskOptions, TaskQueue } from '../core/task.ts';
import { TimeShare } from '../core/time-share.ts';
import type { Simulation } from '../simulation/simulation.ts';
import type { SimulationState } from '../simulation/state.ts';
import type { App } from './app.ts';
import type { Notices } from './services/notices.ts';

/** How much of a run's time one lookout may take. */
const TIME_SHARE = 0.2;
/** A run that has had no batch for this long is slow or held, and can be read like a board at rest. */
const GRACE_MS = 60;

export interface Question<Answer> {
  /** Reads the board, as often as it needs to. */
  ask(engine: Engine, task: TaskOptions): Promise<Answer>;
  /** Hears only answers that are true of the board as it now stands. */
  onAnswer(answer: Answer): void;
}

/**
 * Keeps the answer to a question about the board up to date, through runs, edits and Undo. It never makes the user
 * wait: a board at rest is read without being held, and the answer is dropped if the board has changed meanwhile. A
 * running board is read between two batches.
 */
export class Lookout<Answer> {
  readonly #simulation: Simulation;
  readonly #notices: Notices;
  readonly #question: Question<Answer>;
  readonly #queue = new TaskQueue();
  readonly #time = new TimeShare({ firstCostMs: 0 });
  readonly #stops: readonly (() => void)[];
  #latest = new AbortController();
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor({ simulation, notices }: Pick<App, 'simulation' | 'notices'>, question: Question<Answer>) {
    this.#simulation = simulation;
    this.#notices = notices;
    this.#question = question;
    this.#stops = [
      simulation.subscribe((state, previous) => needsLook(state, previous) && this.refresh()),
      simulation.observe({ afterBatch: ({ signal }) => this.#lookBetweenBatches(signal) }),
    ];
    this.refresh();
  }

  /** Call it when the question has changed. */
  refresh(): void {
    this.#latest.abort();
    if (!this.#simulation.state.isRunning) void this.#look();
    else this.#timer ??= setTimeout(() => this.#look(), this.#time.waitMs(TIME_SHARE) + GRACE_MS);
  }

  stop(): void {
    this.#dropLooks();
    for (const stop of this.#stops) stop();
  }

  async #lookBetweenBatches(interruption: AbortSignal): Promise<void> {
    if (!this.#simulation.state.isRunning || interruption.aborted || !this.#time.isDue(TIME_SHARE)) return;
    await this.#time.time(() => this.#look(interruption));
  }

  #dropLooks(): void {
    this.#latest.abort();
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  #look(interruption?: AbortSignal): Promise<void> {
    this.#dropLooks();
    const controller = new AbortController();
    const { signal } = controller;
    this.#latest = controller;
    interruption?.addEventListener('abort', () => controller.abort());
    return this.#queue.run(async () => {
      const { engine, isLost } = this.#simulation.state;
      if (signal.aborted || isLost) return;
      const { generation } = engine;
      const isOfUse = (): boolean => !signal.aborted && engine.generation === generation;
      try {
        const answer = await this.#question.ask(engine, { signal });
        if (isOfUse()) this.#question.onAnswer(answer);
      } catch (error) {
        // A lost GPU is for recovery to tell of.
        if (isOfUse() && !(error instanceof ContextLostError)) this.#notices.report(error);
      }
    });
  }
}

/** The generations of a run are left out, since it is looked at between its batches. */
function needsLook(state: SimulationState, previous: SimulationState): boolean {
  if (!state.isRunning && state.generation !== previous.generation) return true;
  return (['engine', 'revision', 'isRunning', 'isLost'] as const).some((part) => state[part] !== previous[part]);
}
