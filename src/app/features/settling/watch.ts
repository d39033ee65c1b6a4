import { findOnset, leastPeriod } from '../../../analysis/settling/period.ts';
import { Schedule, unevenLength } from '../../../analysis/settling/schedule.ts';
import { type Recurrence, Sightings } from '../../../analysis/settling/sightings.ts';
import { stoppingPoint, type Verdict } from '../../../analysis/settling/verdict.ts';
import type { Engine } from '../../../core/engine.ts';
import { ContextLostError, DeviceError } from '../../../core/errors.ts';
import { formatHash } from '../../../core/hash.ts';
import { Observable } from '../../../core/observable.ts';
import { fillsEmptySpace } from '../../../core/rule.ts';
import type { TaskOptions } from '../../../core/task.ts';
import type { Batch } from '../../../simulation/observer.ts';
import type { Simulation } from '../../../simulation/simulation.ts';

const EMPTY_HASH = formatHash(0, 0);

export interface WatchOptions {
  /** Whether to pause the run when the board settles. */
  readonly stops: boolean;
  /** Called after it has. */
  readonly onStop: () => void;
  /** A larger board is not copied unasked, and stays `suspected` until `confirm` is called. */
  readonly mostCellsToCopy: number;
}

/** Watches a simulation for a board that dies, freezes or repeats. Anything but running on starts it afresh. */
export class SettlingWatch<E extends Engine> {
  readonly verdict = new Observable<Verdict | null>(null);

  readonly #simulation: Simulation<E>;
  readonly #options: WatchOptions;
  readonly #undos: (() => void)[];
  #start = 0;
  #sightings = new Sightings();
  #schedule = new Schedule(0);
  #fullBatch = 1;
  #isLookDue = false;

  constructor(simulation: Simulation<E>, options: WatchOptions) {
    this.#simulation = simulation;
    this.#options = options;
    this.#restart();
    this.#undos = [
      simulation.subscribe((state, previous) => state.revision !== previous.revision && this.#restart()),
      simulation.observe({
        longestBatch: (generation) => this.#plan(generation),
        afterBatch: (batch) => this.#afterBatch(batch),
      }),
    ];
  }

  dispose(): void {
    for (const undo of this.#undos) undo();
    this.verdict.value = null;
  }

  /** Settles a `suspected` verdict one way or the other. */
  confirm(): Promise<void> {
    return this.#simulation.hold('Comparing cells', async (engine, task) => {
      const { kind, period = 0, latest = 0 } = this.verdict.value ?? {};
      if (kind !== 'suspected') return;
      this.verdict.value = await this.#prove(engine, { first: latest, again: latest + period }, task);
    });
  }

  /** Finds the very generation at which the board settled, by replaying history, and goes to where that shows. */
  async rewind(task: TaskOptions = {}): Promise<void> {
    const simulation = this.#simulation;
    const rough = this.verdict.value;
    if (!rough || rough.kind === 'suspected') return;
    simulation.pause();
    const earliest = Math.max(rough.earliest, simulation.state.history.earliest);
    if (earliest > rough.latest || !simulation.state.history.holdsBoard) return;
    // The user may edit or run meanwhile, and must then be left where they are.
    const isOvertaken = (): boolean => this.verdict.value !== rough;
    const isOnCycle = async (generation: number): Promise<boolean> =>
      isOvertaken() || this.#returns(generation, rough, task);
    const onset = await findOnset(earliest, rough.latest, isOnCycle);
    await simulation.settled();
    if (isOvertaken() || simulation.state.isRunning) return;

    const isEarliestSure = onset > earliest || (rough.isEarliestSure && earliest === rough.earliest);
    const exact = { ...rough, earliest: onset, latest: onset, isEarliestSure };
    await simulation.goTo(stoppingPoint(exact));
    this.verdict.value = exact;
  }

  #restart(): void {
    this.#start = this.#simulation.state.generation;
    this.#sightings = new Sightings();
    this.#schedule = new Schedule(this.#start);
    this.verdict.value = null;
  }

  #plan(generation: number): number {
    if (this.verdict.value) return Number.POSITIVE_INFINITY;
    const { speed } = this.#simulation.state;
    const wasLookDue = this.#isLookDue;
    this.#isLookDue = this.#schedule.isDue(speed);
    const uneven = this.#isLookDue && !wasLookDue && this.#fullBatch > 2;
    return Math.min(
      uneven ? unevenLength(this.#fullBatch, generation) : Number.POSITIVE_INFINITY,
      this.#options.stops ? this.#schedule.deadline - generation : Number.POSITIVE_INFINITY,
    );
  }

  async #afterBatch({ engine, generations, signal }: Batch<Engine>): Promise<void> {
    const { stops, onStop } = this.#options;
    const { generation } = engine;
    const { isRunning, run } = this.#simulation.state;
    const isLast = !isRunning || (run !== null && run.done >= run.total);
    const isLate = stops && generation >= this.#schedule.deadline;
    this.#fullBatch = generations;
    if (this.verdict.value || !(this.#isLookDue || isLast || isLate)) return;

    const hash = await this.#schedule.look(generation, () => engine.hash({ signal }));
    this.verdict.value = await this.#judge(engine, hash, { signal });
    if (this.verdict.value && stops && isRunning) {
      this.#simulation.pause();
      onStop();
    }
  }

  async #judge(engine: Engine, hash: string, task: TaskOptions): Promise<Verdict | null> {
    const { generation, width, height, rule } = engine;
    const recurrence = this.#sightings.add(generation, hash);
    if (hash === EMPTY_HASH && !fillsEmptySpace(rule) && (await engine.population(task)) === 0) {
      return this.#verdictOf('died', 1, recurrence?.first ?? generation);
    }
    if (!recurrence) return null;
    try {
      if (width * height <= this.#options.mostCellsToCopy) return await this.#prove(engine, recurrence, task);
    } catch (error) {
      // With no room for a copy, the run goes on. `confirm` tells the cause to whoever asks.
      if (!(error instanceof DeviceError) || error instanceof ContextLostError) throw error;
    }
    return this.#verdictOf('suspected', recurrence.again - recurrence.first, recurrence.first);
  }

  async #prove(engine: Engine, { first, again }: Recurrence, task: TaskOptions): Promise<Verdict | null> {
    const period = await leastPeriod(engine, again - first, this.#simulation.createEngine, task);
    return period === null ? null : this.#verdictOf(period === 1 ? 'frozen' : 'repeating', period, first);
  }

  #verdictOf(kind: Verdict['kind'], period: number, latest: number): Verdict {
    const before = this.#sightings.lastBeforeCycle(period);
    const earliest = before === null ? this.#start : before + 1;
    return { kind, period, earliest, latest, isEarliestSure: before !== null || earliest === 0 };
  }

  /** Whether the board of a past generation comes back after the verdict's period; for one that died, is empty. */
  async #returns(generation: number, { kind, period }: Verdict, task: TaskOptions): Promise<boolean> {
    const options = { signal: task.signal };
    const past = await this.#simulation.boardAt(generation, options);
    try {
      const hash = await past.hash(options);
      if (kind === 'died') return hash === EMPTY_HASH;
      await past.step(period, options);
      return hash === (await past.hash(options));
    } finally {
      past.dispose();
    }
  }
}
