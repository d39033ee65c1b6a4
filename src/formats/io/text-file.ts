import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { Breather, type TaskOptions } from '../../core/task.ts';
import type { ByteChunks, Bytes } from './bytes.ts';
import { readBytes } from './file.ts';
import { lineError } from './lines.ts';

/** A file's text from the character at `offset` on, in chunks small enough to handle without a pause. */
export type ReadText = (offset: number, task?: TaskOptions) => AsyncGenerator<string>;

/** Takes any of the usual encodings, and turns every line end into `\n`. `sample` is the file's start. */
export function openText(file: Blob, sample: Bytes): ReadText {
  const encoding = getBOMEncoding(sample) ?? unmarkedEncoding(sample);
  const sampleText = new TextDecoder(encoding).decode(sample);
  // Binary data is refused outright, because some line of it would otherwise pass for a row of cells.
  if (sampleText.includes('\0')) {
    const line = sampleText.slice(0, sampleText.indexOf('\0')).split(/\r\n?|\n/).length;
    throw lineError(line, 'the file has a zero byte, so it is corrupt or is not text.');
  }
  // A CRLF file that has been converted to CRLF once more ends all its lines in CR CR LF.
  const isDoubled = sampleText.includes('\r\r\n') && !/(?<!\r\r)\n/.test(sampleText);
  const lineEnd = isDoubled ? /\r\r\n|\r/g : /\r\n?/g;

  return async function* (offset, task) {
    const breather = new Breather(task);
    let toSkip = offset;
    for await (const text of decode(readBytes(file, task), encoding, lineEnd)) {
      await breather.breathe();
      if (toSkip < text.length) yield text.slice(toSkip);
      toSkip = Math.max(0, toSkip - text.length);
    }
  };
}

async function* decode(chunks: ByteChunks, encoding: string, lineEnd: RegExp): AsyncGenerator<string> {
  const decoder = new TextDecoder(encoding);
  let held = '';
  for await (const bytes of chunks) {
    const text = held + decoder.decode(bytes, { stream: true });
    // CRs at the end of a chunk are held back, because the next chunk may start with their LF.
    held = /\r*$/.exec(text.slice(-2))?.[0] ?? '';
    yield text.slice(0, text.length - held.length).replace(lineEnd, '\n');
  }
  yield (held + decoder.decode()).replace(lineEnd, '\n');
}

/**
 * Files without a byte-order mark come in UTF-8, Latin-1 and UTF-16, and no library tells all three apart: chardet
 * misses UTF-16 and takes some UTF-8 for Latin-1, and jschardet takes some UTF-16 drawings for binary data.
 */
function unmarkedEncoding(sample: Bytes): string {
  // A pattern starts with an ASCII character, and in UTF-16 one of its two bytes is zero.
  const [first, second] = sample;
  if (first && second === 0) return 'utf-16le';
  if (first === 0 && second) return 'utf-16be';
  try {
    new TextDecoder('utf-8', { fatal: true }).decode(sample, { stream: true });
    return 'utf-8';
  } catch {
    return 'windows-1252';
  }
}
