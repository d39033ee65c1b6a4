import { checkWholeNumber } from '../core/checks.ts';
import type { BoardSetup, Engine, EngineFactory } from '../core/engine.ts';
import { ContextLostError, InputError } from '../core/errors.ts';
import type { Size } from '../core/geometry.ts';
import { Observable } from '../core/observable.ts';
import type { TaskOptions } from '../core/task.ts';
import { type Action, type ActionOptions, DEFAULT_LABELS } from './actions.ts';
import { Bookmarks } from './bookmarks.ts';
import { type BoardRecord, History, type Keeper } from './history/history.ts';
import { Jumper, type JumpOptions } from './jumps/jumper.ts';
import type { Observer } from './observer.ts';
import { Publisher } from './publisher.ts';
import { countDropped } from './resize.ts';
import { RunLoop } from './run-loop.ts';
import { Scheduler, type Task } from './scheduler.ts';
import type { Risk, SimulationState, StateListener } from './state.ts';

export const GO_TO_LABEL = 'Going to the generation';

/**
 * A board that runs, takes edits and remembers its past. Calls take effect in the order they were made, and interrupt a
 * run only for as long as they need. One that fails, or is cancelled with an AbortError, rejects and changes nothing,
 * except that one which was running generations forward stays at the generation it had reached.
 */
export class Simulation {
  readonly bookmarks = new Bookmarks();
  readonly #history: History;
  readonly #scheduler = new Scheduler((task) => this.#publisher.update({ task }));
  readonly #publisher: Publisher;
  readonly #loop: RunLoop;
  readonly #errorListeners = new Set<(error: unknown) => void>();
  #isDisposed = false;

  /** Starts with an empty board, paused, at full speed. Without `jumps`, every generation is stepped. */
  static async create(createEngine: EngineFactory, setup: BoardSetup, jumps?: JumpOptions): Promise<Simulation> {
    return new Simulation(new History(await createEngine(setup), createEngine, new Jumper(jumps)));
  }

  private constructor(history: History) {
    const fail = (error: unknown): void => this.#fail(error);
    this.#history = history;
    this.#publisher = new Publisher(history, this.#scheduler, () => this.#loop.state, fail);
    this.#loop = new RunLoop(history, this.#scheduler, this.#publisher, fail);
    this.subscribe((state) => history.notePopulation(state));
    history.isJumping.onChange((isJumping) => this.#publisher.update({ isJumping }));
    history.generationOnWay.onChange((generationOnWay) => this.#publisher.update({ generationOnWay }));
    this.#publisher.noteCounted({ generation: history.present.generation, population: 0 });
    this.#publisher.show();
  }

  get state(): SimulationState {
    return this.#publisher.state;
  }

  /** Makes scratch engines, which are the caller's to dispose. */
  get createEngine(): EngineFactory {
    return this.#history.createEngine;
  }

  /** Takes scratch engines a long way. */
  get jumper(): Jumper {
    return this.#history.jumper;
  }

  subscribe(listener: StateListener): () => void {
    return this.#publisher.subscribe(listener);
  }

  /** One part of the state, as a value that follows it from now on. */
  track<Value>(select: (state: SimulationState) => Value): Observable<Value> {
    const part = new Observable(select(this.state));
    this.subscribe((state) => (part.value = select(state)));
    return part;
  }

  /** Hears of errors that no call can reject with, such as one that stopped a run. */
  onError(listener: (error: unknown) => void): void {
    this.#errorListeners.add(listener);
  }

  observe(observer: Observer): () => void {
    return this.#loop.observe(observer);
  }

  /** Sets who is asked before anything that history cannot make safe. Until then, everything goes ahead. */
  guard(confirm: (risk: Risk) => Promise<boolean>): void {
    this.#history.confirm = confirm;
  }

  /** Sets who is handed the boards that are replaced, and the drawing that a new course cuts off. */
  setKeeper(keeper: Keeper): void {
    this.#history.keeper = keeper;
  }

  /** Runs exactly this many generations, or with 0 until paused. */
  run(generations = 0): void {
    checkWholeNumber('The number of iterations', generations);
    if (this.#isDisposed) return;
    if (this.#history.isLost) throw new ContextLostError();
    this.#loop.start(generations || Infinity);
    this.#publisher.update(this.#loop.state);
  }

  /** The state says "paused" a moment later, together with the generation at which the board stopped. */
  pause(): void {
    if (!this.#loop.isRunning) return;
    const wasJumping = this.#history.isJumping.value;
    this.#loop.stop();
    if (this.#scheduler.backlog > 0) this.#publisher.update(this.#loop.state);
    // After a reload HashLife has forgotten all, and the same jumps would take far longer.
    const store = async ({ signal }: Task): Promise<void> =>
      wasJumping ? this.#history.storeIfQuick(signal) : undefined;
    this.#schedule(null, store).catch((error: unknown) => this.#fail(error));
  }

  /** Pauses or runs. Unlike a look at `state.isRunning`, it is right however quickly it is repeated. */
  toggle(generations = 0): void {
    if (this.#loop.isRunning) this.pause();
    else this.run(generations);
  }

  /** Holds a run still, without ending it, until the returned function is called. Edits and steps go on meanwhile. */
  suspend(): () => void {
    return this.#loop.suspend();
  }

  setSpeed(generationsPerSecond: number): void {
    if (!(generationsPerSecond >= 1)) {
      throw new InputError(`The speed must be 1 generation a second or more, not ${generationsPerSecond}.`);
    }
    this.#loop.setSpeed(generationsPerSecond, null);
    this.#publisher.update({ speed: generationsPerSecond, generationsPerFrame: null });
  }

  /** A speed past the highest, until the next `setSpeed`. */
  setGenerationsPerFrame(generationsPerFrame: number): void {
    checkWholeNumber('The generations a frame', generationsPerFrame, 1);
    this.#loop.setSpeed(Infinity, generationsPerFrame);
    this.#publisher.update({ speed: Infinity, generationsPerFrame });
  }

  /** Cancels long work, under way or waiting, or else pauses. False if there was nothing to stop. */
  cancel(): boolean {
    if (this.#scheduler.cancel()) return true;
    const wasRunning = this.#loop.isRunning;
    this.pause();
    return wasRunning;
  }

  /** Pauses, and steps. */
  async step(generations = 1): Promise<void> {
    checkWholeNumber('The number of generations', generations);
    await this.#pauseThen('Step', (task) => this.#loop.step(generations, task));
  }

  /** A run goes on afterwards, unless the action is `create` or clears the whole board. */
  apply(action: Action, { label = DEFAULT_LABELS[action.kind], gesture }: ActionOptions = {}): Promise<void> {
    if (action.kind === 'create' || (action.kind === 'clear' && !action.region)) this.#loop.stop();
    // Esc must not take a piece out of a stroke, so its parts get no label: only labelled work is cancelled.
    const isStroke = action.kind === 'stamp' && gesture !== undefined;
    return this.#schedule(
      isStroke ? null : label,
      async (task) => {
        const before = this.#history.present.origin;
        await this.#history.apply(action, label, gesture, task);
        const { origin } = this.#history.present;
        if (action.kind === 'create' && action.bookmarks) this.bookmarks.set(origin, action.bookmarks);
        // A stamp that is too large to log starts a new board in history, but not in the user's eyes.
        if (action.kind === 'stamp' && origin !== before) this.bookmarks.set(origin, this.bookmarks.of(before));
      },
      () => (isStroke ? this.#publisher.showEdited() : this.#publisher.showAtRest()),
    );
  }

  /** Holds the board still for `read`, which must not change it. A label gives it a progress bar and Cancel. */
  hold<Result>(label: string | null, read: (engine: Engine, task: Task) => Promise<Result>): Promise<Result> {
    return this.#schedule(label, async (task) => {
      await this.#publisher.showAtRest();
      return read(this.#history.engine, task);
    });
  }

  countDropped(size: Size): Promise<number> {
    return this.hold('Counting cells', (engine, task) => countDropped(engine, size, task));
  }

  /** Like all moves through history, it pauses. At the start of the timeline it does nothing else. */
  back(): Promise<void> {
    return this.#pauseThen('Going back', async (task) => {
      const { generation } = this.#history.present;
      if (generation > this.#history.state.earliest) await this.#history.goTo(generation - 1, task);
    });
  }

  /** Follows the timeline, edits included; past its end, it steps or jumps. Going forward stops where it is cancelled. */
  goTo(generation: number): Promise<void> {
    return this.#pauseThen(GO_TO_LABEL, (task) => this.#history.goTo(generation, task));
  }

  reset(): Promise<void> {
    return this.#pauseThen('Going to the start', (task) => this.#history.goTo(this.#history.state.earliest, task));
  }

  /** Returns to the board as it was just before the last action, at that generation. */
  undo(): Promise<void> {
    return this.#pauseThen('Undo', (task) => this.#history.undo(task));
  }

  /** Returns to the board that Undo left. */
  redo(): Promise<void> {
    return this.#pauseThen('Redo', (task) => this.#history.redo(task));
  }

  /** A scratch engine with the board at any generation of the timeline. A run goes on meanwhile. */
  async boardAt(generation: number, task: TaskOptions = {}): Promise<Engine> {
    return this.#history.boardAt(generation, task);
  }

  /** Forgets the boards before this one, such as the empty one that the simulation started with. */
  forgetPast(): Promise<void> {
    return this.#schedule(null, async () => this.#history.forgetPast());
  }

  async setHistoryBudget(bytes: number): Promise<void> {
    checkWholeNumber("History's budget", bytes);
    await this.#schedule(null, () => this.#history.setBudget(bytes));
  }

  /** The present board as plain data, at once and even while lost. Null if history does not hold it. */
  record(): BoardRecord | null {
    return this.#history.record();
  }

  /** Replaces the board with a recorded one, which can be undone like any action. */
  restore(record: BoardRecord, label: string): Promise<void> {
    return this.#pauseThen(label, (task) => this.#history.restore(record, label, task));
  }

  /** Says that the engine has gone. The simulation also finds that out by itself, from a ContextLostError. */
  lose(): void {
    if (this.#history.isLost || this.#isDisposed) return;
    this.#history.lose();
    this.#loop.stop();
    this.#scheduler.abortAll(new ContextLostError());
    this.#publisher.show();
  }

  /** Says that the engine computes wrongly. The board is lost, and `recover` uses nothing that engines have worked out. */
  distrust(): void {
    this.#history.forgetComputed();
    this.lose();
  }

  /** Rebuilds a lost board, paused. False if history did not hold it; the board is then empty. */
  recover(createEngine: EngineFactory): Promise<boolean> {
    return this.#scheduler.foreground('Recovering the board', (task) =>
      this.#thenShow(() => this.#history.recover(createEngine, task)),
    );
  }

  /** Resolves when all that was asked for is done and published. During a run it waits for a gap between batches. */
  idle(): Promise<void> {
    return this.#scheduler.idle();
  }

  dispose(): void {
    this.#isDisposed = true;
    this.#publisher.dispose();
    this.#loop.stop();
    this.#scheduler.abortAll();
    this.#history.dispose();
    // Work that was under way may still hand over an engine.
    void this.#scheduler.idle().then(() => this.#history.dispose());
  }

  #pauseThen(label: string, work: (task: Task) => Promise<void>): Promise<void> {
    this.#loop.stop();
    return this.#schedule(label, work);
  }

  #schedule<Result>(
    label: string | null,
    work: (task: Task) => Promise<Result>,
    show?: () => Promise<void>,
  ): Promise<Result> {
    return this.#scheduler.foreground(label, async (task) => {
      if (this.#isDisposed) throw new DOMException('The simulation has ended.', 'AbortError');
      if (this.#history.isLost) throw new ContextLostError();
      return this.#thenShow(() => work(task), show);
    });
  }

  async #thenShow<Result>(work: () => Promise<Result>, show = () => this.#publisher.showAtRest()): Promise<Result> {
    try {
      return await work();
    } catch (error) {
      if (error instanceof ContextLostError) this.lose();
      throw error;
    } finally {
      this.#history.generationOnWay.value = null;
      if (!this.#loop.isRunning) this.#history.isJumping.value = false;
      if (!this.#isDisposed) await show().catch((error: unknown) => this.#fail(error));
    }
  }

  #fail(error: unknown): void {
    if (error instanceof ContextLostError) this.lose();
    if (this.#history.isLost || this.#isDisposed) return;
    this.#loop.stop();
    this.#publisher.show();
    for (const listener of this.#errorListeners) listener(error);
  }
}
