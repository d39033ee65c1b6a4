/** Writes a PNG row by row. PNG libraries, like the canvas, want the whole picture in memory. */
import CRC32 from 'crc-32';
import type { Size } from '../../core/geometry.ts';
import type { TaskOptions } from '../../core/task.ts';
import type { Bytes } from '../io/bytes.ts';
import { deflate } from '../io/compression.ts';
import type { ColorFrame, PicturePlan } from './plan.ts';
import { bytesPerRow, type CellSource, pixelRows } from './raster.ts';
import { SCALE_KEYWORD, spellScaleNote } from './scale-note.ts';

const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
const [FULL_COLOUR, COLOUR_FROM_PALETTE] = [2, 3];
const FILTER_BY_ROW_ABOVE = 2;
/** The compressor is slow to take short rows one at a time. */
const BYTES_PER_BATCH = 2 ** 17;

export async function* encodePng(source: CellSource, plan: PicturePlan, task: TaskOptions): AsyncGenerator<Uint8Array> {
  yield Uint8Array.from(SIGNATURE);
  yield chunk('IHDR', header(plan, plan.bitsPerPixel, COLOUR_FROM_PALETTE));
  yield chunk('PLTE', Uint8Array.from(plan.palette.flat()));
  yield chunk('tEXt', new TextEncoder().encode(`${SCALE_KEYWORD}\0${spellScaleNote(plan)}`));
  for await (const data of deflate(scanlines(source, plan, task))) yield chunk('IDAT', data);
  yield chunk('IEND', new Uint8Array());
}

export async function* encodeColorPng(frame: ColorFrame, size: Size, task: TaskOptions): AsyncGenerator<Uint8Array> {
  yield Uint8Array.from(SIGNATURE);
  yield chunk('IHDR', header(size, 8, FULL_COLOUR));
  for await (const data of deflate(colorScanlines(frame, size), task)) yield chunk('IDAT', data);
  yield chunk('IEND', new Uint8Array());
}

function header({ width, height }: Size, bitDepth: number, colourType: number): Uint8Array {
  const view = new DataView(new ArrayBuffer(13));
  view.setUint32(0, width);
  view.setUint32(4, height);
  view.setUint8(8, bitDepth);
  view.setUint8(9, colourType);
  return new Uint8Array(view.buffer);
}

/** Rows in batches, each row after a zero byte that says it is not filtered. */
async function* scanlines(source: CellSource, plan: PicturePlan, task: TaskOptions): AsyncGenerator<Bytes> {
  const lineLength = 1 + bytesPerRow(plan);
  const batchLength = lineLength * Math.ceil(BYTES_PER_BATCH / lineLength);
  let batch = new Uint8Array(batchLength);
  let used = 0;
  for await (const row of pixelRows(source, plan, task)) {
    batch.set(row, used + 1);
    used += lineLength;
    if (used < batchLength) continue;
    yield batch;
    batch = new Uint8Array(batchLength);
    used = 0;
  }
  if (used > 0) yield batch.subarray(0, used);
}

/** Each row as its difference from the one above, which within a row of cells is nothing. */
async function* colorScanlines(frame: ColorFrame, { width, height }: Size): AsyncGenerator<Bytes> {
  const rowBytes = 4 * width;
  for (let y = 0; y < height; y++) {
    const line = new Uint8Array(1 + 3 * width);
    line[0] = FILTER_BY_ROW_ABOVE;
    for (let from = y * rowBytes, to = 1; to < line.length; from++) {
      if (from % 4 < 3) line[to++] = (frame[from] ?? 0) - (y > 0 ? (frame[from - rowBytes] ?? 0) : 0);
    }
    yield line;
  }
}

function chunk(type: string, data: Uint8Array): Uint8Array {
  const bytes = new Uint8Array(12 + data.length);
  const view = new DataView(bytes.buffer);
  view.setUint32(0, data.length);
  bytes.set(new TextEncoder().encode(type), 4);
  bytes.set(data, 8);
  view.setInt32(8 + data.length, CRC32.buf(bytes.subarray(4, 8 + data.length)));
  return bytes;
}
