/**
 * When the margins (see layout.ts) need refreshing.
 *
 * A pass over the whole board advances the margins along with it, and spoils only their outer cells: as many as it has
 * generations. So they last several such passes. A pass over part of the board is followed by a refresh of that part.
 */
import { type Rect, wholeRect } from '../../core/geometry.ts';
import type { Slices } from '../../gl/slices.ts';
import { type MarginJob, MarginPass } from './passes/margins.ts';
import type { Tiles } from './tiles.ts';

export interface MarginPlan {
  readonly isWholeBoard: boolean;
  readonly jobs: readonly MarginJob[];
}

export class Margins {
  readonly #pass: MarginPass;
  readonly #everywhere: readonly MarginJob[];
  readonly #fullDepth: number;
  /** How many cells deep the current textures' margins are right. */
  #depth: number;
  /** Whether whole-board passes have left worn margins in places that a partial pass would not refresh. */
  #areWorn = false;

  constructor(tiles: Tiles) {
    const { columns, rows } = tiles.layout;
    this.#pass = new MarginPass(tiles);
    this.#everywhere = this.#pass.plan([wholeRect(tiles.layout)]);
    this.#fullDepth = Math.min(columns.margin || Infinity, rows.margin || Infinity);
    this.#depth = this.#fullDepth;
  }

  plan(areas: readonly Rect[], isWholeBoard: boolean): MarginPlan {
    return { isWholeBoard, jobs: isWholeBoard ? this.#everywhere : this.#pass.plan(areas) };
  }

  /** Edited sectors wake, so the next plan covers their margins. */
  noteEdit(): void {
    this.#depth = 0;
  }

  async beforePass(slices: Slices, plan: MarginPlan, stride: number): Promise<void> {
    if (this.#areWorn && !plan.isWholeBoard) {
      await this.#pass.refresh(slices, this.#everywhere, 'other');
      await this.#refreshCurrent(slices, this.#everywhere);
    } else if (this.#depth < stride) {
      await this.#refreshCurrent(slices, plan.jobs);
    }
    this.#areWorn = plan.isWholeBoard;
  }

  /** For the other textures, just before they become the current ones. */
  async afterPass(slices: Slices, plan: MarginPlan, stride: number): Promise<void> {
    if (plan.isWholeBoard) this.#depth -= stride;
    else await this.#pass.refresh(slices, plan.jobs, 'other');
  }

  async #refreshCurrent(slices: Slices, jobs: readonly MarginJob[]): Promise<void> {
    await this.#pass.refresh(slices, jobs, 'current');
    this.#depth = this.#fullDepth;
  }
}
