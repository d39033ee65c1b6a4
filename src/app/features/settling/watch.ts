import { type DetectorOptions, SettlingDetector } from '../../../analysis/settling/detector.ts';
import { pinpoint } from '../../../analysis/settling/onset.ts';
import type { Advance } from '../../../analysis/settling/period.ts';
import { stoppingPoint, type Verdict } from '../../../analysis/settling/verdict.ts';
import type { Engine, EngineFactory } from '../../../core/engine.ts';
import { Observable } from '../../../core/observable.ts';
import type { TaskOptions } from '../../../core/task.ts';
import type { Batch, StillBoard } from '../../../simulation/observer.ts';
import type { Simulation } from '../../../simulation/simulation.ts';
import type { Era, SimulationState } from '../../../simulation/state.ts';

export const WATCH_MODES = ['ignore', 'tell', 'stop'] as const;

export interface WatchOptions extends Pick<DetectorOptions, 'mostCellsToCopy'> {
  readonly mode: Observable<(typeof WATCH_MODES)[number]>;
  /** Called in the `stop` mode, once a run has been stopped on a settled board or has ended on one. */
  readonly onStop: () => void;
}

/**
 * Feeds a simulation's batches to a `SettlingDetector`, and has it judge every board at which the simulation comes to
 * rest. What it finds is filed under the board's era, so it outlives moves through history and changes of mode.
 */
export class SettlingWatch {
  /** The verdict that holds for the present board. */
  readonly verdict = new Observable<Verdict | null>(null);

  readonly #simulation: Simulation;
  readonly #options: WatchOptions;
  readonly #verdicts = new WeakMap<Era, Verdict>();
  /** The last generation at which a board was found not to have settled, which answers for those before it too. */
  readonly #unsettledAt = new WeakMap<Era, number>();
  readonly #advance: Advance = (...args) => this.#simulation.jumper.advance(...args);
  #detector: SettlingDetector;
  /** Whether a run brought the board here, rather than a step or a move. */
  #hasJustRun = false;
  /** A settled board is stopped only once, so that the next Start runs on. */
  #hasStopped = false;

  constructor(simulation: Simulation, options: WatchOptions) {
    this.#simulation = simulation;
    this.#options = options;
    this.#detector = this.#newDetector();
    simulation.subscribe((state, previous) => {
      if (state.revision !== previous.revision) this.#startAgain();
      this.#hasJustRun ||= state.isRunning;
      this.#show();
    });
    options.mode.whileSet((mode) => {
      this.#startAgain();
      this.#show();
      if (mode === 'ignore') return [];
      return [
        simulation.observe({
          longestBatch: (generation) => this.#planBatch(generation),
          afterBatch: (batch) => this.#afterBatch(batch),
          atRest: (board) => this.#atRest(board),
        }),
      ];
    });
  }

  /** Proves or withdraws a `suspected` verdict. */
  confirm(): Promise<void> {
    return this.#simulation.hold('Comparing cells', async (engine, task) => {
      const [verdict, { era }] = [this.verdict.value, this.#simulation.state];
      if (verdict?.kind === 'suspected') this.#file(era, await this.#detector.confirm(engine, verdict, task));
    });
  }

  /** Makes the verdict exact from the simulation's history, and goes to the generation that is chosen by it. */
  async rewind(destination: (exact: Verdict) => number, task: TaskOptions = {}): Promise<void> {
    const simulation = this.#simulation;
    const rough = this.verdict.value;
    if (!rough || rough.kind === 'suspected') return;
    this.#hasStopped = true;
    simulation.pause();
    const { era, revision, history } = simulation.state;
    if (history.earliest > rough.latest || !history.holdsBoard) return;

    // The user may edit or run during the search, and must then be left where they are.
    const isOvertaken = (): boolean => simulation.state.revision !== revision;
    const boardAt = (generation: number, options: TaskOptions): Promise<Engine> => {
      if (isOvertaken()) throw new DOMException('The board has changed.', 'AbortError');
      return simulation.boardAt(generation, options);
    };
    const past = { earliest: Math.max(era.start, history.earliest), boardAt, advance: this.#advance };
    const exact = await pinpoint(rough, past, task);
    await simulation.idle();
    if (isOvertaken() || simulation.state.isRunning) return;
    this.#file(era, exact);
    await simulation.goTo(destination(exact));
    this.#hasStopped = true;
  }

  #startAgain(): void {
    this.#detector = this.#newDetector();
    this.#hasJustRun = false;
    this.#hasStopped = false;
  }

  #newDetector(): SettlingDetector {
    const { mode, mostCellsToCopy } = this.#options;
    // Recovering from a lost GPU gives the simulation another factory, so it is looked up for each copy.
    const createEngine: EngineFactory = (setup) => this.#simulation.createEngine(setup);
    return new SettlingDetector(this.#simulation.state.generation, {
      createEngine,
      advance: this.#advance,
      stopsWhenSettled: mode.value === 'stop',
      mostCellsToCopy,
    });
  }

  #planBatch(generation: number): number {
    const { era, speed } = this.#simulation.state;
    return this.#verdictOn({ era, generation }) ? Infinity : this.#detector.planBatch(generation, speed);
  }

  async #afterBatch({ engine, era, generations, signal }: Batch): Promise<void> {
    const { isRunning } = this.#simulation.state;
    const { generation } = engine;
    if (!this.#verdictOn({ era, generation })) {
      const found = await this.#detector.afterBatch(engine, { generations, isLast: !isRunning, signal });
      if (found) this.#file(era, found);
    }
    const verdict = this.verdict.value;
    if (isRunning && verdict && generation >= stoppingPoint(verdict)) this.#stopIfAsked();
  }

  async #atRest({ engine, era, signal }: StillBoard): Promise<void> {
    const { generation } = engine;
    if (!this.verdict.value && generation > (this.#unsettledAt.get(era) ?? era.start)) {
      const found = await this.#detector.afterRun(engine, era.start, { signal });
      if (found) this.#file(era, found);
      else this.#unsettledAt.set(era, generation);
    }
    if (this.#hasJustRun && this.verdict.value) this.#stopIfAsked();
    this.#hasJustRun = false;
  }

  #stopIfAsked(): void {
    if (this.#options.mode.value !== 'stop' || this.#hasStopped) return;
    this.#hasStopped = true;
    this.#simulation.pause();
    this.#options.onStop();
  }

  #file(era: Era, verdict: Verdict | null): void {
    if (verdict) this.#verdicts.set(era, verdict);
    else this.#verdicts.delete(era);
    this.#show();
  }

  #verdictOn({ era, generation }: Pick<SimulationState, 'era' | 'generation'>): Verdict | null {
    const verdict = this.#verdicts.get(era);
    return verdict && generation >= verdict.latest ? verdict : null;
  }

  #show(): void {
    this.verdict.value = this.#options.mode.value === 'ignore' ? null : this.#verdictOn(this.#simulation.state);
  }
}
