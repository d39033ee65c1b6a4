/**
 * Decides between jumping and stepping. Nothing short of trying tells whether a board repeats itself enough to jump, so
 * a jump is a bet. It starts with a stake of time, pays for every millisecond that it takes, and wins what stepping the
 * same generations would have cost. When the stake is gone, the board steps again.
 *
 * A thin board, as every machine is, gets its stake on credit, and so does ash. A soup has to earn it by stepping.
 * Times are in milliseconds and are passed in, so that tests need no clock.
 */
import type { Board } from '../../core/board.ts';
import { clamp } from '../../core/geometry.ts';
import { FRAME_MS, GENERATIONS_PER_PASS } from '../timing.ts';

const THIN_SHARE = 1 / 50;
/** Ash has one live cell in 35. A soup comes near that long before it has settled, so its age must tell them apart. */
const ASH = { share: 1 / 30, generationsPerSide: 16, youngest: 2 ** 13, oldest: 2 ** 16 };
/** So few cells are quick to try, however small their board. */
const FEW_CELLS = 2000;
/** The shares of the time of stepping that may be staked. */
const STAKE_SHARES = { soup: 1 / 50, thin: 1 / 10, hasPaid: 1 / 2 };
/** With less, a thread would hardly have started. After each loss, the next stake must be twice as large. */
const LEAST_STAKE_MS = 150;
/** Winnings past this are not kept, so that a machine which falls into chaos is soon stepped again. */
const MOST_STAKE_MS = 8000;

/** Stepping is timed for this long before anything is decided, so a short way is simply stepped. */
const PROBE_MS = 100;
/** How long a leg of stepping is, during that time and afterwards. */
const LEG_MS = { probing: 30, later: 2000 };
const MOST_LEG_GROWTH = 8;
const RECENT_LEGS = 4;
/** The last stretch of a way is stepped, so that a board stored before it makes the first steps back quick. */
const TAIL_MS = 50;
/** A long jump lands now and then: after a second, or later if landing and storing the board would cost too much. */
const PATIENCE = { leastMs: 1000, perTransfer: 6 };

type AgedBoard = Pick<Board, 'width' | 'height' | 'generation'>;

/** What has been measured of one board. It outlasts a wager. */
export class Timings {
  /** Copying the board to HashLife, and bringing the changes back. 0 until measured. */
  loadMs = 0;
  landingMs = 0;
  hasPaid = false;
  steppedMs = 0;
  /** The quickest of them counts, since any may include a wait or the compiling of a shader. */
  recentLegs: { readonly generations: number; readonly ms: number }[] = [];
}

export class Wager {
  readonly timings: Timings;
  #hasCredit = false;
  /** The generation from which the board is to be counted again, for as long as it has no credit. */
  #recountAt = 0;
  #purseMs = 0;
  #leastStakeMs = LEAST_STAKE_MS;
  #isPlaced = false;
  #lastLeg = 0;

  constructor(timings: Timings) {
    this.timings = timings;
  }

  /** The generations to step before deciding again. */
  get leg(): number {
    const fitting = (this.#isProbing ? LEG_MS.probing : LEG_MS.later) / this.#generationMs;
    return inWholePasses(Math.min(fitting, MOST_LEG_GROWTH * this.#lastLeg));
  }

  /** The generations at the end of a way that are to be stepped. */
  get tail(): number {
    return inWholePasses(TAIL_MS / this.#generationMs);
  }

  get patienceMs(): number {
    return Math.max(PATIENCE.leastMs, PATIENCE.perTransfer * this.#transferMs);
  }

  noteSteps(generations: number, ms: number): void {
    const { timings } = this;
    if (generations === 0) return;
    timings.steppedMs += ms;
    // A leg that is short in both senses measures little but the wait for the GPU.
    const isTelling = ms >= LEG_MS.probing || timings.recentLegs.every((leg) => leg.generations <= generations);
    if (isTelling)
      timings.recentLegs = [...timings.recentLegs, { generations, ms: Math.max(ms, 0.1) }].slice(-RECENT_LEGS);
    this.#lastLeg = generations;
    this.#purseMs += (this.#hasCredit ? STAKE_SHARES.thin : STAKE_SHARES.soup) * ms;
  }

  /**
   * Whether to jump these generations, on a way that has `ahead` in all. If so, the bet is on until `settle` ends it.
   * Counting takes a pass over the board, so `population` is seldom asked, and only if the answer matters.
   */
  async place(
    generations: number,
    ahead: number,
    board: AgedBoard,
    population: () => Promise<number>,
  ): Promise<boolean> {
    const { timings } = this;
    if (this.#isProbing || this.#worthMs(generations) < Math.max(FRAME_MS, timings.landingMs)) return false;
    if (this.#isPlaced) return true;
    const leastMs = Math.min(Math.max(this.#leastStakeMs, this.#transferMs), MOST_STAKE_MS);
    const mostMs = this.#worthMs(ahead) * (timings.hasPaid ? STAKE_SHARES.hasPaid : STAKE_SHARES.thin);
    if (mostMs < leastMs) return false;
    if (!this.#hasCredit && (timings.hasPaid || (await this.#deservesCredit(board, population)))) {
      this.#hasCredit = true;
      this.#purseMs = MOST_STAKE_MS;
    }
    if (this.#purseMs < leastMs) return false;
    this.#purseMs = Math.min(this.#purseMs, mostMs, MOST_STAKE_MS);
    this.#leastStakeMs = 2 * this.#purseMs;
    this.#isPlaced = true;
    return true;
  }

  /** The jump has taken some more time, and come some more generations. False if that has lost the bet. */
  settle(ms: number, generations: number): boolean {
    if (!this.#isPlaced) return false;
    const purseMs = this.#purseMs + this.#worthMs(generations) - ms;
    this.#purseMs = clamp(purseMs, 0, MOST_STAKE_MS);
    if (purseMs < 0) this.giveUp();
    return this.#isPlaced;
  }

  giveUp(): void {
    this.#isPlaced = false;
    this.#purseMs = 0;
    this.timings.hasPaid = false;
  }

  /** Whether the generations of a jump that was cut short are worth bringing back. */
  isWorthLanding(generations: number): boolean {
    return this.#worthMs(generations) > (this.timings.landingMs || this.timings.loadMs);
  }

  /** A jump took `ms` in all, of which `landingMs` went on bringing the changes back. */
  noteLanding(generations: number, ms: number, landingMs: number): void {
    this.timings.landingMs = landingMs;
    if (this.settle(landingMs, 0) && this.#worthMs(generations) > ms) this.timings.hasPaid = true;
  }

  async #deservesCredit({ width, height, generation }: AgedBoard, population: () => Promise<number>): Promise<boolean> {
    if (generation < this.#recountAt) return false;
    const ashFrom = clamp(ASH.generationsPerSide * Math.sqrt(width * height), ASH.youngest, ASH.oldest);
    this.#recountAt = generation < ashFrom ? ashFrom : 2 * generation;
    const share = generation < ashFrom ? THIN_SHARE : ASH.share;
    return (await population()) < Math.max(share * width * height, FEW_CELLS);
  }

  get #isProbing(): boolean {
    return this.timings.steppedMs < PROBE_MS || this.timings.recentLegs.length < 2;
  }

  /** Infinity until a leg has been timed. */
  get #generationMs(): number {
    return Math.min(...this.timings.recentLegs.map(({ generations, ms }) => ms / generations));
  }

  get #transferMs(): number {
    return this.timings.loadMs + this.timings.landingMs;
  }

  #worthMs(generations: number): number {
    return generations * this.#generationMs;
  }
}

function inWholePasses(generations: number): number {
  return Math.max(Math.floor(generations / GENERATIONS_PER_PASS), 1) * GENERATIONS_PER_PASS;
}
