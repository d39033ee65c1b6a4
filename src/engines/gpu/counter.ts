/**
 * Advances a board and counts every generation. It goes in legs, and reads the counts of a whole leg back at its end.
 *
 * Where much of the board changes, a leg computes all of it, several generations a pass. Where little does, it goes a
 * generation a pass and skips what is still. The counts of one leg tell which way the next should go.
 */
import type { Engine, StepOptions, Turnover } from '../../core/engine.ts';
import { clamp } from '../../core/geometry.ts';
import { stageOf } from '../../core/task.ts';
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
const BUSY_SHARE = 1 / 3;

/** What the last leg found. It holds for as long as the board has the same revision. */
interface Findings {
  readonly revision: number;
  readonly population: number;
  readonly isBusy: boolean;
  readonly nextLeg: number;
}

type CountedBoard = Pick<Engine, 'rule' | 'generation'>;

export class Counter {
  readonly #board: CountedBoard;
  readonly #tiles: Tiles;
  readonly #stepper: Stepper;
  readonly #totals: Totals;
  #shaders: TurnoverShaders | undefined;
  #findings: Findings | undefined;

  /** `board` is the engine, whose generation follows the stepper. */
  constructor(board: CountedBoard, tiles: Tiles, stepper: Stepper, totals: Totals) {
    this.#board = board;
    this.#tiles = tiles;
    this.#stepper = stepper;
    this.#totals = totals;
  }

  async advance(generations: number, options: StepOptions): Promise<void> {
    for (let done = 0, leg = 0; done < generations; done += leg) {
      const findings = await this.#currentFindings(options.signal);
      leg = Math.min(generations - done, findings.nextLeg);
      const stage = stageOf(options, done / generations, (done + leg) / generations);
      await this.#runLeg(leg, findings, { ...stage, onTurnovers: options.onTurnovers });
      stage.onProgress?.(1);
    }
  }

  async #currentFindings(signal: AbortSignal | undefined): Promise<Findings> {
    const { revision } = this.#tiles;
    if (this.#findings?.revision === revision) return this.#findings;
    return { revision, population: await this.#totals.population({ signal }), isBusy: false, nextLeg: SHORTEST_LEG };
  }

  async #runLeg(leg: number, before: Findings, options: StepOptions): Promise<void> {
    const { rule, generation: first } = this.#board;
    if (this.#shaders?.rule !== rule) this.#shaders = new TurnoverShaders(this.#tiles, rule);
    const log = new TurnoverLog(this.#tiles, this.#shaders, leg);
    const watcher: PassWatcher = {
      computesAll: before.isBusy && leg >= SHORTEST_LEG,
      onPass: (slices, computed, stride) => log.addPass(slices, computed, stride),
    };
    const start = performance.now();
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
      const isBusy = (busyCells[advanced - 1] ?? 0) >= BUSY_SHARE * layout.width * layout.height;
      const nextLeg = advanced < before.nextLeg ? before.nextLeg : fittingLeg(advanced, performance.now() - start);
      this.#findings = { revision, population, isBusy, nextLeg };
      options.onTurnovers?.(turnovers);
    };
    await this.#stepper
      .advance(leg, options, watcher)
      .finally(report)
      .finally(() => log.dispose());
  }
}

function fittingLeg(generations: number, tookMs: number): number {
  const fitting = generations * Math.min(LEG_MS / tookMs, MOST_LEG_GROWTH);
  return clamp(fitting - (fitting % SHORTEST_LEG), SHORTEST_LEG, LONGEST_LEG);
}
