/** What the readers of binary arrays share. They turn the file into strips of cells, and hold only one at a time. */
import type { Bitmap } from '../../core/bitmap.ts';
import { BAND_HEIGHT, type Patch } from '../../core/board.ts';
import { InputError } from '../../core/errors.ts';
import type { Size } from '../../core/geometry.ts';
import { Breather, type TaskOptions } from '../../core/task.ts';
import { formatCount } from '../../core/text.ts';
import type { Bytes } from '../io/bytes.ts';
import { readBytes } from '../io/file.ts';
import { type BinaryInput, type FileCells, laterReading } from '../reader.ts';
import { CellTally, cropPatch } from '../tally.ts';

type Strips = (reading: BinaryInput) => AsyncIterable<Patch>;

/** Counts the strips of a board of this size, which becomes the pattern's torus. */
export async function cellsOfStrips(input: BinaryInput, size: Size, strips: Strips): Promise<FileCells> {
  const tally = new CellTally();
  for await (const strip of strips(input)) tally.addBitmap(strip, strip.cells);
  return {
    tally,
    dropped: 0,
    offset: input.metadata.setArraySize(size),
    async *patches(options?: TaskOptions): AsyncGenerator<Patch> {
      for await (const strip of strips(laterReading(input, options))) {
        const patch = cropPatch(strip, tally.bounds);
        if (patch && !patch.cells.isEmpty()) yield patch;
      }
    },
  };
}

/** Rows of equal length that follow a header. */
export interface RowLayout {
  readonly start: number;
  readonly rowBytes: number;
  readonly rows: number;
  /** A strip that holds so many rows. */
  newStrip(rows: number): Bitmap;
  /** Draws the file's row number `first + row` as row number `row` of the strip. */
  draw(bytes: Bytes, strip: Bitmap, row: number, first: number): void;
}

/** Each strip, and the number of its first row. */
export async function* readStrips(
  { file, metadata, task }: BinaryInput,
  layout: RowLayout,
): AsyncGenerator<[Bitmap, number]> {
  const { rowBytes, rows } = layout;
  const breather = new Breather(task);
  const row = new Uint8Array(rowBytes);
  let strip: Bitmap | null = null;
  let [toSkip, filled, done] = [layout.start, 0, 0];
  for await (const chunk of readBytes(file, task)) {
    let at = Math.min(toSkip, chunk.length);
    toSkip -= at;
    while (at < chunk.length && done < rows) {
      const part = chunk.subarray(at, at + rowBytes - filled);
      row.set(part, filled);
      at += part.length;
      filled = (filled + part.length) % rowBytes;
      if (filled > 0) break;
      const first = done - (done % BAND_HEIGHT);
      strip ??= layout.newStrip(Math.min(BAND_HEIGHT, rows - first));
      layout.draw(row, strip, done++ - first, first);
      if (done % BAND_HEIGHT > 0 && done < rows) continue;
      yield [strip, first];
      strip = null;
    }
    if (done === rows && chunk.subarray(at).some((byte) => !BLANKS.includes(byte)))
      return metadata.warnAboutNextPattern();
    await breather.breathe();
  }
  if (done < rows) throw cutShort(done * rowBytes + filled, rows * rowBytes, 'bytes of cells');
}

export const BLANKS: readonly number[] = [...' \t\n\v\f\r\x1a'].map((blank) => blank.charCodeAt(0));

export function cutShort(found: number, expected: number, things: string): InputError {
  return new InputError(
    `The file is cut short: it has ${formatCount(found)} of the ${formatCount(expected)} ${things} that its header promises.`,
  );
}
