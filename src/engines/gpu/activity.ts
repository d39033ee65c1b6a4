/**
 * Which parcels a pass must compute. The rest are skipped, and the result is still exact.
 *
 * Nothing travels faster than a cell a generation. So if a check finds the board as it was a period ago, apart from
 * some areas, then N generations later that still holds further than N cells from them. A check tries two periods:
 *
 * - The stride of the last pass. Where the board repeats after that, both ping-pong textures agree, and it needs no
 *   drawing. At a stride of 4 this lets blinkers rest.
 * - A multiple of it, such as 12. What repeats after that, as a pulsar does, is drawn but wakes nothing round it. If
 *   the whole board does, whole periods need no drawing at all.
 *
 * Old findings stay true and only keep more awake, so passes can go on while new ones are read back.
 */
import { type Rect, wholeRect } from '../../core/geometry.ts';
import { fillsEmptySpace, type Rule } from '../../core/rule.ts';
import { GridSet } from './grid-set.ts';
import type { TileLayout } from './layout.ts';
import type { Findings } from './passes/check.ts';

/** When more than this share is awake, one plain pass is faster than many small rectangles. */
const MOSTLY_AWAKE = 0.75;

/** What a check found, and when. */
export interface Check extends Findings {
  /** The time on `Activity.clock`. */
  readonly at: number;
  readonly stride: number;
  readonly period: number;
}

/** What may change in any pass that ends by some time. */
interface Forecast {
  readonly areas: readonly Rect[];
  readonly until: number;
}

const EMPTY_BOARD: Check = { at: 0, stride: 1, period: 1, changed: [], unrepeated: [], updateLiving: () => {} };

export class Activity {
  /** The generations that passes have computed. Periods that were left out do not count, since they changed nothing. */
  clock = 0;
  /** `awakeFor` gives this very array when it means the whole board. */
  readonly wholeBoard: readonly Rect[];

  readonly #layout: TileLayout;
  #fillsEmptySpace = false;
  #check = EMPTY_BOARD;
  /** The parcels that held life at that check. */
  readonly #living: GridSet;
  /** The parcels that have been edited since, and when the first of them was. */
  readonly #edited: GridSet;
  #editedAt = 0;
  #lastSingleStepAt = 0;
  /** Where the two textures may differ, and the stride of the pass that left them so, if a whole pass did. */
  #difference: { readonly areas: readonly Rect[]; readonly stride?: number } = { areas: [] };
  /** By stride. */
  readonly #forecasts = new Map<number, Forecast>();

  /** It starts with every parcel asleep, which is right for an empty board. */
  constructor(layout: TileLayout) {
    this.wholeBoard = [wholeRect(layout)];
    this.#layout = layout;
    this.#living = this.#newSet();
    this.#edited = this.#newSet();
  }

  /** The generations after which the whole board is known to repeat, or null. */
  get period(): number | null {
    return this.#check.unrepeated.length === 0 && !this.isEdited ? this.#check.period : null;
  }

  /** Whether anything has been woken since the last check. */
  get isEdited(): boolean {
    return this.#edited.share > 0;
  }

  get checkedStride(): number {
    return this.#check.stride;
  }

  /** `living` must cover all life on the board. */
  useRule(rule: Rule, living: readonly Rect[]): void {
    this.#fillsEmptySpace = fillsEmptySpace(rule);
    // What the new rule may change need not cover what the old one has changed.
    this.#difference = { areas: this.#difference.areas };
    this.wake(this.#fillsEmptySpace ? this.wholeBoard : living);
  }

  /** Call it when these cells have been edited. */
  wake(regions: readonly Rect[]): void {
    if (!this.isEdited) this.#editedAt = this.clock;
    this.#edited.add(regions);
    this.#forecasts.clear();
  }

  /** The areas that the next pass must compute. It stays the same array for as long as it can. */
  awakeFor(stride: number): readonly Rect[] {
    const changing = this.#changingInPass(stride);
    // What the last pass changed lies within what another of the same stride may change.
    return stride === this.#difference.stride ? changing : this.#union(changing, this.#difference.areas);
  }

  /** Call it before drawing into the other textures, within the areas that `awakeFor` gave. */
  willDraw(awake: readonly Rect[]): void {
    this.#difference = { areas: awake };
  }

  passed(stride: number): void {
    this.#difference = { areas: this.#changingInPass(stride), stride };
    this.clock += stride;
    if (stride === 1) this.#lastSingleStepAt = this.clock;
  }

  /** What a check must look at after so many more generations, in passes of `stride`: all that changes until then. */
  areasToCheck(stride: number, generations: number): readonly Rect[] {
    const time = this.clock + generations;
    const changing = this.#changingUntil(time, stride);
    const hasTakenSingleSteps = stride > 1 && this.#lastSingleStepAt > this.#check.at;
    return hasTakenSingleSteps ? this.#union(changing, this.#changingUntil(time, 1)) : changing;
  }

  /** Nothing may have been woken since the check began. */
  settle(check: Check): void {
    // A board that has repeated once does so for ever, whichever period this check tried.
    const knownPeriod = check.unrepeated.length > 0 ? this.period : null;
    const period = check.changed.length === 0 ? check.stride : knownPeriod;
    this.#check = period === null ? check : { ...check, unrepeated: [], period };
    check.updateLiving(this.#living);
    this.#edited.clear();
    this.#forecasts.clear();
  }

  /** The share of the board that may change within so many generations of the last check. */
  shareChangingWithin(generations: number): number {
    return this.#parcelsChangingUntil(this.#check.at + generations, this.#check.stride).share;
  }

  #changingInPass(stride: number): readonly Rect[] {
    const end = this.clock + stride;
    const known = this.#forecasts.get(stride);
    if (known && end <= known.until) return known.areas;
    const forecast = this.#forecastPast(end, stride);
    this.#forecasts.set(stride, forecast);
    return forecast.areas;
  }

  /** A forecast takes time to make, so it reaches somewhat past the `end` of the next pass. */
  #forecastPast(end: number, stride: number): Forecast {
    const { at, period, unrepeated } = this.#check;
    // Once the whole board repeats, one period takes in all that will ever change.
    if (this.period !== null) return { areas: this.#changingUntil(at + period, stride), until: Infinity };
    const spreadingFor = end - (unrepeated.length > 0 ? at : this.#editedAt);
    const until = end + Math.max(this.#layout.parcel.width / 8, Math.floor(spreadingFor / 4));
    const areas = this.#changingUntil(until, stride);
    return { areas, until: areas === this.wholeBoard ? Infinity : until };
  }

  #changingUntil(time: number, stride: number): readonly Rect[] {
    return this.#areasOf(this.#parcelsChangingUntil(time, stride));
  }

  /** The parcels that any pass of `stride` may change between the last check and `time`. */
  #parcelsChangingUntil(time: number, stride: number): GridSet {
    const { at, period, changed, unrepeated } = this.#check;
    // Between the passes of a longer stride, all that lives may change, as a resting blinker does.
    const repeating = stride % this.#check.stride === 0 ? changed : this.#livingAreas();
    return this.#newSet()
      .add(unrepeated, time - at)
      .add(repeating, Math.min(time - at, period - 1))
      .add(this.#edited.areas(), time - this.#editedAt);
  }

  /** Under some rules, empty space comes to life by itself. */
  #livingAreas(): readonly Rect[] {
    return this.#fillsEmptySpace ? this.wholeBoard : this.#living.areas();
  }

  #union(first: readonly Rect[], second: readonly Rect[]): readonly Rect[] {
    if (first === second || first === this.wholeBoard || second.length === 0) return first;
    return second === this.wholeBoard ? second : this.#areasOf(this.#newSet().add(first).add(second));
  }

  #areasOf(parcels: GridSet): readonly Rect[] {
    return parcels.share > MOSTLY_AWAKE ? this.wholeBoard : parcels.areas();
  }

  #newSet(): GridSet {
    return new GridSet(this.#layout, this.#layout.parcel);
  }
}
