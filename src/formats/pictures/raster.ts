/** Turns cells into rows of palette indices: a byte a pixel, or a bit a pixel with the leftmost in the highest bit. */
import { CELLS_PER_WORD, countBits, lowBits, lowestBit } from '../../core/bitmap.ts';
import type { Engine } from '../../core/engine.ts';
import { Breather, type TaskOptions } from '../../core/task.ts';
import { type PicturePlan, pixelOfCell, ROUNDING_SLACK } from './plan.ts';
import { shadeOf } from './shades.ts';

export type CellSource = Pick<Engine, 'read'>;

/** Half a megabyte of cells at a time. */
const CELLS_PER_READ = 2 ** 22;

export function bytesPerRow({ width, bitsPerPixel }: PicturePlan): number {
  return Math.ceil((width * bitsPerPixel) / 8);
}

/** The picture's rows, from the top. Each is valid until the next is asked for. */
export async function* pixelRows(source: CellSource, plan: PicturePlan, task: TaskOptions): AsyncGenerator<Uint8Array> {
  const { region } = plan;
  const painter = plan.scale < 1 ? new ShadingPainter(plan) : new EnlargingPainter(plan);
  const breather = new Breather(task);
  const rowsPerRead = Math.ceil(CELLS_PER_READ / region.width);
  for (let top = 0; top < region.height; top += rowsPerRead) {
    const height = Math.min(rowsPerRead, region.height - top);
    const { words, wordsPerRow } = await source.read({ ...region, y: region.y + top, height });
    for (let y = 0; y < height; y++) {
      await breather.breathe((top + y) / region.height);
      const finishedRows = painter.paint(words.subarray(y * wordsPerRow, (y + 1) * wordsPerRow), top + y);
      for (let copy = 0; copy < finishedRows; copy++) yield painter.row;
    }
  }
}

/** The whole picture, a byte a pixel. */
export async function pixelFrame(source: CellSource, plan: PicturePlan, task: TaskOptions): Promise<Uint8Array> {
  const frame = new Uint8Array(plan.width * plan.height);
  let start = 0;
  for await (const row of pixelRows(source, plan, task)) {
    if (plan.bitsPerPixel === 8) frame.set(row, start);
    else for (let x = 0; x < plan.width; x++) frame[start + x] = ((row[x >> 3] ?? 0) >> (~x & 7)) & 1;
    start += plan.width;
  }
  return frame;
}

interface Painter {
  readonly row: Uint8Array;
  /** Takes row `y` of the cells, and says for how many rows of pixels `row` now stands. */
  paint(cells: Uint32Array, y: number): number;
}

const MIRRORED_BYTES = Uint8Array.from({ length: 256 }, (_, byte) =>
  [0, 1, 2, 3, 4, 5, 6, 7].reduce((mirrored, bit) => (mirrored << 1) | ((byte >> bit) & 1), 0),
);

/** One pixel a cell, or more. */
class EnlargingPainter implements Painter {
  readonly row: Uint8Array;
  readonly #scale: number;

  constructor(plan: PicturePlan) {
    this.row = new Uint8Array(bytesPerRow(plan));
    this.#scale = plan.scale;
  }

  paint(cells: Uint32Array, y: number): number {
    if (this.#scale === 1) this.#mirror(cells);
    else this.#stretch(cells);
    return this.#firstPixel(y + 1) - this.#firstPixel(y);
  }

  #mirror(cells: Uint32Array): void {
    const { row } = this;
    for (let byte = 0; byte < row.length; byte++) {
      row[byte] = MIRRORED_BYTES[((cells[byte >> 2] ?? 0) >>> (8 * (byte & 3))) & 255] ?? 0;
    }
  }

  #stretch(cells: Uint32Array): void {
    const row = this.row.fill(0);
    for (let column = 0; column < cells.length; column++) {
      for (let word = (cells[column] ?? 0) | 0; word !== 0; word &= word - 1) {
        const x = column * CELLS_PER_WORD + lowestBit(word);
        const end = this.#firstPixel(x + 1);
        for (let pixel = this.#firstPixel(x); pixel < end; pixel++) {
          row[pixel >> 3] = (row[pixel >> 3] ?? 0) | (128 >> (pixel & 7));
        }
      }
    }
  }

  #firstPixel(cell: number): number {
    return Math.ceil(cell * this.#scale - ROUNDING_SLACK);
  }
}

/** Several cells a pixel. Every cell counts towards exactly one pixel. */
class ShadingPainter implements Painter {
  readonly row: Uint8Array;
  readonly #plan: PicturePlan;
  /** The first cell of each column of pixels, and then the region's width. */
  readonly #edges: Int32Array;
  readonly #liveCells: Float64Array;
  #rowsCounted = 0;

  constructor(plan: PicturePlan) {
    this.row = new Uint8Array(plan.width);
    this.#plan = plan;
    this.#liveCells = new Float64Array(plan.width);
    this.#edges = new Int32Array(plan.width + 1).fill(plan.region.width);
    for (let x = plan.region.width - 1; x >= 0; x--) this.#edges[pixelOfCell(x, plan.scale)] = x;
  }

  paint(cells: Uint32Array, y: number): number {
    const { region, scale } = this.#plan;
    this.#count(cells);
    if (y + 1 < region.height && pixelOfCell(y + 1, scale) === pixelOfCell(y, scale)) return 0;
    for (let pixel = 0; pixel < this.row.length; pixel++) {
      const columns = (this.#edges[pixel + 1] ?? 0) - (this.#edges[pixel] ?? 0);
      this.row[pixel] = shadeOf(this.#liveCells[pixel] ?? 0, columns * this.#rowsCounted);
    }
    this.#liveCells.fill(0);
    this.#rowsCounted = 0;
    return 1;
  }

  #count(cells: Uint32Array): void {
    const liveCells = this.#liveCells;
    for (let column = 0; column < cells.length; column++) {
      const left = column * CELLS_PER_WORD;
      let uncounted = (cells[column] ?? 0) | 0;
      for (let pixel = pixelOfCell(left, this.#plan.scale); uncounted !== 0 && pixel < liveCells.length; pixel++) {
        const inPixel = uncounted & lowBits((this.#edges[pixel + 1] ?? 0) - left);
        liveCells[pixel] = (liveCells[pixel] ?? 0) + countBits(inPixel);
        uncounted ^= inPixel;
      }
    }
    this.#rowsCounted++;
  }
}
