/**
 * Counts cells by squares, for views from afar. It runs in the threads that hold the cells, so that only the counts
 * have to travel.
 */
import { CELLS_PER_WORD, countBits } from '../../core/bitmap.ts';
import { gridUnder, type Rect } from '../../core/geometry.ts';

/** Still lifes and blinkers are the same again after so many generations. */
export const LOOK_AHEAD = 4;
/** Activity is found for squares of 8×8 cells, which are a byte wide. */
export const ACTIVITY_LEVEL = 3;
/** A byte has room for the sum of this many rows of eight cells. */
const MOST_ROWS_IN_BYTES = 16;

/**
 * `born` and `died` need the generation before. A cell is `changing` if it will differ `LOOK_AHEAD` generations on, and
 * `active` if it is alive and shares a square of 8×8 with a changing one.
 */
export type CellKind = 'live' | 'born' | 'died' | 'changing' | 'active';

export interface SquareQuery {
  readonly kind: CellKind;
  /** It does not wrap, and is whole squares of a grid that starts at (0, 0), but for those that the board cuts short. */
  readonly area: Rect;
  /** A square has 2^level cells a side, and at most 128. */
  readonly level: number;
}

export function looksAhead(kind: CellKind): boolean {
  return kind === 'changing' || kind === 'active';
}

/** The columns and rows of the squares that an area touches. */
export function squaresUnder(area: Rect, level: number): Rect {
  return gridUnder(area, { width: 2 ** level, height: 2 ** level });
}

/** Puts the counts of the strips together. A row of squares that lies across two strips has a part in each. */
export function joinCounts(
  { area, level }: SquareQuery,
  parts: readonly { readonly area: Rect; readonly bytes: Uint8Array }[],
): Uint16Array {
  const squares = squaresUnder(area, level);
  const counts = new Uint16Array(squares.width * squares.height);
  for (const part of parts) {
    const start = (squaresUnder(part.area, level).y - squares.y) * squares.width;
    const fromAbove = counts.slice(start, start + squares.width);
    counts.set(new Uint16Array(part.bytes.buffer), start);
    for (const [x, count] of fromAbove.entries()) counts[start + x] = (counts[start + x] ?? 0) + count;
  }
  return counts;
}

/** A slab's rows as words, without life if null. */
type Words = Uint32Array | null;

/** The counts for the part of a query that lies in one strip, which adds its slabs one by one. */
export class SquareCounter {
  readonly counts: Uint16Array<ArrayBuffer>;
  readonly #query: SquareQuery;
  readonly #squares: Rect;
  readonly #wordsPerRow: number;
  #scratch = new Uint32Array(0);

  constructor(query: SquareQuery, wordsPerRow: number) {
    this.#query = query;
    this.#squares = squaresUnder(query.area, query.level);
    this.#wordsPerRow = wordsPerRow;
    this.counts = new Uint16Array(this.#squares.width * this.#squares.height);
  }

  /** `other` is the generation before or the one ahead, whichever the query's kind is about. */
  addSlab(slab: Rect, current: Words, other: Words): void {
    const words = this.#select(slab, current, other);
    if (!words) return;
    const { area, level } = this.#query;
    const bottom = Math.min(area.y + area.height, slab.y + slab.height);
    for (let y = Math.max(area.y, slab.y), rows = 0; y < bottom; y += rows) {
      const row = y >> level;
      rows = Math.min(((row + 1) << level) - y, bottom - y, MOST_ROWS_IN_BYTES);
      const counts = this.counts
        .subarray((row - this.#squares.y) * this.#squares.width)
        .subarray(0, this.#squares.width);
      const band = words.subarray((y - slab.y) * this.#wordsPerRow, (y + rows - slab.y) * this.#wordsPerRow);
      (2 ** level < 8 ? addNarrowSquares : addWideSquares)(counts, band, this.#wordsPerRow, this.#query);
    }
  }

  #select(slab: Rect, current: Words, other: Words): Words {
    switch (this.#query.kind) {
      case 'live':
        return current;
      case 'born':
        return current && other ? this.#differing(current, other, current) : current;
      case 'died':
        return current && other ? this.#differing(current, other, other) : other;
      case 'changing':
        return current && other ? this.#differing(current, other) : (current ?? other);
      case 'active':
        return current && other
          ? keepActive(current, this.#differing(current, other), slab, this.#wordsPerRow)
          : current;
    }
  }

  /** The cells that differ, or only those of them that are alive in `among`. The next call overwrites them. */
  #differing(a: Uint32Array, b: Uint32Array, among?: Uint32Array): Uint32Array {
    if (this.#scratch.length !== a.length) this.#scratch = new Uint32Array(a.length);
    const words = this.#scratch;
    for (let index = 0; index < words.length; index++) {
      words[index] = ((a[index] ?? 0) ^ (b[index] ?? 0)) & (among ? (among[index] ?? 0) : -1);
    }
    return words;
  }
}

/** Adds a band of rows to one row of squares that are less than a byte wide. */
function addNarrowSquares(counts: Uint16Array, band: Uint32Array, wordsPerRow: number, query: SquareQuery): void {
  const { area, level } = query;
  const side = 1 << level;
  const mask = (1 << side) - 1;
  const [first, end] = [area.x >> 5, Math.ceil((area.x + area.width) / CELLS_PER_WORD)];
  for (let start = 0; start < band.length; start += wordsPerRow) {
    for (let column = first; column < end; column++) {
      let square = (column * CELLS_PER_WORD - area.x) >> level;
      for (let word = (band[start + column] ?? 0) | 0; word !== 0; word >>>= side, square++) {
        if (square >= 0 && square < counts.length) counts[square] = (counts[square] ?? 0) + countBits(word & mask);
      }
    }
  }
}

/** Adds a band of rows to one row of squares that are whole bytes wide. It sums a word's four bytes side by side. */
function addWideSquares(counts: Uint16Array, band: Uint32Array, wordsPerRow: number, query: SquareQuery): void {
  const { area, level } = query;
  const [first, end] = [area.x >> 5, Math.ceil((area.x + area.width) / CELLS_PER_WORD)];
  for (let column = first; column < end; column++) {
    let sums = 0;
    for (let index = column; index < band.length; index += wordsPerRow) {
      const word = (band[index] ?? 0) | 0;
      const pairs = (word - ((word >>> 1) & 0x55555555)) | 0;
      const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
      sums = (sums + ((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f)) | 0;
    }
    for (let x = column * CELLS_PER_WORD - area.x; sums !== 0; sums >>>= 8, x += 8) {
      const square = x >> level;
      if (square >= 0 && square < counts.length) counts[square] = (counts[square] ?? 0) + (sums & 0xff);
    }
  }
}

/**
 * Turns a slab's changing cells into its active ones. A square that lies across two slabs is judged as two parts,
 * which no view from afar can tell.
 */
function keepActive(live: Uint32Array, changing: Uint32Array, slab: Rect, wordsPerRow: number): Uint32Array {
  const side = 2 ** ACTIVITY_LEVEL;
  for (let top = -(slab.y % side); top < slab.height; top += side) {
    const [start, end] = [Math.max(top, 0) * wordsPerRow, Math.min(top + side, slab.height) * wordsPerRow];
    for (let first = start; first < start + wordsPerRow; first++) {
      let any = 0;
      for (let index = first; index < end; index += wordsPerRow) any |= changing[index] ?? 0;
      // Adding 0x7f to a byte's low bits carries into its top bit if any of them is set.
      const squares = Math.imul(((any | ((any & 0x7f7f7f7f) + 0x7f7f7f7f)) >>> 7) & 0x01010101, 0xff);
      for (let index = first; index < end; index += wordsPerRow) changing[index] = (live[index] ?? 0) & squares;
    }
  }
  return changing;
}
