import { Breather, type TaskOptions } from '../../core/task.ts';

export type Bytes = Uint8Array<ArrayBuffer>;

/** A browser converts each piece in one go, on the page's thread, and a piece can unpack to a thousand times its size. */
const PIECE_BYTES = 2 ** 15;

/** The bytes were not what the decompressor expected: cut short, or changed. */
export class CorruptStreamError extends Error {
  override name = 'CorruptStreamError';
}

/**
 * Passes bytes through a CompressionStream or DecompressionStream, feeding it only when it has nothing to give.
 * `pipeThrough` would not do: Node lets hundreds of megabytes queue up on both sides.
 */
export async function* convert(
  source: AsyncIterable<Bytes> | Iterable<Bytes>,
  stream: CompressionStream | DecompressionStream,
  task?: TaskOptions,
): AsyncGenerator<Bytes> {
  const breather = new Breather(task);
  const reader = stream.readable.getReader();
  const writer = stream.writable.getWriter();
  const input = inPieces(source);
  const read = (): Promise<Bytes | 'end' | 'corrupt'> => reader.read().then(({ value }) => value ?? 'end', failed);
  try {
    let reading = read();
    let writing: Promise<'hungry' | 'corrupt'> | null = Promise.resolve('hungry');
    for (;;) {
      await breather.breathe();
      const outcome: Bytes | 'end' | 'hungry' | 'corrupt' = await (writing
        ? Promise.race([reading, writing])
        : reading);
      if (outcome === 'end') return;
      if (outcome === 'corrupt') throw new CorruptStreamError();
      if (outcome === 'hungry') {
        const { value: piece } = await input.next();
        if (!piece) writer.close().catch(failed);
        writing = piece ? writer.write(piece).then(() => 'hungry', failed) : null;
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

async function* inPieces(source: AsyncIterable<Bytes> | Iterable<Bytes>): AsyncGenerator<Bytes, void> {
  for await (const bytes of source) {
    for (let start = 0; start < bytes.length; start += PIECE_BYTES) yield bytes.subarray(start, start + PIECE_BYTES);
  }
}
