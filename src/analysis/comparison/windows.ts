/**
 * Nothing in Life travels faster than one cell a generation. So a window with a margin of N cells fixes its
 * interior N generations on, and the reference can check parts of a board that it could never hold.
 */
import type { Patch } from '../../core/board.ts';
import { type Point, type Rect, type Size, wrap } from '../../core/geometry.ts';
import { GOLDEN_STEP, mix } from '../../core/mix.ts';
import { firstCellOfWord } from './moment.ts';

export interface WindowLimits {
  readonly side: number;
  /** A margin's cost grows with its square, so a longer run takes fresh margins after this many generations. */
  readonly widestMargin: number;
  /** How many windows go where there is life, beside those on the seams. */
  readonly liveWindows: number;
}

export const WINDOW_LIMITS: WindowLimits = { side: 256, widestMargin: 256, liveWindows: 8 };

const SAMPLES_PER_BAND = 8;

/** Picks windows that never overlap, and always the same ones for the same board. */
export class WindowPicker {
  readonly #torus: Size;
  readonly #limits: WindowLimits;
  readonly #margin: number;
  readonly #liveCells: (Point & { readonly lot: number })[] = [];

  constructor(torus: Size, margin: number, limits: WindowLimits) {
    this.#torus = torus;
    this.#margin = margin;
    this.#limits = limits;
  }

  /** Notes a few live cells of a band. */
  survey({ y: top, cells }: Patch): void {
    const { words } = cells;
    for (let sample = 1; sample <= SAMPLES_PER_BAND; sample++) {
      const lot = mix(top + sample * GOLDEN_STEP);
      const start = mix(lot) % words.length;
      const ahead = words.subarray(start).findIndex(Boolean);
      const index = ahead >= 0 ? start + ahead : words.findIndex(Boolean);
      if (index < 0) return;
      const { x, y } = firstCellOfWord(cells, index, words[index] ?? 0);
      this.#liveCells.push({ x, y: top + y, lot });
    }
  }

  /** Windows over the four cells that meet at each of `seams`, over each of `cells`, and over some of the life. */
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
    for (const cell of cells) cover(cell);
    const wanted = windows.size + this.#limits.liveWindows;
    for (const cell of this.#liveCells.toSorted((a, b) => a.lot - b.lot)) {
      if (windows.size < wanted) cover(cell);
    }
    return [...windows.values()];
  }

  /** The start and length of the span that holds `position`, in a row of spans whose first is centred on the edge. */
  #spanAround(position: number, length: number): [start: number, length: number] {
    const { side } = this.#limits;
    if (side + 2 * this.#margin >= length) return [0, length];
    const half = Math.floor(side / 2);
    const start = Math.floor(wrap(position + half, length) / side) * side;
    return [start - half, Math.min(side, length - start)];
  }
}
