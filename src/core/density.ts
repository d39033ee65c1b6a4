/**
 * Draws cells on the CPU where a pixel may hold any number of them.
 *
 * Picking one cell for each pixel would lose most of a sparse board, so each pixel is shaded by the share of its cells
 * that are alive. Pixels are rectangles, so which cells a pixel holds can be worked out for each axis alone. The
 * caller gives that as `PixelSpan`s, and `countLive` counts the cells a word at a time.
 */
import { type Bitmap, CELLS_PER_WORD, countBits, lowBits } from './bitmap.ts';
import { type Point, type Rect, type Size, wrap } from './geometry.ts';
import type { Rgb, Theme } from './themes.ts';

const FULLEST = 255;
/** A pixel with any life in it starts a third of the way to the live colour, so that a lone glider shows. */
const FAINTEST = 85;

/** A bitmap's columns, `from` up to but not including `to`, that fall in one column of pixels; or the same for rows. */
export interface PixelSpan {
  readonly pixel: number;
  readonly from: number;
  readonly to: number;
}

export interface PixelGrid {
  readonly columns: readonly PixelSpan[];
  readonly rows: readonly PixelSpan[];
}

/** For each pixel of a picture, in reading order: how many cells it holds, and how many of those are alive. */
export class DensityMap {
  readonly cells: Float64Array;
  readonly live: Float64Array;
  readonly #width: number;

  constructor({ width, height }: Size) {
    this.cells = new Float64Array(width * height);
    this.live = new Float64Array(width * height);
    this.#width = width;
  }

  /** Counts one more part of the board. Parts may share pixels. */
  add(bitmap: Bitmap, { columns, rows }: PixelGrid): void {
    const masks = masksOf(columns);
    for (const row of rows) {
      const start = row.pixel * this.#width;
      countLive(bitmap, masks, row, this.live.subarray(start));
      for (const { pixel, from, to } of columns) {
        this.cells[start + pixel] = (this.cells[start + pixel] ?? 0) + (to - from) * (row.to - row.from);
      }
    }
  }

  shades(): Uint8Array {
    const { cells, live } = this;
    const shades = new Uint8Array(live.length);
    for (let at = 0; at < live.length; at++) shades[at] = shadeOf(live[at] ?? 0, cells[at] ?? 0);
    return shades;
  }
}

/** For each word of a row: the pixels that its cells fall in, and which of its cells fall in each. */
type WordMasks = { readonly pixel: number; readonly mask: number }[][];

export function masksOf(columns: readonly PixelSpan[]): WordMasks {
  const masks: WordMasks = [];
  for (const { pixel, from, to } of columns) {
    for (let word = from >> 5, left = from & ~31; left < to; word++, left += CELLS_PER_WORD) {
      masks[word] ??= [];
      masks[word]?.push({ pixel, mask: lowBits(to - left) & ~lowBits(from - left) });
    }
  }
  return masks;
}

/** Adds the live cells of some rows of a bitmap to one row of pixels. */
export function countLive({ words, wordsPerRow }: Bitmap, masks: WordMasks, rows: PixelSpan, live: Float64Array): void {
  const end = rows.to * wordsPerRow;
  for (let column = 0; column < masks.length; column++) {
    // Most of a board is often empty, so dead words are skipped before their pixels are looked at.
    let first = rows.from * wordsPerRow + column;
    while (first < end && words[first] === 0) first += wordsPerRow;
    if (first >= end) continue;
    for (const { pixel, mask } of masks[column] ?? []) {
      let count = 0;
      for (let index = first; index < end; index += wordsPerRow) count += countBits((words[index] ?? 0) & mask);
      live[pixel] = (live[pixel] ?? 0) + count;
    }
  }
}

/**
 * A pixel's place in `densityPalette`. The square root spreads out the low densities at which Life mostly lives.
 * The curve does not adapt to the board, because the frames of a film would then flicker.
 */
export function shadeOf(live: number, cells: number): number {
  return live === 0 ? 0 : Math.round(FAINTEST + (FULLEST - FAINTEST) * Math.sqrt(live / cells));
}

/** 256 even steps from the dead colour to the live one. */
export function densityPalette({ dead, alive }: Theme): Rgb[] {
  return Array.from({ length: FULLEST + 1 }, (_, shade): Rgb => {
    const blend = (from: number, to: number): number => Math.round(from + ((to - from) * shade) / FULLEST);
    return [blend(dead[0], alive[0]), blend(dead[1], alive[1]), blend(dead[2], alive[2])];
  });
}

/** The parts of the view's `Camera` that say how a torus, repeating in both directions, lies on a canvas. */
type Projection = Readonly<{ board: Size; pixels: Size; scale: number; origin: Point }>;

/** Where the cells of `area` fall on the canvas. A pixel that lies across the torus's edge can get two spans. */
export function projectArea({ board, pixels, scale, origin }: Projection, area: Rect): PixelGrid {
  const along = (axis: 'x' | 'y', side: 'width' | 'height'): PixelSpan[] => {
    const cellAt = (pixel: number): number => Math.floor((origin[axis] + pixel + 0.5) / scale);
    const spans: PixelSpan[] = [];
    for (let pixel = 0; pixel < pixels[side]; pixel++) {
      const first = wrap(cellAt(pixel) - area[axis], board[side]);
      const count = Math.min(Math.max(cellAt(pixel + 1) - cellAt(pixel), 1), board[side]);
      for (const start of [first, first - board[side]]) {
        const [from, to] = [Math.max(start, 0), Math.min(start + count, area[side])];
        if (from < to) spans.push({ pixel, from, to });
      }
    }
    return spans;
  };
  return { columns: along('x', 'width'), rows: along('y', 'height') };
}
