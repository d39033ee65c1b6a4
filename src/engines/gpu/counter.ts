/**
 * Advances a board and counts every generation. It goes in legs, and reads the counts of a whole leg back at its end.
 *
 * Where much of the board changes, a leg computes all of it, several generations a pass. Where little does, it goes a
 * generation a pass and skips what is still. The counts of one leg tell which way the next should go. Once the
 * whole board is known to repeat within 12 generations, nothing more is counted: the counts repeat too.
 */
import type { Engine, StepOptions, Turnover } from '../../core/engine.ts';
import { clamp } from '../../core/geometry.ts';
import { Breather, stageOf } from '../../core/task.ts';
import { TurnoverLog, TurnoverShaders } from './passes/turnover.ts';
import type { PassWatcher, Stepper } from './stepper.ts';
import type { Tiles } from './tiles.ts';
import type { Totals } from './totals.ts';

/** Long enough that the wait at its end hardly counts, and short enough that counts keep coming. */
const LEG_MS = 250;
/** A leg is a multiple of this, so that it is whole passes. */
const SHORTEST_LEG = 4;
const LONGEST_LEG = 4096;
const MOST_LEG_GROWTH = 8;
/** With this share of the board changing, long passes over all of it are faster than short ones over a part. */
const SHARE_FOR_LONG_PASSES = 1 / 3;
/** A multiple of every stride, and of the periods of the commonest oscillators. */
const CYCLE = 12;
/** Looking for a repeat costs a pass and a wait, which a shorter leg would feel. */
const SHORTEST_LEG_FOR_A_LOOK = 64;

/** What the last leg found. It holds until the board's revision or its rule changes. */
interface Outlook {
  readonly revision: number;
  readonly population: number;
  readonly isBusy: boolean;
  readonly nextLeg: number;
  /** Whether the counts ended as those of a repeating board would. So do a glider's. */
  readonly seemsToRepeat: boolean;
  /** The turnovers of the next `CYCLE` generations, if the board certainly repeats. */
  readonly cycle?: readonly Turnover[];
}

type CountedBoard = Pick<Engine, 'rule' | 'generation'> & { checkUsable(): void };

export class Counter {
  readonly #board: CountedBoard;
  readonly #tiles: Tiles;
  readonly #stepper: Stepper;
  readonly #totals: Totals;
  #shaders: TurnoverShaders | undefined;
  #outlook: Outlook | undefined;

  /** `board` is the engine, whose generation follows the stepper. */
  constructor(board: CountedBoard, tiles: Tiles, stepper: Stepper, totals: Totals) {
    this.#board = board;
    this.#tiles = tiles;
    this.#stepper = stepper;
    this.#totals = totals;
  }

  noteNewRule(): void {
    this.#shaders = undefined;
    this.#outlook = undefined;
  }

  async advance(generations: number, options: StepOptions): Promise<void> {
    // A leg of a board at rest draws nothing, and so would neither let events in nor notice that the board has gone.
    const breather = new Breather(options);
    for (let done = 0, leg = 0; done < generations; done += leg) {
      await breather.breathe();
      this.#board.checkUsable();
      const outlook = await this.#currentOutlook(options.signal);
      leg = Math.min(generations - done, outlook.cycle ? LONGEST_LEG : outlook.nextLeg);
      const startsCycle = await this.#isFoundToRepeat(outlook, leg, options.signal);
      if (startsCycle) leg = CYCLE;
      const stage = { ...options, ...stageOf(options, done / generations, (done + leg) / generations) };
      if (outlook.cycle) await this.#repeatLeg(leg, outlook, outlook.cycle, stage);
      else await this.#countLeg(leg, outlook, startsCycle, stage);
      stage.onProgress?.(1);
    }
  }

  async #currentOutlook(signal: AbortSignal | undefined): Promise<Outlook> {
    const { revision } = this.#tiles;
    if (this.#outlook?.revision === revision) return this.#outlook;
    const population = await this.#totals.population({ signal });
    return { revision, population, isBusy: false, nextLeg: SHORTEST_LEG, seemsToRepeat: false };
  }

  async #isFoundToRepeat(outlook: Outlook, leg: number, signal: AbortSignal | undefined): Promise<boolean> {
    if (outlook.cycle || !outlook.seemsToRepeat || leg < SHORTEST_LEG_FOR_A_LOOK) return false;
    const { period } = this.#stepper;
    if (period !== null) return CYCLE % period === 0;
    return (await this.#stepper.findChangesAhead({ signal })).length === 0;
  }

  async #repeatLeg(leg: number, before: Outlook, cycle: readonly Turnover[], options: StepOptions): Promise<void> {
    const first = this.#board.generation;
    const repeated = (from: number, length: number): Turnover[] =>
      Array.from({ length }, (_, index) => cycle[(from + index) % CYCLE] as Turnover);
    await this.#stepper.advance(leg, options).finally(() => {
      const advanced = this.#board.generation - first;
      if (advanced === 0) return;
      const turnovers = repeated(0, advanced);
      const { population } = turnovers.at(-1) as Turnover;
      this.#outlook = { ...before, revision: this.#tiles.revision, population, cycle: repeated(advanced, CYCLE) };
      options.onTurnovers?.(turnovers);
    });
  }

  /** If `isCycle`, the board repeats, and the leg is one whole cycle of it. */
  async #countLeg(leg: number, before: Outlook, isCycle: boolean, options: StepOptions): Promise<void> {
    const { rule, generation: first } = this.#board;
    this.#shaders ??= new TurnoverShaders(this.#tiles, rule);
    const log = new TurnoverLog(this.#tiles, this.#shaders, leg);
    const watcher: PassWatcher = {
      computesAll: before.isBusy && leg >= SHORTEST_LEG,
      onPass: (slices, computed, stride) => log.addPass(slices, computed, stride),
    };
    const start = this.#tiles.context.clock();
    // A cancelled leg is read too, since the board may have advanced.
    const report = async (): Promise<void> => {
      const advanced = this.#board.generation - first;
      if (advanced === 0) return;
      const { births, deaths, busyCells } = await log.read();
      let { population } = before;
      const turnovers = Array.from({ length: advanced }, (_, index): Turnover => {
        const [born, died] = [births[index] ?? 0, deaths[index] ?? 0];
        population += born - died;
        return { population, births: born, deaths: died };
      });
      const { layout, revision } = this.#tiles;
      const isBusy = (busyCells[advanced - 1] ?? 0) >= SHARE_FOR_LONG_PASSES * layout.width * layout.height;
      const nextLeg =
        advanced < before.nextLeg ? before.nextLeg : fittingLeg(advanced, this.#tiles.context.clock() - start);
      const cycle = isCycle && advanced === CYCLE ? [...turnovers] : undefined;
      this.#outlook = { revision, population, isBusy, nextLeg, seemsToRepeat: endsInRepeat(turnovers), cycle };
      options.onTurnovers?.(turnovers);
    };
    await this.#stepper
      .advance(leg, options, watcher)
      .finally(report)
      .finally(() => log.dispose());
  }
}

function endsInRepeat(turnovers: readonly Turnover[]): boolean {
  const last = turnovers.slice(-2 * CYCLE).map(({ population }) => population);
  return last.length === 2 * CYCLE && last.slice(CYCLE).every((population, index) => population === last[index]);
}

function fittingLeg(generations: number, tookMs: number): number {
  const fitting = generations * Math.min(LEG_MS / tookMs, MOST_LEG_GROWTH);
  return clamp(fitting - (fitting % SHORTEST_LEG), SHORTEST_LEG, LONGEST_LEG);
}
