/** Takes an envelope apart into groups of nearby cells. It goes by runs of cells, since ash has few to an object. */
import { type Bitmap, CELLS_PER_WORD, lowBits, lowestBit } from '../../core/bitmap.ts';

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
  readonly remaining: Uint32Array;
  /** For each run of the group: its row, its first column, and the column after its last. The seed's is first. */
  runs = new Int32Array(NUMBERS_PER_RUN * 1024);
  /** How much of `runs` is in use. */
  length = 0;

  readonly #envelope: Bitmap;
  readonly #reach: Reach;

  constructor(envelope: Bitmap, reach: Reach) {
    this.remaining = envelope.words.slice();
    this.#envelope = envelope;
    this.#reach = reach;
  }

  /** Takes the group of a remaining cell. Says whether it fits `maxSide`, and is clear of the envelope's edges. */
  take(seedX: number, seedY: number, maxSide: number): boolean {
    const { width, height } = this.#envelope;
    const reach = this.#reach;
    let [left, right, top, bottom] = [seedX, seedX, seedY, seedY];
    this.length = 0;
    this.#takeRunsIn(seedY, seedX, seedX + 1);
    for (let next = 0; next < this.length; next += NUMBERS_PER_RUN) {
      const y = this.runs[next] ?? 0;
      const from = this.runs[next + 1] ?? 0;
      const to = this.runs[next + 2] ?? 0;
      left = Math.min(left, from);
      right = Math.max(right, to);
      top = Math.min(top, y);
      bottom = Math.max(bottom, y + 1);
      for (let row = Math.max(y - reach, 0); row <= Math.min(y + reach, height - 1); row++) {
        this.#takeRunsIn(row, Math.max(from - reach, 0), Math.min(to + reach, width));
      }
    }
    const isClear = left >= reach && top >= reach && right <= width - reach && bottom <= height - reach;
    return isClear && right - left <= maxSide && bottom - top <= maxSide;
  }

  /** Kills the group's cells in a bitmap of the envelope's size. */
  eraseFrom({ words, wordsPerRow }: Bitmap): void {
    for (let at = 0; at < this.length; at += NUMBERS_PER_RUN) {
      clearRun(words, (this.runs[at] ?? 0) * wordsPerRow, this.runs[at + 1] ?? 0, this.runs[at + 2] ?? 0);
    }
  }

  #takeRunsIn(y: number, from: number, to: number): void {
    const row = y * this.#envelope.wordsPerRow;
    for (let x = from & ~31; x < to; x += CELLS_PER_WORD) {
      const wanted = lowBits(to - x) & ~lowBits(from - x);
      for (let word = this.#word(row, x) & wanted; word !== 0; word = this.#word(row, x) & wanted) {
        this.#takeRun(y, x + lowestBit(word));
      }
    }
  }

  #takeRun(y: number, x: number): void {
    const { width, wordsPerRow } = this.#envelope;
    const row = y * wordsPerRow;
    let from = x;
    let to = x + 1;
    while (from > 0 && (this.#word(row, from - 1) >>> (from - 1)) & 1) from--;
    while (to < width && (this.#word(row, to) >>> to) & 1) to++;
    clearRun(this.remaining, row, from, to);
    if (this.length === this.runs.length) {
      const longer = new Int32Array(2 * this.length);
      longer.set(this.runs);
      this.runs = longer;
    }
    this.runs[this.length++] = y;
    this.runs[this.length++] = from;
    this.runs[this.length++] = to;
  }

  #word(row: number, x: number): number {
    return (this.remaining[row + (x >> 5)] ?? 0) | 0;
  }
}

function clearRun(words: Uint32Array, row: number, from: number, to: number): void {
  for (let x = from & ~31; x < to; x += CELLS_PER_WORD) {
    words[row + (x >> 5)] = (words[row + (x >> 5)] ?? 0) & (~lowBits(to - x) | lowBits(from - x));
  }
}
