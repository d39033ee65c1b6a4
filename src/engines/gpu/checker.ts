/**
 * Decides when to check what changes, and tells `Activity` the findings.
 *
 * The run does not stop for a check. It hands the GPU enough further passes to last until the findings are in, and only
 * then waits for them. So a fast GPU checks less often than a slow one, and keeps more cells awake in between.
 */
import { clamp, type Rect, totalArea } from '../../core/geometry.ts';
import type { Slices } from '../../gl/slices.ts';
import type { Activity, Check } from './activity.ts';
import { CheckPass, CheckShaders, type Findings } from './passes/check.ts';
import type { Tiles } from './tiles.ts';
import type { Tuning } from './tuning.ts';

/** The generations between checks. The gap grows while they find the board busy, where they can save little. */
const GAP = { shortest: 48, firstWhileBusy: 240, longest: 960 };
const BUSY_SHARE = 0.5;
/** The share of a slice that lasts the GPU until findings are in, which takes a few milliseconds in any browser. */
const LEAD_IN_SLICES = 1 / 8;
/** Most checks look for the periods that divide 12. One in eight looks for those that divide 120, which costs more. */
const PERIOD = { usual: 12, long: 120, checksPerLong: 8 };
/** The most cells that are copied to look for a period, which is 16 MiB. */
const MOST_COPIED_CELLS = 2 ** 27;
/** So many passes of one generation in a row are a way of running, and not just the remainder of a step. */
const MANY_SINGLE_STEPS = 8;

/** A check whose copy has been taken, and which starts a period later. */
interface PlannedCheck {
  readonly pass: CheckPass;
  readonly at: number;
  readonly period: number;
}

interface PendingCheck {
  readonly check: Promise<Check>;
  /** `Slices.load` when it started. */
  readonly load: number;
  hasArrived: boolean;
}

export class Checker {
  readonly #tiles: Tiles;
  readonly #activity: Activity;
  readonly #mode: Tuning['quietChecks'];
  readonly #shaders: CheckShaders;
  #planned: PlannedCheck | undefined;
  #pending: PendingCheck | undefined;
  #checks = 0;
  #lastStartedAt = 0;
  #gap = GAP.shortest;
  #singleStepsInARow = 0;

  constructor(tiles: Tiles, activity: Activity, mode: Tuning['quietChecks']) {
    this.#tiles = tiles;
    this.#activity = activity;
    this.#mode = mode;
    this.#shaders = new CheckShaders(tiles);
  }

  /** Call it after each pass, with the load that the pass put on the slices and the generations that are left. */
  async afterPass(slices: Slices, stride: number, passLoad: number, left: number): Promise<void> {
    if (this.#mode === 'never') return;
    this.#singleStepsInARow = stride === 1 ? this.#singleStepsInARow + 1 : 0;
    if (this.#pending?.hasArrived || this.#isLeadUsedUp(slices, stride, 0, 0)) await this.#collect(slices);

    if (!this.#planned) {
      const isUrgent = this.#isUrgent(stride);
      const period = isUrgent ? 0 : this.#nextPeriod(left);
      if (isUrgent || this.#isDue(slices, stride, period, passLoad)) await this.#plan(slices, stride, period);
    }
    if (this.#planned?.at === this.#activity.clock) await this.#start(slices, this.#planned, stride);
  }

  /** Call it when a step has ended. It waits for findings that are on their way, so that the next step has them. */
  async finish(): Promise<void> {
    if (!this.#pending) return;
    const check = await this.#pending.check;
    this.#pending = undefined;
    this.#activity.settle(check);
    const isBusy = this.#activity.shareChangingWithin(GAP.shortest) > BUSY_SHARE;
    this.#gap = isBusy ? clamp(2 * this.#gap, GAP.firstWhileBusy, GAP.longest) : GAP.shortest;
  }

  /** Call it however a step ends. The board may be edited next, which would make an unfinished check wrong. */
  abandon(): void {
    this.#planned?.pass.dispose();
    this.#planned = undefined;
    this.#pending = undefined;
  }

  /** Where among `areas` the two ping-pong textures differ. */
  async findChanges(slices: Slices, areas: readonly Rect[]): Promise<Findings['changed']> {
    const pass = new CheckPass(this.#tiles, this.#shaders, areas);
    const { findings } = await pass.start(slices).finally(() => pass.dispose());
    const [{ changed }] = await Promise.all([findings, slices.finish()]);
    return changed;
  }

  get #isBusy(): boolean {
    return this.#gap > GAP.shortest && this.#mode !== 'always';
  }

  /** After an edit or a change of stride, far more may be awake than needs to be. */
  #isUrgent(stride: number): boolean {
    if (this.#pending) return false;
    if (this.#activity.isEdited) return !this.#isBusy;
    if (stride === this.#activity.checkedStride || this.#isRemainder(stride)) return false;
    return this.#activity.awakeFor(stride).length > 0;
  }

  #isDue(slices: Slices, stride: number, period: number, passLoad: number): boolean {
    if (this.#activity.period !== null || this.#isRemainder(stride)) return false;
    if (this.#mode === 'always') return true;
    if (this.#activity.clock + period < this.#lastStartedAt + this.#gap) return false;
    return !this.#pending || this.#isLeadUsedUp(slices, stride, period, (passLoad * period) / stride);
  }

  #isRemainder(stride: number): boolean {
    return stride === 1 && this.#singleStepsInARow < MANY_SINGLE_STEPS;
  }

  /** Whether the run must wait for the pending findings, after so many more generations with so much load. */
  #isLeadUsedUp(slices: Slices, stride: number, generations: number, load: number): boolean {
    if (!this.#pending || this.#isBusy || this.#mode === 'always') return false;
    if (slices.load + load - this.#pending.load >= slices.loadPerSlice * LEAD_IN_SLICES) return true;
    // Beyond this, a small pattern would wake much of a large board. Once all is awake, there is nothing more to lose.
    const isFarAhead = this.#activity.clock + generations >= this.#lastStartedAt + GAP.longest;
    return isFarAhead && this.#activity.awakeFor(stride) !== this.#activity.wholeBoard;
  }

  /** 0 if the step ends too soon for any. */
  #nextPeriod(left: number): number {
    if ((this.#checks + 1) % PERIOD.checksPerLong === 0 && left >= PERIOD.long) return PERIOD.long;
    return left >= PERIOD.usual ? PERIOD.usual : 0;
  }

  async #plan(slices: Slices, stride: number, period: number): Promise<void> {
    const areas = this.#activity.areasToCheck(stride, period);
    const takesCopy = period > 0 && totalArea(areas) <= MOST_COPIED_CELLS;
    const pass = new CheckPass(this.#tiles, this.#shaders, areas);
    this.#planned = { pass, at: this.#activity.clock + period, period: takesCopy ? period : stride };
    if (takesCopy) await pass.copy(slices);
  }

  async #start(slices: Slices, { pass, at, period }: PlannedCheck, stride: number): Promise<void> {
    const { findings } = await pass.start(slices);
    pass.dispose();
    this.#planned = undefined;
    await this.#collect(slices);
    const check = findings.then((found) => ({ ...found, at, stride, period }));
    const pending = { check, load: slices.load, hasArrived: false };
    const noteArrival = (): void => {
      pending.hasArrived = true;
    };
    check.then(noteArrival, noteArrival);
    this.#pending = pending;
    this.#lastStartedAt = at;
    this.#checks++;
  }

  async #collect(slices: Slices): Promise<void> {
    if (this.#pending && !this.#pending.hasArrived) await slices.waitFor(this.#pending.check);
    await this.finish();
  }
}
