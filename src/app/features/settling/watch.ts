import { type DetectorOptions, SettlingDetector } from '../../../analysis/settling/detector.ts';
import { pinpoint } from '../../../analysis/settling/onset.ts';
import { stoppingPoint, type Verdict } from '../../../analysis/settling/verdict.ts';
import type { Engine, EngineFactory } from '../../../core/engine.ts';
import { Observable } from '../../../core/observable.ts';
import type { TaskOptions } from '../../../core/task.ts';
import type { Batch } from '../../../simulation/observer.ts';
import type { Simulation } from '../../../simulation/simulation.ts';

/** The watch only reads the board, so a simulation of any kind of engine will do. */
type WatchedSimulation = Pick<
  Simulation,
  'state' | 'createEngine' | 'subscribe' | 'observe' | 'hold' | 'pause' | 'boardAt' | 'idle' | 'goTo'
>;

export interface WatchOptions extends Pick<DetectorOptions, 'mostCellsToCopy'> {
  /** Whether to pause the run when the board settles. */
  readonly stops: boolean;
  /** Called after the watch has paused the run. */
  readonly onStop: () => void;
}

/** Feeds a simulation's batches to a `SettlingDetector`. An edit or a jump in time starts a new detector. */
export class SettlingWatch {
  readonly verdict = new Observable<Verdict | null>(null);

  readonly #simulation: WatchedSimulation;
  readonly #options: WatchOptions;
  readonly #undos: (() => void)[];
  #detector: SettlingDetector;

  constructor(simulation: WatchedSimulation, options: WatchOptions) {
    this.#simulation = simulation;
    this.#options = options;
    this.#detector = this.#newDetector();
    this.#undos = [
      simulation.subscribe((state, previous) => {
        if (state.revision === previous.revision) return;
        this.#detector = this.#newDetector();
        this.verdict.value = null;
      }),
      simulation.observe({
        longestBatch: (generation) =>
          this.verdict.value ? Number.POSITIVE_INFINITY : this.#detector.planBatch(generation, simulation.state.speed),
        afterBatch: (batch) => this.#afterBatch(batch),
      }),
    ];
  }

  dispose(): void {
    for (const undo of this.#undos) undo();
    this.verdict.value = null;
  }

  /** Proves or withdraws a `suspected` verdict. */
  confirm(): Promise<void> {
    return this.#simulation.hold('Comparing cells', async (engine, task) => {
      const verdict = this.verdict.value;
      if (verdict?.kind === 'suspected') this.verdict.value = await this.#detector.confirm(engine, verdict, task);
    });
  }

  /** Makes the verdict exact from the simulation's history, and goes to the first generation at which it shows. */
  async rewind(task: TaskOptions = {}): Promise<void> {
    const simulation = this.#simulation;
    const rough = this.verdict.value;
    if (!rough || rough.kind === 'suspected') return;
    simulation.pause();
    const { earliest, holdsBoard } = simulation.state.history;
    if (earliest > rough.latest || !holdsBoard) return;

    // The user may edit or run during the search, and must then be left where they are.
    const isOvertaken = (): boolean => this.verdict.value !== rough;
    const boardAt = (generation: number, options: TaskOptions): Promise<Engine> => {
      if (isOvertaken()) throw new DOMException('The board has changed.', 'AbortError');
      return simulation.boardAt(generation, options);
    };
    const exact = await pinpoint(rough, { earliest, boardAt }, task);
    await simulation.idle();
    if (isOvertaken() || simulation.state.isRunning) return;
    await simulation.goTo(stoppingPoint(exact));
    this.verdict.value = exact;
  }

  #newDetector(): SettlingDetector {
    const { stops, mostCellsToCopy } = this.#options;
    // Recovering from a lost GPU gives the simulation another factory, so it is looked up for each copy.
    const createEngine: EngineFactory = (setup) => this.#simulation.createEngine(setup);
    return new SettlingDetector(this.#simulation.state.generation, {
      createEngine,
      stopsWhenSettled: stops,
      mostCellsToCopy,
    });
  }

  async #afterBatch({ engine, generations, signal }: Batch): Promise<void> {
    if (this.verdict.value) return;
    const { isRunning, run } = this.#simulation.state;
    const isLast = !isRunning || (run !== null && run.done >= run.total);
    this.verdict.value = await this.#detector.afterBatch(engine, { generations, isLast, signal });
    if (this.verdict.value && this.#options.stops && isRunning) {
      this.#simulation.pause();
      this.#options.onStop();
    }
  }
}
