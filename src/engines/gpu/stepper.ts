import { type Rect, wholeRect } from '../../core/geometry.ts';
import { fillsEmptySpace, type Rule } from '../../core/rule.ts';
import type { TaskOptions } from '../../core/task.ts';
import { TimeShare } from '../../core/time-share.ts';
import { Slices } from '../../gl/slices.ts';
import { Activity } from './activity.ts';
import { type MarginPlan, Margins } from './margins.ts';
import { StepPass, type StepPlan } from './passes/step.ts';
import { SurveyPass } from './passes/survey.ts';
import { SectorSet } from './sectors.ts';
import type { Tiles } from './tiles.ts';
import type { Tuning } from './tuning.ts';

interface StepListener {
  /** Passes are about to be drawn over these areas. */
  willChange(areas: readonly Rect[]): void;
  /** The current textures now hold the board so many generations on. */
  advanced(generations: number): void;
}

/** Follows a run pass by pass, so that every generation can be counted. */
export interface PassWatcher {
  /**
   * A resting oscillator would go uncounted, so a watched run goes in one of two ways. If this is set, every pass
   * computes the whole board, at the usual strides. If not, every pass is one generation, and only still cells rest.
   */
  readonly computesAll: boolean;
  /**
   * Called for each pass in order, before the textures swap: the current ones and their margins still hold the board
   * that the pass started from. No cell outside `computed` changes, and it is the same array for as long as it can be.
   */
  onPass(slices: Slices, computed: readonly Rect[], stride: number): Promise<void>;
}

/** What a pass draws. It is worked out again only when the awake sectors change. */
interface Plan {
  readonly awake: readonly Rect[];
  readonly step: StepPlan;
  readonly margins: MarginPlan;
}

/**
 * The most of a run's time that checks for quiet sectors may take. A check stalls the GPU, and can save little while
 * most of the board is awake.
 */
const CHECK_SHARE = { whileBusy: 1 / 100, whileSparse: 1 / 5 };

/**
 * Advances a board, in passes. A pass draws the sectors that are awake into the other textures, a stride of generations
 * on, and then the textures swap. Now and then a check finds the sectors that have gone quiet.
 */
export class Stepper {
  readonly #tiles: Tiles;
  readonly #quietChecks: Tuning['quietChecks'];
  readonly #listener: StepListener;
  readonly #margins: Margins;
  readonly #survey: SurveyPass;
  /** The sectors that held life when they were last checked. */
  readonly #living: SectorSet;
  readonly #checkTime = new TimeShare();
  #rule: Rule;
  #pass: StepPass;
  #activity: Activity;
  #plan: Plan | undefined;

  /** The board must be empty. */
  constructor(tiles: Tiles, rule: Rule, quietChecks: Tuning['quietChecks'], listener: StepListener) {
    this.#tiles = tiles;
    this.#quietChecks = quietChecks;
    this.#listener = listener;
    this.#margins = new Margins(tiles);
    this.#survey = new SurveyPass(tiles, 'activity');
    this.#living = new SectorSet(tiles.layout);
    this.#rule = rule;
    this.#pass = new StepPass(tiles, rule);
    this.#activity = new Activity(tiles.layout);
    this.#wakeForRule([]);
  }

  /** `living` must cover all life on the board. */
  setRule(rule: Rule, living: readonly Rect[]): void {
    this.#pass = new StepPass(this.#tiles, rule);
    this.#rule = rule;
    this.#wakeForRule(living);
  }

  noteEdit(regions: readonly Rect[]): void {
    this.#activity.wake(regions);
    this.#margins.noteEdit();
  }

  /** Call it when both ping-pong textures have been cleared. */
  noteEmpty(): void {
    this.#activity = new Activity(this.#tiles.layout);
    this.#living.clear();
    this.#wakeForRule([]);
  }

  /** Resolves once the GPU has finished. */
  async advance(generations: number, task: TaskOptions = {}, watcher?: PassWatcher): Promise<void> {
    const longestStride = watcher && !watcher.computesAll ? 1 : this.#pass.longestStride;
    if (watcher?.computesAll) this.#activity.wake([wholeRect(this.#tiles.layout)]);
    let done = 0;
    let shareOfPass = (_work: number): number => 0;
    const progress = (work: number): number => (done + shareOfPass(work)) / generations;
    const slices = new Slices(this.#tiles.context, this.#pass.sizer, task, progress);
    let announced: readonly Rect[] = [];
    while (done < generations) {
      task.signal?.throwIfAborted();
      const left = generations - done;
      const stride = left >= longestStride ? longestStride : 1;
      const plan = this.#planFor(stride);
      if (plan.awake !== announced) this.#listener.willChange(plan.awake);
      announced = plan.awake;

      const workBefore = slices.workDone;
      shareOfPass = (work) => stride * Math.min(1, (work - workBefore) / plan.step.blocks);
      await this.#draw(slices, plan, stride);
      await watcher?.onPass(slices, plan.awake, stride);
      await this.#margins.afterPass(slices, plan.margins, stride);
      this.#tiles.swap(stride);

      // With no sector awake nothing will ever change, so all the remaining whole strides are done at once.
      const advanced = plan.awake.length === 0 ? left - (left % stride) : stride;
      this.#activity.passed(stride);
      this.#listener.advanced(advanced);
      done += advanced;
      if (!watcher?.computesAll && this.#isCheckDue()) {
        // The passes still in flight must not count as the check's time.
        await slices.finish();
        await this.#checkTime.time(() => this.#check(plan, stride, task.signal));
      }
    }
    await slices.finish();
  }

  /**
   * Draws a later generation into the other textures, without moving on: of the whole board, or `within` some areas.
   * Resolves with the areas that it computed. The rest are asleep, so both textures agree there already.
   */
  async lookAhead(task?: TaskOptions, within?: readonly Rect[]): Promise<readonly Rect[]> {
    const stride = this.#pass.longestStride;
    const plan = this.#planFor(stride);
    const computed = within ? this.#activity.awakeFor(stride).within(within).areas() : plan.awake;
    const step = this.#pass.plan(computed, false);
    const slices = new Slices(this.#tiles.context, this.#pass.sizer, task, (work) => work / step.blocks);
    await this.#draw(slices, { ...plan, step }, stride);
    await slices.finish();
    return computed;
  }

  /** The sectors among `areas` in which the two ping-pong textures differ. */
  async findChanges(areas: readonly Rect[], task?: TaskOptions): Promise<SectorSet> {
    const changed = new SectorSet(this.#tiles.layout);
    const note = (sector: number, differences: number, life: number): void => {
      changed.set(sector, differences !== 0);
      this.#living.set(sector, life !== 0);
    };
    await this.#survey.run(areas, note, task);
    return changed;
  }

  #wakeForRule(living: readonly Rect[]): void {
    const wakesAll = fillsEmptySpace(this.#rule) || this.#quietChecks === 'never';
    this.#activity.wake(wakesAll ? [wholeRect(this.#tiles.layout)] : living);
  }

  #planFor(stride: number): Plan {
    const awake = this.#activity.awakeFor(stride).areas();
    if (this.#plan?.awake !== awake) {
      const isWholeBoard = this.#activity.awakeShare === 1;
      this.#plan = {
        awake,
        step: this.#pass.plan(awake, isWholeBoard),
        margins: this.#margins.plan(awake, isWholeBoard),
      };
    }
    return this.#plan;
  }

  async #draw(slices: Slices, plan: Plan, stride: number): Promise<void> {
    await this.#margins.beforePass(slices, plan.margins, stride);
    this.#tiles.holdsGenerationBefore = false;
    await this.#pass.draw(slices, plan.step, stride);
  }

  #isCheckDue(): boolean {
    if (!this.#activity.wantsCheck || this.#quietChecks === 'never') return false;
    if (this.#quietChecks === 'always') return true;
    return this.#checkTime.isDue(this.#activity.awakeShare > 0.5 ? CHECK_SHARE.whileBusy : CHECK_SHARE.whileSparse);
  }

  /** Puts to rest the sectors that the pass just drawn has left as they were. */
  async #check(plan: Plan, stride: number, signal: AbortSignal | undefined): Promise<void> {
    const changed = await this.findChanges(plan.awake, { signal });
    const living = fillsEmptySpace(this.#rule) ? [wholeRect(this.#tiles.layout)] : this.#living.areas();
    this.#activity.settle(stride, changed.areas(), living);
  }
}
