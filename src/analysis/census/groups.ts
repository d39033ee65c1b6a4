/** Takes an envelope apart into groups of nearby cells. It goes by runs of cells, since ash has few to an object. */
import { type Bitmap, CELLS_PER_WORD, lowBits, lowestBit } from '../../core/bitmap.ts';
import type { Point } from '../../core/geometry.ts';

/** How far a cell of a group may lie from the next. */
export const REACH = {
  touching: 1,
  sharingNeighbour: 2,
  /** Some spaceships, such as the ecologist, trail sparks that lie apart from all the ground ahead of them. */
  trailing: 16,
} as const;
export type Reach = (typeof REACH)[keyof typeof REACH];

export const NUMBERS_PER_RUN = 3;

/** It holds one group at a time, the last that was taken, so that millions of groups allocate nothing. */
export class GroupTaker {
  /** The envelope's cells that are in no group yet. */
  readonly remaining: Int32Array;
  /** For each run of the group: its row, its first column, and the column after its last. The seed's is first. */
  runs = new Int32Array(NUMBERS_PER_RUN * 1024);
  /** How much of `runs` is in use. */
  length = 0;

  readonly #envelope: Bitmap;
  readonly #reach: Reach;
  readonly #maxSide: number;
  /** What was taken of groups that proved too large. Whatever reaches these cells is more of the same. */
  readonly #abandoned: Int32Array;
  #fits = true;

  constructor(envelope: Bitmap, reach: Reach, maxSide: number) {
    this.remaining = new Int32Array(envelope.words);
    this.#abandoned = new Int32Array(envelope.words.length);
    this.#envelope = envelope;
    this.#reach = reach;
    this.#maxSide = maxSide;
  }

  /** Takes the group of a remaining cell. False, and only part is taken, if it is too large or meets the envelope's edge. */
  take(seedX: number, seedY: number): boolean {
    const { width, height } = this.#envelope;
    const reach = this.#reach;
    let left = seedX;
    let right = seedX;
    let top = seedY;
    let bottom = seedY;
    this.length = 0;
    this.#fits = true;
    this.#takeRun(seedY, seedX);
    for (let next = 0; next < this.length && this.#fits; next += NUMBERS_PER_RUN) {
      const y = this.runs[next] ?? 0;
      const from = this.runs[next + 1] ?? 0;
      const to = this.runs[next + 2] ?? 0;
      left = Math.min(left, from);
      right = Math.max(right, to);
      top = Math.min(top, y);
      bottom = Math.max(bottom, y + 1);
      const isClear = left >= reach && top >= reach && right <= width - reach && bottom <= height - reach;
      this.#fits = isClear && right - left <= this.#maxSide && bottom - top <= this.#maxSide;
      if (this.#fits) this.#takeRunsIn(y - reach, y + reach + 1, from - reach, to + reach);
    }
    if (!this.#fits) this.#mark(this.#abandoned, true);
    return this.#fits;
  }

  isRemaining({ x, y }: Point): boolean {
    return (((this.remaining[y * this.#envelope.wordsPerRow + (x >> 5)] ?? 0) >>> x) & 1) === 1;
  }

  /** Brings the group's cells to life in a bitmap of the envelope's size. */
  addTo({ words }: Bitmap): void {
    this.#mark(words, true);
  }

  /** Kills the group's cells in a bitmap of the envelope's size. */
  eraseFrom({ words }: Bitmap): void {
    this.#mark(words, false);
  }

  #mark(words: Int32Array | Uint32Array, isAlive: boolean): void {
    for (let at = 0; at < this.length; at += NUMBERS_PER_RUN) {
      const row = (this.runs[at] ?? 0) * this.#envelope.wordsPerRow;
      const from = this.runs[at + 1] ?? 0;
      const to = this.runs[at + 2] ?? 0;
      for (let x = from & ~31; x < to; x += CELLS_PER_WORD) {
        const word = words[row + (x >> 5)] ?? 0;
        words[row + (x >> 5)] = isAlive ? word | partOfRun(x, from, to) : word & ~partOfRun(x, from, to);
      }
    }
  }

  #takeRunsIn(top: number, bottom: number, from: number, to: number): void {
    const { remaining } = this;
    const { wordsPerRow } = this.#envelope;
    for (let x = from & ~31; x < to; x += CELLS_PER_WORD) {
      const wanted = partOfRun(x, from, to);
      for (let y = top, index = top * wordsPerRow + (x >> 5); y < bottom; y++, index += wordsPerRow) {
        if ((this.#abandoned[index] ?? 0) & wanted) this.#fits = false;
        while ((remaining[index] ?? 0) & wanted) this.#takeRun(y, x + lowestBit((remaining[index] ?? 0) & wanted));
      }
    }
  }

  #takeRun(y: number, x: number): void {
    const { remaining } = this;
    const { width, wordsPerRow } = this.#envelope;
    const row = y * wordsPerRow;
    let from = x;
    let to = x + 1;
    // A shift takes its count modulo 32, so the column itself serves as one.
    while (from > 0 && ((remaining[row + ((from - 1) >> 5)] ?? 0) >> (from - 1)) & 1) from--;
    while (to < width && ((remaining[row + (to >> 5)] ?? 0) >> to) & 1) to++;
    for (let left = from & ~31; left < to; left += CELLS_PER_WORD) {
      remaining[row + (left >> 5)] = (remaining[row + (left >> 5)] ?? 0) & ~partOfRun(left, from, to);
    }
    if (this.length === this.runs.length) {
      const longer = new Int32Array(2 * this.length);
      longer.set(this.runs);
      this.runs = longer;
    }
    this.runs[this.length++] = y;
    this.runs[this.length++] = from;
    this.runs[this.length++] = to;
  }
}

/** The bits of the word that starts at column `x` which a run covers. */
export function partOfRun(x: number, from: number, to: number): number {
  return lowBits(to - x) & ~lowBits(from - x);
}
