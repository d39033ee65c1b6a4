/** What every piece of long work accepts. */
export interface TaskOptions {
  /** Aborting it makes the work stop soon and reject with the signal's reason. */
  readonly signal?: AbortSignal;
  /** Told the share done so far, from 0 to 1. */
  readonly onProgress?: (fraction: number) => void;
}

/** Options for one stage of a task: the stage's progress fills the task's from `from` to `to`. */
export function stageOf(task: TaskOptions | undefined, from: number, to: number): TaskOptions {
  return { signal: task?.signal, onProgress: (fraction) => task?.onProgress?.(from + fraction * (to - from)) };
}

export function isCancellation(error: unknown): boolean {
  return error instanceof Error && error.name === 'AbortError';
}

/** Stops waiting for work that cannot itself be stopped. A result that comes too late goes to `discard`. */
export function unlessAborted<Result>(
  work: Promise<Result>,
  signal: AbortSignal | undefined,
  discard?: (late: Result) => void,
): Promise<Result> {
  return new Promise((resolve, reject) => {
    const giveUp = (): void => reject(signal?.reason);
    if (signal?.aborted) giveUp();
    signal?.addEventListener('abort', giveUp);
    work
      .then((result) => (signal?.aborted ? discard?.(result) : resolve(result)), reject)
      .finally(() => signal?.removeEventListener('abort', giveUp));
  });
}

/** Lets waiting events run. A message, unlike a timer, is neither held for 4 ms nor slowed in a hidden tab. */
export function yieldToEvents(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

const LONGEST_STRETCH_MS = 12;

/** Keeps a long loop on the CPU from freezing its thread: await `breathe` between small pieces of the work. */
export class Breather {
  readonly #task: TaskOptions;
  #stretchStart = performance.now();

  constructor(task: TaskOptions = {}) {
    this.#task = task;
  }

  async breathe(fractionDone?: number): Promise<void> {
    if (performance.now() - this.#stretchStart > LONGEST_STRETCH_MS) {
      if (fractionDone !== undefined) this.#task.onProgress?.(fractionDone);
      await yieldToEvents();
      this.#stretchStart = performance.now();
    }
    this.#task.signal?.throwIfAborted();
  }
}

/** Runs tasks one at a time, in the order they were given. A task that fails does not stop the next. */
export class TaskQueue {
  #last: Promise<unknown> = Promise.resolve();

  run<Result>(task: () => Result | Promise<Result>): Promise<Result> {
    const result = this.#last.then(task);
    this.#last = result.catch(() => undefined);
    return result;
  }
}
