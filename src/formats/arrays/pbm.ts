/** Portable bitmaps, in which 1 is black and alive: `P1` has a digit a cell, and `P4` a bit. */
import { Bitmap } from '../../core/bitmap.ts';
import { BAND_HEIGHT, type Patch } from '../../core/board.ts';
import { InputError } from '../../core/errors.ts';
import type { Size } from '../../core/geometry.ts';
import { Breather } from '../../core/task.ts';
import { formatSize, quote } from '../../core/text.ts';
import { readComment } from '../comments.ts';
import { readBytes } from '../io/file.ts';
import { checkArrayBytes, checkArraySize } from '../limits.ts';
import { drawPackedRow } from '../packed-row.ts';
import type { BinaryInput, FileCells } from '../reader.ts';
import { headerText, NETPBM_HEADER } from '../signatures.ts';
import { BLANKS, cellsOfStrips, cutShort, type RowLayout, readStrips } from './strips.ts';

const [ZERO, ONE, HASH, LF, CR] = [48, 49, 35, 10, 13];

export function readPbm(input: BinaryInput): Promise<FileCells> {
  const { head, metadata } = input;
  const text = headerText(head);
  const [header = '', kind, width, height] = NETPBM_HEADER.exec(text) ?? [];
  const size = checkArraySize({ width: Number(width), height: Number(height) });
  checkArrayBytes(size, (size.width * size.height) / (kind === '4' ? 8 : 1));
  const lines = new TextDecoder().decode(head.subarray(0, header.length)).split(/\r\n?|\n/);
  for (const [index, line] of lines.entries()) {
    const raw = /#.*/.exec(line)?.[0];
    if (raw) readComment({ number: index + 1, raw, text: raw.trim() }, metadata, 'above');
  }
  // One blank ends the header, unless the header was written as text on Windows.
  const start = header.length + Number(header.includes('\r\n') && text.startsWith('\r\n', header.length - 1));

  return cellsOfStrips(input, size, async function* (reading): AsyncGenerator<Patch> {
    if (kind === '1') return yield* readDigits(reading, start, size);
    const layout: RowLayout = {
      start,
      rows: size.height,
      rowBytes: Math.ceil(size.width / 8),
      newStrip: (rows) => new Bitmap(size.width, rows),
      draw: drawPackedRow,
    };
    for await (const [cells, y] of readStrips(reading, layout)) yield { x: 0, y, cells };
  });
}

/** The digits may be spaced and wrapped in any way. */
async function* readDigits({ file, metadata, task }: BinaryInput, start: number, size: Size): AsyncGenerator<Patch> {
  const { width, height } = size;
  const breather = new Breather(task);
  let cells: Bitmap | null = null;
  let [toSkip, x, y, isInComment] = [start, 0, 0, false];
  for await (const chunk of readBytes(file, task)) {
    for (let at = toSkip; at < chunk.length; at++) {
      const byte = chunk[at] ?? 0;
      if (isInComment || byte === HASH) isInComment = byte !== LF && byte !== CR;
      else if (byte === ZERO || byte === ONE) {
        if (y === height)
          throw new InputError(`The picture has more cells than the ${formatSize(size)} of its header.`);
        cells ??= new Bitmap(width, Math.min(BAND_HEIGHT, height - y));
        if (byte === ONE) cells.set(x, y % BAND_HEIGHT);
        if (++x < width) continue;
        x = 0;
        if (++y % BAND_HEIGHT > 0 && y < height) continue;
        yield { x: 0, y: y - cells.height, cells };
        cells = null;
      } else if (!BLANKS.includes(byte)) {
        if (y === height) return metadata.warnAboutNextPattern();
        throw new InputError(
          `${quote(String.fromCharCode(byte))} stands in row ${y + 1} of the picture, whose cells are 0 and 1.`,
        );
      }
    }
    toSkip = Math.max(0, toSkip - chunk.length);
    await breather.breathe();
  }
  if (y < height) throw cutShort(y * width + x, width * height, 'cells');
}
