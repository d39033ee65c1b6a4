/**
 * NumPy's `.npy`: a header that is a Python dict, and then the values. Libraries such as npyjs want the whole array in
 * memory, and a large board's has gigabytes.
 */
import { isomorphicEncode } from '@exodus/bytes/encoding-lite.js';
import { Bitmap, forEachLiveCell } from '../../core/bitmap.ts';
import type { Board, Patch } from '../../core/board.ts';
import { InputError } from '../../core/errors.ts';
import type { Size } from '../../core/geometry.ts';
import type { TaskOptions } from '../../core/task.ts';
import { quote } from '../../core/text.ts';
import type { Bytes } from '../io/bytes.ts';
import { checkArrayBytes, checkArraySize } from '../limits.ts';
import type { Description } from '../pattern.ts';
import type { BinaryInput, FileCells } from '../reader.ts';
import { headerText } from '../signatures.ts';
import { cellsOfStrips, type RowLayout, readStrips } from './strips.ts';

const MAGIC = '\x93NUMPY';
/** The values start at a multiple of this. */
const ALIGNMENT = 64;
const PIECE_BYTES = 2 ** 20;

type ValueAt = (view: DataView, at: number, isLittleEndian: boolean) => number;

/** By NumPy's code for the type. Its digit is the number of bytes. */
const VALUE_READERS: Readonly<Record<string, ValueAt>> = {
  b1: (view, at) => view.getUint8(at),
  u1: (view, at) => view.getUint8(at),
  i1: (view, at) => view.getInt8(at),
  u2: (view, at, little) => view.getUint16(at, little),
  i2: (view, at, little) => view.getInt16(at, little),
  u4: (view, at, little) => view.getUint32(at, little),
  i4: (view, at, little) => view.getInt32(at, little),
  // In two halves, to spare a BigInt for each cell.
  u8: (view, at, little) =>
    view.getUint32(little ? at + 4 : at, little) * 2 ** 32 + view.getUint32(little ? at : at + 4, little),
  i8: (view, at, little) =>
    view.getInt32(little ? at + 4 : at, little) * 2 ** 32 + view.getUint32(little ? at : at + 4, little),
  f2: (view, at, little) => halfFloat(view.getUint16(at, little)),
  f4: (view, at, little) => view.getFloat32(at, little),
  f8: (view, at, little) => view.getFloat64(at, little),
};

interface Header extends Size {
  readonly start: number;
  readonly valueAt: ValueAt;
  readonly valueBytes: number;
  readonly isLittleEndian: boolean;
  /** Fortran order: the file's rows are the board's columns. */
  readonly isByColumn: boolean;
}

export function readNpy(input: BinaryInput): Promise<FileCells> {
  const header = parseHeader(input.head);
  return cellsOfStrips(input, header, async function* (reading): AsyncGenerator<Patch> {
    for await (const [cells, first] of readStrips(reading, layoutOf(header))) {
      yield header.isByColumn ? { x: first, y: 0, cells } : { x: 0, y: first, cells };
    }
  });
}

function parseHeader(head: Bytes): Header {
  const text = headerText(head);
  const version = text.charCodeAt(MAGIC.length);
  if (version > 3) throw new InputError(`The .npy file has version ${version}, and only 1 to 3 are read.`);
  // The header's length has two bytes in version 1, and four later.
  const dictStart = MAGIC.length + (version === 1 ? 4 : 6);
  const start = dictStart + head.subarray(MAGIC.length + 2, dictStart).reduceRight((sum, byte) => 256 * sum + byte, 0);
  const dict = text.slice(dictStart, start);
  const field = (name: string, value: RegExp): string => {
    const found = new RegExp(`['"]${name}['"]\\s*:\\s*${value.source}`).exec(dict)?.[1];
    if (found === undefined || start > text.length)
      throw new InputError('The header of the .npy file is cut short or corrupt.');
    return found;
  };

  const type = field('descr', /['"]?(\[|[^'"]*)/);
  const code = type.replace(/^[<>|=]/, '');
  const valueAt = Object.hasOwn(VALUE_READERS, code) && VALUE_READERS[code];
  if (!valueAt) {
    const kind = type === '[' ? 'records' : `values of type ${quote(type)}`;
    throw new InputError(`The array holds ${kind}. Cells are booleans, integers or floats of up to 64 bits.`);
  }
  const shape = (field('shape', /\(([\d\s,L]*)\)/).match(/\d+/g) ?? []).map(Number);
  const [height = 0, width = 0] = shape;
  if (shape.length !== 2) {
    const named = `(${shape.slice(0, 8).join(', ')}${shape.length === 1 ? ',' : ''})`;
    throw new InputError(`The array has the shape ${named}, but a board has two dimensions: (height, width).`);
  }
  const valueBytes = Number(code.slice(1));
  checkArrayBytes(checkArraySize({ width, height }), start + width * height * valueBytes);
  const isByColumn = field('fortran_order', /(True|False)/) === 'True';
  return { width, height, start, valueAt, valueBytes, isLittleEndian: !type.startsWith('>'), isByColumn };
}

function layoutOf({ width, height, start, valueAt, valueBytes, isLittleEndian, isByColumn }: Header): RowLayout {
  const [length, rows] = isByColumn ? [height, width] : [width, height];
  return {
    start,
    rows,
    rowBytes: length * valueBytes,
    newStrip: (count) => (isByColumn ? new Bitmap(count, height) : new Bitmap(width, count)),
    draw(bytes, { words, wordsPerRow }, row, first): void {
      const view = new DataView(bytes.buffer);
      for (let along = 0; along < length; along++) {
        const value = valueAt(view, along * valueBytes, isLittleEndian);
        const x = isByColumn ? row : along;
        const y = isByColumn ? along : row;
        // It passes only 0 and 1, without branching on which of them a cell is.
        if (value * value !== value || value > 1) throw notACell(value, isByColumn ? [y, first + x] : [first + y, x]);
        const word = y * wordsPerRow + (x >> 5);
        words[word] = (words[word] ?? 0) | (value << x);
      }
    },
  };
}

function notACell(value: number, index: readonly number[]): InputError {
  const name = Number.isNaN(value) ? 'nan' : String(value);
  return new InputError(
    `The array holds ${name} at [${index.join(', ')}], but cells are 0 and 1. Save it as booleans, such as board > 0.`,
  );
}

function halfFloat(bits: number): number {
  const [exponent, fraction] = [(bits >> 10) & 31, (bits & 1023) / 1024];
  const finite = exponent === 0 ? fraction * 2 ** -14 : (1 + fraction) * 2 ** (exponent - 15);
  return (bits >> 15 ? -1 : 1) * (exponent < 31 ? finite : fraction ? Number.NaN : Number.POSITIVE_INFINITY);
}

export function checkNpySize(board: Size): void {
  checkArrayBytes(board, headerFor(board).length + board.width * board.height);
}

function headerFor({ width, height }: Size): Bytes {
  const dict = `{'descr': '|u1', 'fortran_order': False, 'shape': (${height}, ${width}), }`;
  const dictStart = MAGIC.length + 4;
  const length = Math.ceil((dictStart + dict.length + 1) / ALIGNMENT) * ALIGNMENT - dictStart;
  return isomorphicEncode(`${MAGIC}\x01\0${String.fromCharCode(length, 0)}${dict.padEnd(length - 1)}\n`) as Bytes;
}

/** The whole board with a byte a cell, in pieces of a few rows. */
export async function* writeNpy(board: Board, _description: Description, task: TaskOptions): AsyncGenerator<Bytes> {
  const { width, height } = board;
  checkNpySize(board);
  yield headerFor(board);

  const rowsPerPiece = Math.ceil(PIECE_BYTES / width);
  let y = 0;
  /** The rows above `bottom` that are still to be written. Those outside the band are dead. */
  function* rowsDownTo(bottom: number, band?: Patch): Generator<Bytes> {
    while (y < bottom) {
      const rows = Math.min(rowsPerPiece, bottom - y);
      const piece = new Uint8Array(rows * width);
      if (band && y + rows > band.y) {
        forEachLiveCell(band.cells.crop({ x: 0, y: y - band.y, width, height: rows }), (x, row) => {
          piece[row * width + x] = 1;
        });
      }
      y += rows;
      yield piece;
    }
  }
  for await (const band of board.bands(task)) yield* rowsDownTo(band.y + band.cells.height, band);
  yield* rowsDownTo(height);
}
