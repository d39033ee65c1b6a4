/**
 * Turns cells into rows of palette indices, reading a strip at a time so that no picture has to fit in memory.
 * An enlarged picture has a bit a pixel, with the leftmost in the highest bit. A reduced one has a byte a pixel.
 */
import { Bitmap, forEachLiveCell } from '../../core/bitmap.ts';
import type { Patch } from '../../core/board.ts';
import { countLive, masksOf, type PixelSpan, shadeOf } from '../../core/density.ts';
import type { Engine } from '../../core/engine.ts';
import type { Rect } from '../../core/geometry.ts';
import { Breather, type TaskOptions } from '../../core/task.ts';
import { packRow } from '../packed-row.ts';
import { firstPixel, type PicturePlan, pixelOfCell } from './plan.ts';

export type CellSource = Pick<Engine, 'read'>;

/** Half a megabyte of cells. */
const CELLS_PER_STRIP = 2 ** 22;

export function bytesPerRow({ width, bitsPerPixel }: PicturePlan): number {
  return Math.ceil((width * bitsPerPixel) / 8);
}

/** The picture's rows, from the top. Each is valid until the next is asked for. */
export function pixelRows(source: CellSource, plan: PicturePlan, task: TaskOptions): AsyncGenerator<Uint8Array> {
  return (plan.scale < 1 ? reducedRows : enlargedRows)(source, plan, new Breather(task));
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

/** The cells of `region` from the top, each strip with its place in the region. */
async function* readStrips(source: CellSource, region: Rect): AsyncGenerator<Patch> {
  const rows = Math.ceil(CELLS_PER_STRIP / region.width);
  for (let y = 0; y < region.height; y += rows) {
    const height = Math.min(rows, region.height - y);
    yield { x: 0, y, cells: await source.read({ ...region, y: region.y + y, height }) };
  }
}

/** For one pixel a cell, or more. */
async function* enlargedRows(source: CellSource, plan: PicturePlan, breather: Breather): AsyncGenerator<Uint8Array> {
  const { region, scale } = plan;
  const row = new Uint8Array(bytesPerRow(plan));
  for await (const { y: top, cells } of readStrips(source, region)) {
    for (let y = 0; y < cells.height; y++) {
      await breather.breathe((top + y) / region.height);
      const words = cells.words.subarray(y * cells.wordsPerRow, (y + 1) * cells.wordsPerRow);
      if (scale === 1) packRow(words, row);
      else stretch(new Bitmap(cells.width, 1, words), scale, row);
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
async function* reducedRows(source: CellSource, plan: PicturePlan, breather: Breather): AsyncGenerator<Uint8Array> {
  const { region, scale } = plan;
  const columns = groupByPixel(0, region.width, scale);
  const masks = masksOf(columns);
  const live = new Float64Array(plan.width);
  const row = new Uint8Array(plan.width);
  let height = 0;
  for await (const { y: top, cells } of readStrips(source, region)) {
    for (const rows of groupByPixel(top, cells.height, scale)) {
      await breather.breathe((top + rows.from) / region.height);
      countLive(cells, masks, rows, live);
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
