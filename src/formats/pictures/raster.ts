/**
 * Turns cells into rows of palette indices, reading a strip at a time so that no picture has to fit in memory.
 * An enlarged picture has a bit a pixel, with the leftmost in the highest bit. A reduced one has a byte a pixel.
 */

import { Bitmap, forEachLiveCell } from '../../core/bitmap.ts';
import type { Patch } from '../../core/board.ts';
import { countLive, masksOf, type PixelSpan, shadeOf } from '../../core/density.ts';
import type { Engine } from '../../core/engine.ts';
import type { Rect } from '../../core/geometry.ts';
import { cutIntoLivingPieces } from '../../core/pieces.ts';
import { isSparse } from '../../core/sparse.ts';
import { Breather, type TaskOptions } from '../../core/task.ts';
import { packRow } from '../packed-row.ts';
import { firstPixel, type PicturePlan, pixelOfCell } from './plan.ts';

export type CellSource = Pick<Engine, 'read'>;

/** Half a megabyte of cells. */
const CELLS_PER_STRIP = 2 ** 22;
/** Whole words wide, and small enough that little empty space is read with a glider. */
const SPARSE_PIECE = { width: 2 ** 12, height: 2 ** 8 };

export function bytesPerRow({ width, bitsPerPixel }: PicturePlan): number {
  return Math.ceil((width * bitsPerPixel) / 8);
}

/** The picture's rows, from the top. Each is valid until the next is asked for. */
export function pixelRows(source: CellSource, plan: PicturePlan, task: TaskOptions): AsyncGenerator<Uint8Array> {
  return (plan.scale < 1 ? reducedRows : enlargedRows)(readStrips(source, plan.region, task), plan, new Breather(task));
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

/** Some rows of a region. The pieces are as high, and are placed from the region's top left. */
interface Strip {
  readonly top: number;
  readonly height: number;
  readonly pieces: readonly Patch[];
}

/** All the rows of `region` from the top, with the pieces of each strip that may have life. */
async function* readStrips(source: CellSource, region: Rect, task: TaskOptions): AsyncGenerator<Strip> {
  const size = isSparse(source)
    ? SPARSE_PIECE
    : { width: region.width, height: Math.ceil(CELLS_PER_STRIP / region.width) };
  const areas = await cutIntoLivingPieces(source, region, size, task);
  for (let top = 0, next = 0; top < region.height; top += size.height) {
    const pieces: Patch[] = [];
    for (let area = areas[next]; area?.y === region.y + top; area = areas[++next]) {
      pieces.push({ x: area.x - region.x, y: top, cells: await source.read(area) });
    }
    yield { top, height: Math.min(size.height, region.height - top), pieces };
  }
}

/** For one pixel a cell, or more. */
async function* enlargedRows(
  strips: AsyncIterable<Strip>,
  plan: PicturePlan,
  breather: Breather,
): AsyncGenerator<Uint8Array> {
  const { region, scale } = plan;
  const row = new Uint8Array(bytesPerRow(plan));
  const rowOfCells = new Bitmap(region.width, 1);
  for await (const { top, height, pieces } of strips) {
    rowOfCells.words.fill(0);
    for (let y = 0; y < height; y++) {
      await breather.breathe((top + y) / region.height);
      for (const { x, cells } of pieces) {
        rowOfCells.words.set(cells.words.subarray(y * cells.wordsPerRow, (y + 1) * cells.wordsPerRow), x >> 5);
      }
      if (scale === 1) packRow(rowOfCells.words, row);
      else stretch(rowOfCells, scale, row);
      for (let line = firstPixel(top + y, scale); line < firstPixel(top + y + 1, scale); line++) yield row;
    }
  }
}

function stretch(cells: Bitmap, scale: number, row: Uint8Array): void {
  row.fill(0);
  forEachLiveCell(cells, (x) => {
    const end = firstPixel(x + 1, scale);
    for (let pixel = firstPixel(x, scale); pixel < end; pixel++) {
      row[pixel >> 3] = (row[pixel >> 3] ?? 0) | (128 >> (pixel & 7));
    }
  });
}

/** For several cells a pixel. Every cell counts towards exactly one pixel. */
async function* reducedRows(
  strips: AsyncIterable<Strip>,
  plan: PicturePlan,
  breather: Breather,
): AsyncGenerator<Uint8Array> {
  const { region, scale } = plan;
  const columns = groupByPixel(0, region.width, scale);
  const masks = masksOf(columns);
  const live = new Float64Array(plan.width);
  const row = new Uint8Array(plan.width);
  let height = 0;
  for await (const { top, height: stripHeight, pieces } of strips) {
    const masked = pieces.map(({ x, cells }) => ({ cells, masks: masks.slice(x >> 5, (x >> 5) + cells.wordsPerRow) }));
    for (const rows of groupByPixel(top, stripHeight, scale)) {
      await breather.breathe((top + rows.from) / region.height);
      for (const piece of masked) countLive(piece.cells, piece.masks, rows, live);
      height += rows.to - rows.from;
      const goesOnInNextStrip = top + rows.to < region.height && pixelOfCell(top + rows.to, scale) === rows.pixel;
      if (goesOnInNextStrip) continue;
      for (const { pixel, from, to } of columns) row[pixel] = shadeOf(live[pixel] ?? 0, (to - from) * height);
      yield row;
      live.fill(0);
      height = 0;
    }
  }
}

/** Groups `length` rows or columns, which begin `start` cells into the region, by the pixel that they fall in. */
function groupByPixel(start: number, length: number, scale: number): PixelSpan[] {
  const spans: PixelSpan[] = [];
  for (let from = 0, to = 0; from < length; from = to) {
    const pixel = pixelOfCell(start + from, scale);
    while (to < length && pixelOfCell(start + to, scale) === pixel) to++;
    spans.push({ pixel, from, to });
  }
  return spans;
}
