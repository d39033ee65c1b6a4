import type { Size } from '../core/geometry.ts';
import { TimeShare } from '../core/time-share.ts';
import type { History } from './history/history.ts';
import type { CountedGeneration } from './observer.ts';
import type { Scheduler } from './scheduler.ts';
import type { RunState, SimulationState, StateListener } from './state.ts';
import { perBoardSize } from './timing.ts';

/** In a run that is never idle, counting may take this share of the time, and start this often. */
const COUNT_TIME_SHARE = 0.03;
const SHORTEST_COUNT_GAP_MS = 200;
/** Up to 4096² and a little more, a count is quick enough to wait for. */
const MOST_CELLS_TO_WAIT_FOR = 2 ** 25;
/** A run too large to count often still shows its generation this often. */
const LONGEST_SILENCE_MS = 250;

/** Makes the state that subscribers see, and decides when the population is counted for it. */
export class Publisher {
  readonly #history: History;
  readonly #scheduler: Scheduler;
  readonly #runState: () => RunState;
  readonly #fail: (error: unknown) => void;
  readonly #listeners = new Set<StateListener>();
  readonly #restListeners = new Set<() => void>();
  /** The first count of a small board is slow only because it compiles a shader, and must not delay the next. */
  readonly #countTime = perBoardSize((size) => new TimeShare(isQuickToCount(size) ? { firstCostMs: 0 } : {}));
  #lastCount: { readonly revision: number; readonly generation: number; readonly population: number } | null = null;
  #state: SimulationState | null = null;
  #shownAt = 0;

  constructor(history: History, scheduler: Scheduler, runState: () => RunState, fail: (error: unknown) => void) {
    this.#history = history;
    this.#scheduler = scheduler;
    this.#runState = runState;
    this.#fail = fail;
  }

  get state(): SimulationState {
    this.#state ??= this.#read();
    return this.#state;
  }

  subscribe(listener: StateListener): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Hears of each `showAtRest`, with which every piece of work and every run ends. */
  onRest(listener: () => void): void {
    this.#restListeners.add(listener);
  }

  /** Changes what does not depend on the board, and so may change at any time. */
  update(change: Partial<SimulationState>): void {
    const previous = this.state;
    const state = { ...previous, ...change };
    this.#state = state;
    for (const listener of [...this.#listeners]) listener(state, previous);
  }

  /** Publishes the board as it is, without asking the engine for anything. */
  show(): void {
    this.#shownAt = performance.now();
    try {
      this.update(this.#read());
    } finally {
      this.#history.notePublished();
    }
  }

  /** Publishes history's state alone, if what it holds has changed. */
  showHistory(): void {
    const [history, shown] = [this.#history.state, this.state.history];
    if (history.bytes !== shown.bytes || history.earliest !== shown.earliest) this.update({ history });
  }

  /** A small board is counted first. A large one is shown at once, and again when there has been time to count it. */
  async showAtRest(): Promise<void> {
    const isQuick = isQuickToCount(this.#history.engine);
    try {
      if (isQuick && !this.#history.isLost) await this.#count();
    } finally {
      this.show();
    }
    if (!isQuick) this.#scheduler.background((signal) => this.#countAtRest(signal)).catch(this.#fail);
    for (const listener of this.#restListeners) listener();
  }

  /** While more edits are waiting, as during a stroke, the board is counted no more often than in a run. */
  async showEdited(): Promise<void> {
    if (this.#scheduler.backlog > 1 && !this.#isCountDue(0)) this.show();
    else await this.showAtRest();
  }

  /**
   * After a batch of a run, with `idleMs` until the next; Infinity if every generation is to be shown. A small board is
   * shown only together with its count, so that the population never flickers. `spareMs` may go on a count in any case.
   */
  async showRunning(idleMs: number, signal: AbortSignal, spareMs = 0): Promise<void> {
    const isQuick = isQuickToCount(this.#history.engine);
    const isOverdue = idleMs === Infinity || performance.now() - this.#shownAt > LONGEST_SILENCE_MS;
    if (!isQuick && isOverdue && this.#population === null) this.show();
    // Counting a large board must not slow even a slow run, so it has only the time of one generation.
    const freeMs = isQuick ? idleMs : Math.min(idleMs, 1000 / this.state.speed);
    if (this.#isCountDue(Math.max(freeMs, spareMs))) await this.#count(signal);
    if (this.#population !== null) this.show();
  }

  noteCounted({ generation, population }: Pick<CountedGeneration, 'generation' | 'population'>): void {
    this.#lastCount = { revision: this.#history.present.revision, generation, population };
  }

  dispose(): void {
    this.#listeners.clear();
    this.#restListeners.clear();
  }

  /** Null unless the last count was of the present board. */
  get #population(): number | null {
    const { revision, generation } = this.#history.present;
    const last = this.#lastCount;
    return last?.revision === revision && last.generation === generation ? last.population : null;
  }

  #isCountDue(idleMs: number): boolean {
    const time = this.#countTime(this.#history.engine);
    return idleMs > time.costMs || time.isDue(COUNT_TIME_SHARE, SHORTEST_COUNT_GAP_MS);
  }

  async #count(signal?: AbortSignal): Promise<void> {
    if (this.#population !== null) return;
    const { engine } = this.#history;
    const population = await this.#countTime(engine).time(() => engine.population({ signal }));
    this.noteCounted({ generation: engine.generation, population });
  }

  async #countAtRest(signal: AbortSignal): Promise<void> {
    if (this.state.population !== null || this.#runState().isRunning || this.#history.isLost) return;
    await this.#count(signal);
    this.show();
  }

  #read(): SimulationState {
    const { engine, present, skipped, isLost, state: history } = this.#history;
    const { width, height, rule } = engine;
    const way = { isJumping: this.#history.isJumping.value, generationOnWay: this.#history.generationOnWay.value };
    const board = { engine, width, height, rule, ...present, skipped, population: this.#population };
    return { ...board, ...this.#runState(), task: this.#state?.task ?? null, ...way, isLost, history };
  }
}

function isQuickToCount({ width, height }: Size): boolean {
  return width * height <= MOST_CELLS_TO_WAIT_FOR;
}
