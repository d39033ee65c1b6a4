/** The bytes of a file that is being opened. Readers go through them more than once, and never hold them all. */
import { InputError } from '../../core/errors.ts';
import type { TaskOptions } from '../../core/task.ts';
import { formatBytes } from '../../core/text.ts';
import { FREE_UNPACKED_BYTES, MAX_FILE_BYTES } from '../limits.ts';
import { type Bytes, cutChunks, joinChunks } from './bytes.ts';
import { gunzip } from './compression.ts';

const SLICE_BYTES = 2 ** 20;
const CHUNK_BYTES = 2 ** 16;
const LARGEST_COPY_BYTES = 2 ** 26;

/** Checks the file's size, and copies it into memory if it is small: the one on disk may be overwritten meanwhile. */
export async function holdFile(file: Blob, task: TaskOptions): Promise<Blob> {
  if (file.size > MAX_FILE_BYTES) {
    throw new InputError(`The file has ${formatBytes(file.size)}, past the limit of ${formatBytes(MAX_FILE_BYTES)}.`);
  }
  const held = file.size > LARGEST_COPY_BYTES ? file : new Blob([await readSlice(file, 0, file.size)]);
  if (await isGzipped(held)) await checkGzipRatio(held, task);
  return held;
}

/** The file's content in small chunks, unpacked if it is gzipped. */
export async function* readBytes(file: Blob, task: TaskOptions = {}): AsyncGenerator<Bytes> {
  const chunks = cutChunks(readSlices(file, task), CHUNK_BYTES);
  yield* cutChunks((await isGzipped(file)) ? gunzip(chunks) : chunks, CHUNK_BYTES);
}

/** Enough of the file's content to tell its kind and its encoding. */
export function readHead(file: Blob): Promise<Bytes> {
  return joinChunks(readBytes(file), SLICE_BYTES);
}

/** Refuses a gzip bomb early. Reading would also refuse it, but only after parsing all that it may unpack to. */
async function checkGzipRatio(file: Blob, { signal }: TaskOptions): Promise<void> {
  let unpacked = 0;
  for await (const bytes of readBytes(file)) {
    signal?.throwIfAborted();
    unpacked += bytes.length;
    if (unpacked > FREE_UNPACKED_BYTES) return;
  }
}

async function isGzipped(file: Blob): Promise<boolean> {
  const [first, second] = await readSlice(file, 0, 2);
  return first === 0x1f && second === 0x8b;
}

async function* readSlices(file: Blob, task: TaskOptions): AsyncGenerator<Bytes> {
  for (let start = 0; start < file.size; start += SLICE_BYTES) {
    task.onProgress?.(start / file.size);
    yield await readSlice(file, start, Math.min(start + SLICE_BYTES, file.size));
  }
}

async function readSlice(file: Blob, start: number, end: number): Promise<Bytes> {
  try {
    return new Uint8Array(await file.slice(start, end).arrayBuffer());
  } catch (cause) {
    throw new InputError('The file cannot be read. It may be a folder, or have been moved or changed.', { cause });
  }
}
