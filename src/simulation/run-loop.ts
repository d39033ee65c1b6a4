import { yieldToEvents } from '../core/task.ts';
import type { History } from './history/history.ts';
import type { Journey } from './jumps/jumper.ts';
import { type CountedGeneration, type Observer, Observers, type StillBoard, stepInDetail } from './observer.ts';
import type { Publisher } from './publisher.ts';
import type { Scheduler, Task } from './scheduler.ts';
import type { RunState } from './state.ts';
import { BatchSizer, FRAME_MS, Metronome, RateMeter } from './timing.ts';

/** A run has no end in sight, so a bet on jumps is weighed against this many frames. */
const FRAMES_AHEAD = 100;

interface Run {
  /** Infinity if it runs until paused. */
  readonly total: number;
  readonly meter: RateMeter;
  done: number;
  /** Begun anew after each edit and each change of speed. */
  journey: Journey | null;
}

/** Advances the board in batches, at a set speed or as fast as it goes. Anything else may interrupt a batch. */
export class RunLoop {
  readonly #observers = new Observers();
  readonly #history: History;
  readonly #scheduler: Scheduler;
  readonly #publisher: Publisher;
  readonly #fail: (error: unknown) => void;
  readonly #sizer = new BatchSizer();
  #sizedRevision = 0;
  #metronome = new Metronome(Infinity, 0);
  #generationsPerFrame: number | null = null;
  /** A jump can be over well within its frame. */
  #nextJumpAt = 0;
  #run: Run | null = null;
  /** The time between the last two batches that went on observers, drawing and other events. */
  #overheadMs = 0;
  #wake: (() => void) | null = null;
  readonly #suspensions = new Set<object>();

  constructor(history: History, scheduler: Scheduler, publisher: Publisher, fail: (error: unknown) => void) {
    this.#history = history;
    this.#scheduler = scheduler;
    this.#publisher = publisher;
    this.#fail = fail;
    publisher.onRest(() => this.#observeAtRest());
  }

  get isRunning(): boolean {
    return this.#run !== null;
  }

  get state(): RunState {
    const run = this.#run;
    return {
      isRunning: run !== null,
      run: run && run.total < Infinity ? { done: run.done, total: run.total } : null,
      speed: this.#metronome.speed,
      generationsPerFrame: this.#generationsPerFrame,
      generationsPerSecond: run?.meter.rate ?? 0,
    };
  }

  observe(observer: Observer): () => void {
    const remove = this.#observers.add(observer);
    if (observer.atRest) this.#observeAtRest();
    return remove;
  }

  setSpeed(speed: number, generationsPerFrame: number | null): void {
    const now = performance.now();
    this.#generationsPerFrame = generationsPerFrame;
    if (this.#run) this.#run.journey = null;
    // A jump may have far to go.
    if (this.#run && this.#history.isJumping.value) this.#scheduler.interrupt();
    this.#metronome = new Metronome(speed, now + Math.min(this.#metronome.restMs(now), 1000 / speed));
    this.#wake?.();
  }

  start(total: number): void {
    this.stop();
    // Observers may still be busy with the board at rest.
    this.#scheduler.interrupt();
    const now = performance.now();
    const run = { total, meter: new RateMeter(), done: 0, journey: null };
    // The first generation comes at once, and would otherwise count as infinitely fast.
    run.meter.add(0, now - 1000 / this.#metronome.speed);
    this.#metronome = new Metronome(this.#metronome.speed, now);
    this.#run = run;
    this.#drive(run).catch(this.#fail);
  }

  stop(): void {
    if (!this.#run) return;
    this.#end();
    this.#scheduler.interrupt();
    this.#wake?.();
  }

  /** Runs no generation until the returned function is called. */
  suspend(): () => void {
    const suspension = {};
    this.#suspensions.add(suspension);
    if (this.#run) this.#scheduler.interrupt();
    return () => {
      if (!this.#suspensions.delete(suspension)) return;
      // A new metronome, or the run would hurry to make up for the wait.
      this.#metronome = new Metronome(this.#metronome.speed, performance.now());
      this.#wake?.();
    };
  }

  /** Steps outside a run. The caller has the board from the scheduler. */
  async step(generations: number, task: Task): Promise<void> {
    const end = this.#history.present.generation + generations;
    for (let left = generations; left > 0; left = end - this.#history.present.generation) {
      await this.#batch(left, null, task, () => this.#publisher.showAtRest());
    }
    this.#scheduler.background((signal) => this.#storeBoard(signal)).catch(this.#fail);
  }

  async #drive(run: Run): Promise<void> {
    while (this.#run === run) {
      await this.#scheduler.background((signal) => this.#runBatch(run, signal));
      if (this.#run === run) await this.#rest();
    }
  }

  async #runBatch(run: Run, signal: AbortSignal): Promise<void> {
    const { engine, jumper } = this.#history;
    const { revision, era } = this.#history.present;
    const metronome = this.#metronome;
    if (this.#suspensions.size > 0 || metronome.restMs(performance.now()) > 1) return;
    if (this.#sizedRevision !== revision) this.#sizer.startAgain();
    this.#sizedRevision = revision;

    const left = Math.min(run.total - run.done, Math.max(Number.MAX_SAFE_INTEGER - engine.generation, 1));
    const perFrame = this.#generationsPerFrame;
    if (run.journey?.course !== era || run.journey.engine !== engine) run.journey = jumper.begin(engine, era);
    const { journey } = run;
    const isJump =
      perFrame !== null &&
      (await jumper.shouldJump(journey, Math.min(perFrame, left), Math.min(FRAMES_AHEAD * perFrame, left), { signal }));
    signal.throwIfAborted();
    this.#history.isJumping.value = isJump;

    const start = performance.now();
    if (isJump) this.#nextJumpAt = start + FRAME_MS;
    const wanted = isJump ? perFrame : Math.min(this.#sizer.sizeIn(perFrame ?? 1), metronome.startBatch(start));
    await this.#batch(Math.min(wanted, left), isJump ? journey : null, { signal }, async (generations, stepMs) => {
      const now = performance.now();
      // Drawing and observing after every jump are part of its price.
      if (isJump) journey.wager.settle(this.#overheadMs, 0);
      else if (!signal.aborted) {
        this.#sizer.learn(generations, now - start, this.#overheadMs);
        journey.wager.noteSteps(generations, stepMs);
      }
      metronome.endBatch(generations, now);
      run.meter.add(generations, now);
      run.done += generations;
      if (run.done === run.total && this.#run === run) this.#end();
      if (!this.#run) await this.#publisher.showAtRest();
      else
        await this.#publisher.showRunning(
          metronome.showsEach ? Infinity : metronome.restMs(now),
          signal,
          isJump ? stepMs : 0,
        );
    });
    await this.#storeBoard(signal);
  }

  #end(): void {
    this.#run = null;
    this.#history.isJumping.value = false;
  }

  /** Storing the board can make history forget its oldest past. Once paused, no later batch would publish that. */
  async #storeBoard(signal: AbortSignal): Promise<void> {
    await this.#history.afterBatch(signal);
    if (!this.#run) this.#publisher.showHistory();
  }

  /** Whatever generations were run are shown and observed, even if the batch was interrupted. With a journey, it jumps. */
  async #batch(
    wanted: number,
    journey: Journey | null,
    task: Task,
    show: (generations: number, stepMs: number) => Promise<void>,
  ): Promise<void> {
    const { engine } = this.#history;
    const { signal } = task;
    const board = this.#stillBoard(signal);
    await this.#observers.tell(signal, (observer) => observer.beforeBatch?.(board));
    signal.throwIfAborted();
    const from = engine.generation;
    const turnovers: CountedGeneration[] = [];
    const length = Math.min(wanted, this.#observers.longestBatch(from));
    const unlessInterrupted = (error: unknown): void => {
      if (error !== signal.reason) throw error;
    };
    const { detail } = this.#observers;
    const advance = async (): Promise<void> => {
      if (!journey) return stepInDetail(engine, length, detail, turnovers, task);
      // A jump leaves nothing of the generation before, so whoever needs that gets one step after it.
      const steps = detail ? 1 : 0;
      if (wanted > steps) await this.#history.jump(journey, wanted - steps, task);
      if (detail) await stepInDetail(engine, steps, detail, turnovers, task);
    };
    const stepStart = performance.now();
    await this.#history.advance(advance).catch(unlessInterrupted);

    const generations = engine.generation - from;
    if (generations > 0 && !this.#history.isLost) {
      const lastCounted = turnovers.at(-1);
      if (lastCounted) this.#publisher.noteCounted(lastCounted);
      await show(generations, performance.now() - stepStart).catch(unlessInterrupted);
      const start = performance.now();
      const batch = { ...board, generations, isJump: journey !== null, turnovers };
      await this.#observers.tell(signal, (observer) => observer.afterBatch?.(batch));
      this.#overheadMs = performance.now() - start;
    }
    signal.throwIfAborted();
  }

  #observeAtRest(): void {
    const observe = async (signal: AbortSignal): Promise<void> => {
      if (this.#run || this.#history.isLost) return;
      const board = this.#stillBoard(signal);
      await this.#observers.tell(signal, (observer) => (signal.aborted ? undefined : observer.atRest?.(board)));
      // Looking into the past can leave checkpoints.
      if (!signal.aborted) this.#publisher.showHistory();
    };
    this.#scheduler.background(observe).catch(this.#fail);
  }

  #stillBoard(signal: AbortSignal): StillBoard {
    return { engine: this.#history.engine, era: this.#history.present.era, signal };
  }

  async #rest(): Promise<void> {
    const start = performance.now();
    const restMs =
      this.#suspensions.size > 0 ? Infinity : Math.max(this.#metronome.restMs(start), this.#nextJumpAt - start);
    if (restMs < 1) {
      // No timer here: those of a hidden tab fire once a second or less.
      await yieldToEvents();
      this.#overheadMs += performance.now() - start;
      return;
    }
    await new Promise<void>((resolve) => {
      const timer = restMs < Infinity ? setTimeout(resolve, Math.ceil(restMs)) : undefined;
      this.#wake = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }
}
