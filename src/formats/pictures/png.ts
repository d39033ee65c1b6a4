/** Writes a PNG row by row. PNG libraries, like the canvas, want the whole picture in memory. */
import CRC32 from 'crc-32';
import type { TaskOptions } from '../../core/task.ts';
import type { Bytes } from '../io/bytes.ts';
import { deflate } from '../io/compression.ts';
import type { PicturePlan } from './plan.ts';
import { bytesPerRow, type CellSource, pixelRows } from './raster.ts';
import { SCALE_KEYWORD, spellScaleNote } from './scale-note.ts';

const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
const COLOUR_FROM_PALETTE = 3;
/** The compressor is slow to take short rows one at a time. */
const BYTES_PER_BATCH = 2 ** 17;

export async function* encodePng(source: CellSource, plan: PicturePlan, task: TaskOptions): AsyncGenerator<Uint8Array> {
  yield Uint8Array.from(SIGNATURE);
  yield chunk('IHDR', header(plan));
  yield chunk('PLTE', Uint8Array.from(plan.palette.flat()));
  yield chunk('tEXt', new TextEncoder().encode(`${SCALE_KEYWORD}\0${spellScaleNote(plan)}`));
  for await (const data of deflate(scanlines(source, plan, task))) yield chunk('IDAT', data);
  yield chunk('IEND', new Uint8Array());
}

function header({ width, height, bitsPerPixel }: PicturePlan): Uint8Array {
  const view = new DataView(new ArrayBuffer(13));
  view.setUint32(0, width);
  view.setUint32(4, height);
  view.setUint8(8, bitsPerPixel);
  view.setUint8(9, COLOUR_FROM_PALETTE);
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

function chunk(type: string, data: Uint8Array): Uint8Array {
  const bytes = new Uint8Array(12 + data.length);
  const view = new DataView(bytes.buffer);
  view.setUint32(0, data.length);
  bytes.set(new TextEncoder().encode(type), 4);
  bytes.set(data, 8);
  view.setInt32(8 + data.length, CRC32.buf(bytes.subarray(4, 8 + data.length)));
  return bytes;
}
