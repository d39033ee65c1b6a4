/** The platform's deflate and gzip over chunks, in little memory. */
import { InputError } from '../../core/errors.ts';
import { Breather, type TaskOptions } from '../../core/task.ts';
import { formatBytes } from '../../core/text.ts';
import { FREE_UNPACKED_BYTES, MAX_FILE_BYTES, MAX_GZIP_RATIO } from '../limits.ts';
import { type ByteChunks, type Bytes, cutChunks } from './bytes.ts';

/** A browser handles each chunk in one go on the page's thread, and a chunk can unpack to a thousand times its size. */
const CHUNK_BYTES = 2 ** 15;

/** The bytes were not what the decompressor expected: cut short, or changed. */
export class CorruptStreamError extends Error {
  override name = 'CorruptStreamError';
}

export function deflate(plain: ByteChunks, task?: TaskOptions): AsyncIterable<Bytes> {
  return pipe(plain, new CompressionStream('deflate'), task);
}

export function inflate(packed: ByteChunks, task?: TaskOptions): AsyncIterable<Bytes> {
  return pipe(packed, new DecompressionStream('deflate'), task);
}

export function gzip(plain: ByteChunks, task: TaskOptions): AsyncIterable<Bytes> {
  const meter = gzipMeter('It would not open again, so save it as a snapshot or as macrocell, or without gzip.');
  return meter('packed', pipe(meter('unpacked', plain), new CompressionStream('gzip'), task));
}

export async function* gunzip(packed: ByteChunks): AsyncGenerator<Bytes> {
  const meter = gzipMeter('If you trust it, unpack it first.');
  try {
    yield* meter('unpacked', pipe(meter('packed', packed), new DecompressionStream('gzip')));
  } catch (error) {
    throw error instanceof CorruptStreamError ? new InputError('The gzip file is cut short or corrupt.') : error;
  }
}

/**
 * Passes bytes through a CompressionStream or DecompressionStream, feeding it only when it has nothing to give.
 * `pipeThrough` would not do: Node lets hundreds of megabytes queue up on both sides.
 */
async function* pipe(
  source: ByteChunks,
  stream: CompressionStream | DecompressionStream,
  task?: TaskOptions,
): AsyncGenerator<Bytes> {
  const breather = new Breather(task);
  const reader = stream.readable.getReader();
  const writer = stream.writable.getWriter();
  const input = cutChunks(source, CHUNK_BYTES);
  const read = (): Promise<Bytes | 'end' | 'corrupt'> => reader.read().then(({ value }) => value ?? 'end', failed);
  try {
    let reading = read();
    let writing: Promise<'wantsInput' | 'corrupt'> | null = Promise.resolve('wantsInput');
    for (;;) {
      await breather.breathe();
      const outcome: Bytes | 'end' | 'wantsInput' | 'corrupt' = await (writing
        ? Promise.race([reading, writing])
        : reading);
      if (outcome === 'end') return;
      if (outcome === 'corrupt') throw new CorruptStreamError();
      if (outcome === 'wantsInput') {
        const { value: chunk } = await input.next();
        if (!chunk) writer.close().catch(failed);
        writing = chunk ? writer.write(chunk).then(() => 'wantsInput', failed) : null;
      } else {
        reading = read();
        yield outcome;
      }
    }
  } finally {
    reader.cancel().catch(failed);
    await input.return();
  }
}

function failed(): 'corrupt' {
  return 'corrupt';
}

/**
 * Enforces the limits on gzip by counting the bytes on both sides. At any point in a file, its writer has seen fewer
 * packed bytes than its reader will, so a file that could be written will also open.
 */
function gzipMeter(remedy: string): (side: 'packed' | 'unpacked', chunks: ByteChunks) => AsyncGenerator<Bytes> {
  const seen = { packed: 0, unpacked: 0 };
  return async function* (side, chunks) {
    for await (const bytes of chunks) {
      seen[side] += bytes.length;
      if (seen.unpacked > MAX_FILE_BYTES) {
        throw new InputError(`The gzip file unpacks to more than the limit of ${formatBytes(MAX_FILE_BYTES)}.`);
      }
      if (seen.unpacked > Math.max(FREE_UNPACKED_BYTES, seen.packed * MAX_GZIP_RATIO)) {
        const limit = `${formatBytes(FREE_UNPACKED_BYTES)} and ${MAX_GZIP_RATIO} times its size`;
        throw new InputError(`The gzip file unpacks past the limit of ${limit}. ${remedy}`);
      }
      yield bytes;
    }
  };
}
