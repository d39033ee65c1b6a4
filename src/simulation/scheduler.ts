import { type TaskOptions, TaskQueue } from '../core/task.ts';
import type { TaskState } from './state.ts';

/** Work that ends sooner than this shows no progress bar. */
const QUIET_MS = 150;

export interface Task extends TaskOptions {
  readonly signal: AbortSignal;
}

/**
 * Gives the board to one piece of work at a time. What the user asks for is in the foreground, and is done in the order
 * it was asked. The run is in the background, and is interrupted as soon as anything else waits.
 */
export class Scheduler {
  readonly #queue = new TaskQueue();
  readonly #background = new Set<AbortController>();
  readonly #foreground = new Set<AbortController>();
  readonly #cancellable = new Set<AbortController>();
  readonly #showTask: (task: TaskState | null) => void;

  constructor(showTask: (task: TaskState | null) => void) {
    this.#showTask = showTask;
  }

  /** How much foreground work there is, the piece under way included. */
  get backlog(): number {
    return this.#foreground.size;
  }

  /** Work with a label shows its progress and can be cancelled. */
  foreground<Result>(label: string | null, work: (task: Task) => Promise<Result>): Promise<Result> {
    const controller = new AbortController();
    const { signal } = controller;
    this.#foreground.add(controller);
    if (label !== null) this.#cancellable.add(controller);
    this.interrupt();
    return this.#queue.run(async () => {
      try {
        signal.throwIfAborted();
        return await (label === null ? work({ signal }) : this.#withProgress(label, signal, work));
      } finally {
        this.#foreground.delete(controller);
        this.#cancellable.delete(controller);
      }
    });
  }

  /** Being interrupted is no error here: the promise resolves, even if the work never got to start. */
  background(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
    const controller = new AbortController();
    const { signal } = controller;
    this.#background.add(controller);
    return this.#queue.run(async () => {
      try {
        if (!signal.aborted) await work(signal);
      } catch (error) {
        if (error !== signal.reason) throw error;
      } finally {
        this.#background.delete(controller);
      }
    });
  }

  /** Aborts the background work, under way or waiting. */
  interrupt(): void {
    for (const controller of this.#background) controller.abort();
  }

  /** Cancels the labelled work, under way or waiting, and says whether there was any. */
  cancel(): boolean {
    const controllers = [...this.#cancellable];
    this.#cancellable.clear();
    for (const controller of controllers) controller.abort();
    return controllers.length > 0;
  }

  /** Ends everything, labelled or not. */
  abortAll(reason?: Error): void {
    this.interrupt();
    for (const controller of this.#foreground) controller.abort(reason);
  }

  /** Resolves when no work is under way or waiting. */
  async idle(): Promise<void> {
    while (this.#foreground.size + this.#background.size > 0) await this.#queue.run(() => undefined);
  }

  async #withProgress<Result>(
    label: string,
    signal: AbortSignal,
    work: (task: Task) => Promise<Result>,
  ): Promise<Result> {
    let progress = 0;
    let isShown = false;
    const timer = setTimeout(() => {
      isShown = true;
      this.#showTask({ label, progress });
    }, QUIET_MS);
    const onProgress = (fraction: number): void => {
      const isNoticeable = Math.floor(fraction * 200) !== Math.floor(progress * 200);
      progress = fraction;
      if (isShown && isNoticeable) this.#showTask({ label, progress });
    };
    try {
      return await work({ signal, onProgress });
    } finally {
      clearTimeout(timer);
      if (isShown) this.#showTask(null);
      isShown = false;
    }
  }
}
