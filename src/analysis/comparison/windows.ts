/**
 * Chooses which parts of a board the reference checks when it cannot run all of it. It can run any window alone, given
 * a margin (see `withMargin`), so windows go where a fault is likeliest: on the engine's seams and on live cells.
 */
import { firstLiveCell } from '../../core/bitmap.ts';
import type { Patch } from '../../core/board.ts';
import { type Point, type Rect, type Size, wrap } from '../../core/geometry.ts';
import { GOLDEN_STEP, mix } from '../../core/mix.ts';

export interface WindowLimits {
  readonly side: number;
  /** How many windows go where there is life, beside those on the seams. */
  readonly liveWindows: number;
}

export const WINDOW_LIMITS: WindowLimits = { side: 256, liveWindows: 8 };

const SAMPLES_PER_BAND = 8;

/** Picks windows that never overlap, and always the same ones for the same board. */
export class WindowPicker {
  readonly #torus: Size;
  readonly #limits: WindowLimits;
  readonly #margin: number;
  /** Each has a scrambled `rank`, so that the lowest ranks are spread over the whole board. */
  readonly #liveCells: (Point & { readonly rank: number })[] = [];

  constructor(torus: Size, margin: number, limits: WindowLimits) {
    this.#torus = torus;
    this.#margin = margin;
    this.#limits = limits;
  }

  /** Notes a few live cells of a band, from which `pick` will choose. */
  sample({ y: top, cells }: Patch): void {
    for (let sample = 1; sample <= SAMPLES_PER_BAND; sample++) {
      const rank = mix(top + sample * GOLDEN_STEP);
      const cell = firstLiveCell(cells, mix(rank) % cells.words.length) ?? firstLiveCell(cells);
      if (cell) this.#liveCells.push({ x: cell.x, y: top + cell.y, rank });
    }
  }

  /** Windows over the four cells that meet at each of `seams`, over some of the life, and over each of `cells`. */
  pick(seams: readonly Point[], cells: readonly Point[]): Rect[] {
    const windows = new Map<string, Rect>();
    const cover = (cell: Point): void => {
      const [x, width] = this.#spanAround(cell.x, this.#torus.width);
      const [y, height] = this.#spanAround(cell.y, this.#torus.height);
      windows.set(`${x},${y}`, { x, y, width, height });
    };
    for (const { x, y } of seams) {
      for (const dy of [0, -1]) for (const dx of [0, -1]) cover({ x: x + dx, y: y + dy });
    }
    const wanted = windows.size + this.#limits.liveWindows;
    for (const cell of this.#liveCells.toSorted((a, b) => a.rank - b.rank)) {
      if (windows.size < wanted) cover(cell);
    }
    for (const cell of cells) cover(cell);
    return [...windows.values()];
  }

  /**
   * Along one axis, the start and length of the window that holds `position`. Windows come from a fixed grid, so they
   * cannot overlap, and the grid is shifted by half a window so that one of them straddles the torus's edge.
   */
  #spanAround(position: number, length: number): [start: number, length: number] {
    const { side } = this.#limits;
    if (side + 2 * this.#margin >= length) return [0, length];
    const half = Math.floor(side / 2);
    const start = Math.floor(wrap(position + half, length) / side) * side;
    return [start - half, Math.min(side, length - start)];
  }
}
