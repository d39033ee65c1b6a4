/** Shares many small jobs among threads, and gives their results as if one thread had done them in turn. */
import { Breather, type TaskOptions, TaskQueue, unlessAborted } from '../core/task.ts';
import { countCores } from '../engines/cpu/platform.ts';
import { ServiceThread, serveInThread } from '../engines/cpu/service-thread.ts';

/**
 * A result waits for those before it, so one slow job would idle the other threads if they could not get this far
 * ahead. No more jobs and results than this are held for each thread.
 */
export const JOBS_AHEAD_PER_THREAD = 4;

/** Jobs and results cross between threads, so they may hold only JSON's values, `Bitmap`s and `Uint8Array`s. */
export interface Work<Job, Result> {
  /** The text of a worker that calls `serveJobs(run)`, as an import that ends in `?script` gives it. */
  readonly script: string;
  run(job: Job, task: TaskOptions): Promise<Result>;
}

export interface PoolOptions extends Pick<TaskOptions, 'signal'> {
  /** The most threads to take. The default is one for each core, and 1 is the calling thread. */
  readonly threads?: number;
  /** For so many milliseconds the calling thread does the jobs itself, in case that is all that they take. */
  readonly headStartMs?: number;
}

type JobService = {
  greet(): void;
  run(task: TaskOptions, job: unknown): Promise<unknown>;
};

/** All that a worker's entry calls. */
export function serveJobs<Job, Result>(run: Work<Job, Result>['run']): void {
  const service: JobService = { greet: () => undefined, run: (task, job) => run(job as Job, task) };
  serveInThread(service);
}

/**
 * The results, in the order of the jobs. A job that fails ends the work when its turn comes. A lone job is done in the
 * calling thread, and so are all where threads are forbidden. However the generator ends, its threads end with it.
 */
export async function* inThreads<Job, Result>(
  work: Work<Job, Result>,
  jobs: Iterable<Job> | AsyncIterable<Job>,
  { threads = countCores(), headStartMs = 0, signal }: PoolOptions = {},
): AsyncGenerator<Result> {
  const pool = new Pool(work, threads);
  const mostAhead = threads === 1 ? 1 : threads * JOBS_AHEAD_PER_THREAD;
  const results: Promise<Result>[] = [];
  const nextResult = (): Promise<Result> => unlessAborted(results.shift() as Promise<Result>, signal);
  const headStartEnd = performance.now() + headStartMs;
  try {
    signal?.addEventListener('abort', pool.end);
    for await (const { job, isLone } of markLone(jobs)) {
      signal?.throwIfAborted();
      if (performance.now() < headStartEnd) {
        yield await unlessAborted(pool.runHere(job), signal);
        continue;
      }
      const result = isLone || threads === 1 ? pool.runHere(job) : pool.run(job);
      // A failure is thrown in its turn, or never if the caller has left by then.
      result.catch(() => undefined);
      if (results.push(result) === mostAhead) yield await nextResult();
    }
    while (results.length > 0) yield await nextResult();
  } finally {
    signal?.removeEventListener('abort', pool.end);
    pool.end();
  }
}

/** Holds the first job back until it is known whether another follows. */
async function* markLone<Job>(jobs: Iterable<Job> | AsyncIterable<Job>): AsyncGenerator<{ job: Job; isLone: boolean }> {
  const held: Job[] = [];
  let count = 0;
  for await (const job of jobs) {
    held.push(job);
    if (++count > 1) yield* held.splice(0).map((each) => ({ job: each, isLone: false }));
  }
  yield* held.map((job) => ({ job, isLone: true }));
}

class Pool<Job, Result> {
  readonly #work: Work<Job, Result>;
  readonly #mostThreads: number;
  readonly #threads: ServiceThread<JobService>[] = [];
  /** The jobs that no thread has taken yet, each as a function that has a given thread do it. */
  readonly #waiting: ((thread: ServiceThread<JobService> | null) => Promise<void>)[] = [];
  /** Null stands for a thread that could not start. */
  readonly #idle: (ServiceThread<JobService> | null)[] = [];
  #threadsAskedFor = 0;

  readonly #ended = new AbortController();
  readonly #here = new TaskQueue();
  readonly #breather = new Breather({ signal: this.#ended.signal });

  constructor(work: Work<Job, Result>, mostThreads: number) {
    this.#work = work;
    this.#mostThreads = mostThreads;
  }

  runHere(job: Job): Promise<Result> {
    return this.#here.run(async () => {
      await this.#breather.breathe();
      return this.#work.run(job, { signal: this.#ended.signal });
    });
  }

  run(job: Job): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.#waiting.push((thread) =>
        (thread ? (thread.call('run', {}, job) as Promise<Result>) : this.runHere(job)).then(resolve, reject),
      );
      if (this.#idle.length > 0) void this.#keepBusy(this.#idle.pop() ?? null);
      else if (this.#threadsAskedFor < this.#mostThreads) void this.#start().then((thread) => this.#keepBusy(thread));
    });
  }

  readonly end = (): void => {
    this.#ended.abort();
    this.#waiting.length = 0;
    for (const thread of this.#threads) thread.end();
  };

  async #start(): Promise<ServiceThread<JobService> | null> {
    this.#threadsAskedFor++;
    try {
      const thread = new ServiceThread<JobService>(this.#work.script);
      this.#threads.push(thread);
      await thread.call('greet', {});
      return thread;
    } catch {
      return null;
    }
  }

  async #keepBusy(thread: ServiceThread<JobService> | null): Promise<void> {
    for (let doNext = this.#waiting.shift(); doNext; doNext = this.#waiting.shift()) await doNext(thread);
    this.#idle.push(thread);
  }
}
