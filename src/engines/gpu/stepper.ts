import type { Rect } from '../../core/geometry.ts';
import type { Rule } from '../../core/rule.ts';
import type { TaskOptions } from '../../core/task.ts';
import { Slices } from '../../gl/slices.ts';
import { Activity } from './activity.ts';
import { Checker } from './checker.ts';
import { GridSet } from './grid-set.ts';
import { type MarginPlan, Margins } from './margins.ts';
import { StepPass, type StepPlan } from './passes/step.ts';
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

/** What a pass draws. It is worked out again only when the awake parcels change. */
interface Plan {
  readonly awake: readonly Rect[];
  readonly step: StepPlan;
  readonly margins: MarginPlan;
}

/**
 * Advances a board, in passes. A pass draws the parcels that are awake into the other textures, a stride of generations
 * on, and then the textures swap. `Activity` knows which those are, and the `Checker` keeps it up to date.
 */
export class Stepper {
  readonly #tiles: Tiles;
  readonly #quietChecks: Tuning['quietChecks'];
  readonly #listener: StepListener;
  readonly #margins: Margins;
  readonly #plans = new WeakMap<readonly Rect[], Plan>();
  #rule: Rule;
  #pass: StepPass;
  #activity: Activity;
  #checker: Checker;

  /** The board must be empty. */
  constructor(tiles: Tiles, rule: Rule, quietChecks: Tuning['quietChecks'], listener: StepListener) {
    this.#tiles = tiles;
    this.#quietChecks = quietChecks;
    this.#listener = listener;
    this.#margins = new Margins(tiles);
    this.#rule = rule;
    this.#pass = new StepPass(tiles, rule);
    this.#activity = new Activity(tiles.layout);
    this.#checker = new Checker(tiles, this.#activity, quietChecks);
    this.#wakeForRule([]);
  }

  /** The generations after which the whole board is known to repeat, or null. */
  get period(): number | null {
    return this.#activity.period;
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
    this.#checker = new Checker(this.#tiles, this.#activity, this.#quietChecks);
    this.#wakeForRule([]);
  }

  /** Resolves once the GPU has finished. */
  async advance(generations: number, task: TaskOptions = {}, watcher?: PassWatcher): Promise<void> {
    const longestStride = watcher && !watcher.computesAll ? 1 : this.#pass.longestStride;
    let done = 0;
    let shareOfPass = (_work: number): number => 0;
    const progress = (work: number): number => (done + shareOfPass(work)) / generations;
    const slices = new Slices(this.#tiles.context, this.#pass.sizer, task, progress);
    let announced: readonly Rect[] = [];
    try {
      while (done < generations) {
        task.signal?.throwIfAborted();
        const stride = generations - done >= longestStride ? longestStride : 1;
        const plan = this.#planFor(watcher?.computesAll ? this.#activity.wholeBoard : this.#activity.awakeFor(stride));
        if (plan.awake !== announced) this.#listener.willChange(plan.awake);
        announced = plan.awake;

        const { workDone, load } = slices;
        shareOfPass = (work) => stride * Math.min(1, (work - workDone) / plan.step.blocks);
        await this.#draw(slices, plan, stride);
        await watcher?.onPass(slices, plan.awake, stride);
        await this.#margins.afterPass(slices, plan.margins, stride);
        this.#tiles.swap(stride);
        this.#activity.passed(stride);
        shareOfPass = () => 0;

        // A watcher must see every generation in which anything changes.
        const mayLeaveOut = !watcher || plan.awake.length === 0;
        const advanced = stride + (mayLeaveOut ? this.#wholePeriodsIn(generations - done - stride, stride) : 0);
        this.#listener.advanced(advanced);
        done += advanced;
        if (!watcher?.computesAll)
          await this.#checker.afterPass(slices, stride, slices.load - load, generations - done);
      }
      await Promise.all([slices.finish(), this.#checker.finish()]);
    } finally {
      this.#checker.abandon();
    }
  }

  /**
   * Draws a later generation into the other textures, without moving on: of the whole board, or `within` some areas.
   * Resolves with the areas that it computed. The rest are asleep, so both textures agree there already.
   */
  async lookAhead(task?: TaskOptions, within?: readonly Rect[]): Promise<readonly Rect[]> {
    const { context, layout } = this.#tiles;
    const stride = this.#pass.longestStride;
    const plan = this.#planFor(this.#activity.awakeFor(stride));
    const computed = within ? new GridSet(layout, layout.parcel).add(plan.awake).within(within).areas() : plan.awake;
    const step = this.#pass.plan(computed, false);
    const slices = new Slices(context, this.#pass.sizer, task, (work) => work / step.blocks);
    await this.#draw(slices, { ...plan, step }, stride);
    await slices.finish();
    return computed;
  }

  /** The areas in which the generation that `lookAhead` draws differs from this one. */
  async findChangesAhead(task?: TaskOptions): Promise<readonly Rect[]> {
    const computed = await this.lookAhead(task);
    const slices = new Slices(this.#tiles.context, this.#pass.sizer, { signal: task?.signal });
    return this.#checker.findChanges(slices, computed);
  }

  #wakeForRule(living: readonly Rect[]): void {
    this.#activity.useRule(this.#rule, this.#quietChecks === 'never' ? this.#activity.wholeBoard : living);
  }

  /** How many of the generations that are left need no drawing, because the board would come back to what it is. */
  #wholePeriodsIn(left: number, stride: number): number {
    const { period } = this.#activity;
    if (period === null) return 0;
    // They must be whole strides too, so that the step ends on the same kind of pass as it would have.
    return left - (left % (period % stride === 0 ? period : period * stride));
  }

  #planFor(awake: readonly Rect[]): Plan {
    const isWholeBoard = awake === this.#activity.wholeBoard;
    const plan = this.#plans.get(awake) ?? {
      awake,
      step: this.#pass.plan(awake, isWholeBoard),
      margins: this.#margins.plan(awake, isWholeBoard),
    };
    this.#plans.set(awake, plan);
    return plan;
  }

  async #draw(slices: Slices, plan: Plan, stride: number): Promise<void> {
    await this.#margins.beforePass(slices, plan.margins, stride);
    this.#tiles.holdsGenerationBefore = false;
    this.#activity.willDraw(plan.awake);
    await this.#pass.draw(slices, plan.step, stride);
  }
}
