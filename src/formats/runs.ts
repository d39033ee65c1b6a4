/** Runs of live cells: the form in which text formats are read and written, so that empty space costs nothing. */

import { Bitmap, lowBits, lowestBit } from '../core/bitmap.ts';
import { BAND_HEIGHT, type Board, type Patch } from '../core/board.ts';
import type { Rect } from '../core/geometry.ts';
import { bandsInPieces } from '../core/pieces.ts';
import { Breather, type TaskOptions } from '../core/task.ts';
import { CellTally } from './tally.ts';

/** Wide enough that a dense pattern makes few patches, and narrow enough that a sparse one makes small ones. */
export const PATCH_WIDTH = 8192;

/** Runs in reading order. Do not keep a batch: it may be overwritten once the next one is asked for. */
export class RunBatch {
  count = 0;
  #values = new Int32Array(3 * 256);

  add(x: number, y: number, length: number): void {
    const index = 3 * this.count++;
    if (index === this.#values.length) {
      const larger = new Int32Array(2 * index);
      larger.set(this.#values);
      this.#values = larger;
    }
    this.#values[index] = x;
    this.#values[index + 1] = y;
    this.#values[index + 2] = length;
  }

  x(run: number): number {
    return this.#values[3 * run] ?? 0;
  }

  y(run: number): number {
    return this.#values[3 * run + 1] ?? 0;
  }

  length(run: number): number {
    return this.#values[3 * run + 2] ?? 0;
  }

  clear(): void {
    this.count = 0;
  }
}

export type Runs = AsyncIterable<RunBatch> | Iterable<RunBatch>;

/** Adds the cells that lie within `kept` to `tally`, and gives the number of all the batch's cells. */
export function tallyBatch(batch: RunBatch, kept: Rect, tally: CellTally): number {
  let total = 0;
  for (let run = 0; run < batch.count; run++) {
    const y = batch.y(run);
    const left = Math.max(batch.x(run), kept.x);
    const length = Math.min(batch.x(run) + batch.length(run), kept.x + kept.width) - left;
    if (length > 0 && y >= kept.y && y < kept.y + kept.height) tally.add(left, y, length, 1, length);
    total += batch.length(run);
  }
  return total;
}

/** The runs within `bounds`, a band at a time. */
export async function* runsToPatches(runs: Runs, bounds: Rect): AsyncGenerator<Patch> {
  const band = new BandOfPatches(bounds);
  for await (const batch of runs) {
    for (let run = band.draw(batch, 0); run < batch.count; run = band.draw(batch, run)) yield* band.take();
  }
  yield* band.take();
}

/** One band of a pattern, as bitmaps `PATCH_WIDTH` wide. Each is made only once a cell falls in it. */
class BandOfPatches {
  readonly #bounds: Rect;
  readonly #columns: ({ cells: Bitmap; tally: CellTally } | undefined)[] = [];
  #top: number | null = null;

  constructor(bounds: Rect) {
    this.#bounds = bounds;
  }

  /** Draws runs from `first` on, and gives the index of the first one below this band. */
  draw(batch: RunBatch, first: number): number {
    const bounds = this.#bounds;
    for (let run = first; run < batch.count; run++) {
      const y = batch.y(run);
      if (y < bounds.y || y >= bounds.y + bounds.height) continue;
      this.#top ??= y;
      if (y >= this.#top + BAND_HEIGHT) return run;
      const left = batch.x(run) - bounds.x;
      this.#drawRun(Math.max(left, 0), Math.min(left + batch.length(run), bounds.width), y - this.#top);
    }
    return batch.count;
  }

  /** Gives the band's patches, each cut to its live cells, and starts an empty band. */
  *take(): Generator<Patch> {
    for (const [index, column] of this.#columns.entries()) {
      if (!column?.tally.population) continue;
      const used = column.tally.bounds;
      const x = this.#bounds.x + index * PATCH_WIDTH + used.x;
      yield { x, y: (this.#top ?? 0) + used.y, cells: column.cells.crop(used) };
      column.cells.words.fill(0);
      column.tally = new CellTally();
    }
    this.#top = null;
  }

  #drawRun(left: number, right: number, y: number): void {
    for (let x = left; x < right; ) {
      const index = (x / PATCH_WIDTH) | 0;
      const { cells, tally } = this.#columns[index] ?? this.#addColumn(index);
      const start = x % PATCH_WIDTH;
      const length = Math.min(right - x, 32 - (x & 31));
      const word = y * cells.wordsPerRow + (start >> 5);
      cells.words[word] = (cells.words[word] ?? 0) | (lowBits(length) << (x & 31));
      tally.add(start, y, length, 1, length);
      x += length;
    }
  }

  #addColumn(index: number): { cells: Bitmap; tally: CellTally } {
    const { width, height } = this.#bounds;
    const cells = new Bitmap(Math.min(width, PATCH_WIDTH), Math.min(height, BAND_HEIGHT));
    this.#columns[index] = { cells, tally: new CellTally() };
    return this.#columns[index];
  }
}

const RUNS_PER_BATCH = 2 ** 15;

/** The runs of a whole board. */
export function boardToRuns(board: Board, task?: TaskOptions): AsyncGenerator<RunBatch> {
  return bandsToRuns(bandsInPieces(board, task), { signal: task?.signal });
}

/** A band, whole or in pieces of one height that do not touch, from left to right. */
type Band = Patch | readonly Patch[];

/** The runs of bands that come from top to bottom. */
export async function* bandsToRuns(
  bands: AsyncIterable<Band> | Iterable<Band>,
  task?: TaskOptions,
): AsyncGenerator<RunBatch> {
  const breather = new Breather(task);
  const batch = new RunBatch();
  for await (const band of bands) {
    const pieces = [band].flat();
    for (let row = 0; row < (pieces[0]?.cells.height ?? 0); row++) {
      for (const piece of pieces) addRunsOfRow(piece, row, batch);
      if (batch.count < RUNS_PER_BATCH) continue;
      yield batch;
      batch.clear();
      await breather.breathe();
    }
  }
  yield batch;
}

function addRunsOfRow({ x: left, y: top, cells }: Patch, row: number, batch: RunBatch): void {
  let start = 0;
  let isInRun = 0;
  for (let column = 0; column < cells.wordsPerRow; column++) {
    const word = cells.words[row * cells.wordsPerRow + column] ?? 0;
    // A run starts or ends wherever a cell differs from the one to its left.
    for (let edges = word ^ ((word << 1) | isInRun); edges !== 0; edges &= edges - 1) {
      const x = left + 32 * column + lowestBit(edges);
      if (isInRun) batch.add(start, top + row, x - start);
      start = x;
      isInRun ^= 1;
    }
  }
  if (isInRun) batch.add(start, top + row, left + cells.width - start);
}
