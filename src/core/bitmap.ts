import { checkItems, checkShape, RECT, wrongArgument } from './arguments.ts';
import { checkWholeNumber } from './checks.ts';
import { InputError } from './errors.ts';
import { intersect, type Point, type Rect, type Size, wholeRect } from './geometry.ts';
import { formatSize } from './text.ts';

export const CELLS_PER_WORD = 32;

/** How written cells meet those already there. `erase` kills the cells under the written live ones. */
export type WriteMode = 'copy' | 'or' | 'xor' | 'erase';

/**
 * A rectangle of cells, one bit each. Rows follow one another, each padded with zeros to whole words;
 * bit 0 of a row's first word is its leftmost cell.
 */
export class Bitmap implements Size {
  readonly width: number;
  readonly height: number;
  readonly wordsPerRow: number;
  readonly words: Uint32Array<ArrayBuffer>;

  constructor(width: number, height: number, words?: Uint32Array<ArrayBuffer>) {
    checkInteger('The width', width);
    checkInteger('The height', height);
    checkWholeNumber('The width', width);
    checkWholeNumber('The height', height);
    this.width = width;
    this.height = height;
    this.wordsPerRow = Math.ceil(width / CELLS_PER_WORD);
    const length = this.wordsPerRow * height;
    this.words = words ?? allocateWords(length, this);
    // Unlike `instanceof`, this also knows an array from another frame.
    if (this.words[Symbol.toStringTag] !== 'Uint32Array') throw wrongArgument('The words', 'a Uint32Array', words);
    checkWholeNumber('The number of words', this.words.length, length, length);
  }

  /** From a drawing such as `['.O.', '..O', 'OOO']`, in which every character but `.` is a live cell. */
  static fromRows(rows: readonly string[]): Bitmap {
    checkItems('The rows', rows, 'string');
    const width = rows.reduce((widest, row) => Math.max(widest, row.length), 0);
    const bitmap = new Bitmap(width, rows.length);
    for (const [y, row] of rows.entries()) {
      for (let x = 0; x < row.length; x++) bitmap.set(x, y, row[x] !== '.');
    }
    return bitmap;
  }

  toRows(): string[] {
    return Array.from({ length: this.height }, (_, y) =>
      Array.from({ length: this.width }, (_, x) => (this.get(x, y) ? 'O' : '.')).join(''),
    );
  }

  /** Cells outside the bitmap are dead. */
  get(x: number, y: number): boolean {
    return this.#contains(x, y) && ((this.#word(x >> 5, y) >>> (x & 31)) & 1) === 1;
  }

  set(x: number, y: number, isAlive = true): void {
    if (!this.#contains(x, y)) throw new RangeError(`(${x}, ${y}) is outside a ${this.width}×${this.height} bitmap.`);
    const word = this.#word(x >> 5, y);
    const bit = 1 << (x & 31);
    this.words[y * this.wordsPerRow + (x >> 5)] = isAlive ? word | bit : word & ~bit;
  }

  population(): number {
    let population = 0;
    for (let index = 0; index < this.words.length; index++) population += countBits(this.words[index] ?? 0);
    return population;
  }

  isEmpty(): boolean {
    return !hasLife(this.words);
  }

  /** A copy of `rect`, in which whatever lies outside this bitmap is dead. */
  crop(rect: Rect): Bitmap {
    checkShape('The region', rect, RECT);
    const part = new Bitmap(rect.width, rect.height);
    part.write({ x: -rect.x, y: -rect.y }, this);
    return part;
  }

  /** Writes `source` with its top left at `at`, leaving out what does not fit. */
  write(at: Point, source: Bitmap, mode: WriteMode = 'copy'): void {
    if (Object(at) !== at) throw wrongArgument('The place', 'an object with { x, y }', at);
    checkInteger("The place's x", at.x);
    checkInteger("The place's y", at.y);
    checkBitmap(source);
    checkWriteMode(mode);
    const area = intersect(wholeRect(this), { x: at.x, y: at.y, width: source.width, height: source.height });
    if (!area) return;
    const combine = COMBINE[mode];
    const right = area.x + area.width;
    // Saving and loading copy words that line up, which is quicker in bulk.
    const wholeWords = mode === 'copy' && at.x % CELLS_PER_WORD === 0 ? area.width >> 5 : 0;
    for (let y = area.y; y < area.y + area.height; y++) {
      if (wholeWords > 0) {
        const first = (y - at.y) * source.wordsPerRow + ((area.x - at.x) >> 5);
        this.words.set(source.words.subarray(first, first + wholeWords), y * this.wordsPerRow + (area.x >> 5));
      }
      for (let left = (area.x & ~31) + wholeWords * CELLS_PER_WORD; left < right; left += CELLS_PER_WORD) {
        const index = y * this.wordsPerRow + (left >> 5);
        const inside = lowBits(right - left) & ~lowBits(area.x - left);
        const old = this.words[index] ?? 0;
        this.words[index] = (old & ~inside) | (combine(old, source.#wordFrom(left - at.x, y - at.y)) & inside);
      }
    }
  }

  #contains(x: number, y: number): boolean {
    if (typeof x !== 'number') throw wrongArgument('The x', 'a number', x);
    if (typeof y !== 'number') throw wrongArgument('The y', 'a number', y);
    return x >= 0 && x < this.width && y >= 0 && y < this.height;
  }

  #word(column: number, y: number): number {
    return column >= 0 && column < this.wordsPerRow ? (this.words[y * this.wordsPerRow + column] ?? 0) : 0;
  }

  /** The 32 cells that start at any x. */
  #wordFrom(x: number, y: number): number {
    const shift = x & 31;
    const first = this.#word(x >> 5, y);
    return shift === 0 ? first : (first >>> shift) | (this.#word((x >> 5) + 1, y) << (32 - shift));
  }
}

const COMBINE: Record<WriteMode, (old: number, written: number) => number> = {
  copy: (_old, written) => written,
  or: (old, written) => old | written,
  xor: (old, written) => old ^ written,
  erase: (old, written) => old & ~written,
};

export function copyBitmap({ width, height, words }: Bitmap): Bitmap {
  return new Bitmap(width, height, words.slice());
}

export function checkWriteMode(mode: WriteMode): void {
  if (typeof mode === 'string' && Object.hasOwn(COMBINE, mode)) return;
  throw wrongArgument('The mode', `one of ${Object.keys(COMBINE).join(', ')}`, mode);
}

export function checkBitmap(cells: Bitmap): void {
  if (!(cells instanceof Bitmap)) throw wrongArgument('The cells', 'a Bitmap', cells);
}

/** Cheap enough for every small bitmap, which `checkShape` is not. */
function checkInteger(name: string, value: number): void {
  if (!Number.isInteger(value)) throw wrongArgument(name, 'a whole number', value);
}

function allocateWords(length: number, size: Size): Uint32Array<ArrayBuffer> {
  try {
    return new Uint32Array(length);
  } catch (cause) {
    throw new InputError(`A width and height of ${formatSize(size)} are too large for one bitmap.`, { cause });
  }
}

/** A plain loop, since `some` is several times slower on a large empty board. */
export function hasLife(words: Uint32Array): boolean {
  for (let index = 0; index < words.length; index++) if (words[index] !== 0) return true;
  return false;
}

/** A word with its lowest `count` bits set, for any count. */
export function lowBits(count: number): number {
  if (count <= 0) return 0;
  return count >= 32 ? -1 : ~(-1 << count);
}

/** Which bit is the lowest that is set: in a word of cells, the leftmost live one. */
export function lowestBit(word: number): number {
  return 31 - Math.clz32(word & -word);
}

/** Visits the live cells in reading order, at a cost that follows their number rather than the bitmap's area. */
export function forEachLiveCell({ words, wordsPerRow }: Bitmap, visit: (x: number, y: number) => void): void {
  for (let index = 0; index < words.length; index++) {
    for (let word = (words[index] ?? 0) | 0; word !== 0; word &= word - 1) {
      visit((index % wordsPerRow) * CELLS_PER_WORD + lowestBit(word), Math.floor(index / wordsPerRow));
    }
  }
}

/** The first live cell in reading order, leaving out the words before number `fromWord`. */
export function firstLiveCell(cells: Bitmap, fromWord = 0): Point | undefined {
  const found = cells.words.subarray(fromWord).findIndex(Boolean);
  return found < 0 ? undefined : lowestCell(cells, fromWord + found, cells.words[fromWord + found] ?? 0);
}

/** The first cell in reading order at which two bitmaps of one size differ. */
export function firstDifferingCell(a: Bitmap, b: Bitmap): Point | undefined {
  const index = a.words.findIndex((word, at) => word !== b.words[at]);
  return index < 0 ? undefined : lowestCell(a, index, (a.words[index] ?? 0) ^ (b.words[index] ?? 0));
}

/** Where the lowest set bit of `word` lies, if it is word number `index` of the bitmap. */
function lowestCell({ wordsPerRow }: Bitmap, index: number, word: number): Point {
  return { x: (index % wordsPerRow) * CELLS_PER_WORD + lowestBit(word), y: Math.floor(index / wordsPerRow) };
}

export function countBits(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
