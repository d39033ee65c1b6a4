/** What a file may ask for. docs/formats.md lists these. */
import { MAX_SIDE } from '../core/checks.ts';
import { InputError } from '../core/errors.ts';
import type { Size } from '../core/geometry.ts';
import { formatBytes, formatCount, formatSize } from '../core/text.ts';

const MIB = 2 ** 20;

/** Packed or unpacked. The RLE of a 131,072² soup takes about a third of it. */
export const MAX_FILE_BYTES = 32 * 1024 * MIB;
/** A gzip file may unpack to this many bytes, or to `MAX_GZIP_RATIO` times its size if that is more. */
export const FREE_UNPACKED_BYTES = 128 * MIB;
export const MAX_GZIP_RATIO = 200;
/** The text before the cells, and any one line of a format that is read by lines. */
export const MAX_LINE_LENGTH = 16 * MIB;
/** Comments past this many characters are left out, with a warning. */
export const MAX_COMMENT_LENGTH = MIB;
/** A description that is written, as JSON. Every reader gets past this much, and none hands on more. */
export const MAX_DESCRIPTION_BYTES = 7 * MIB;
/** The JSON of one row, or of one band of a snapshot. It is more than the base64 of the widest band. */
export const MAX_JSON_ELEMENT_LENGTH = 64 * MIB;
/** All the rest of that JSON. */
export const MAX_JSON_OUTLINE_LENGTH = 8 * MIB;
/** A PNG file, and its pixels unpacked. It is decoded whole, in about three times that much memory. */
export const MAX_PNG_BYTES = 256 * MIB;
export const MAX_PNG_CHUNKS = 2 ** 18;
/** Each line of prose is checked for whatever else it could be, which takes time. */
export const MAX_PROSE_LINES = 50_000;
export const MAX_RULE_LINES = 1000;
/** The longest run, and the farthest that a cell may lie from the origin. Golly edits within the same range. */
export const MAX_COORDINATE = 1_000_000_000;
export const MAX_POPULATION = 2 ** 36;
/** Life 1.05 and 1.06 give cells in any order, so these are held in memory and sorted. */
export const MAX_LISTED_CELLS = 2 ** 26;
export const MAX_MACROCELL_NODES = 2 ** 25;
/** Keeps every coordinate exact in a double. */
export const MAX_MACROCELL_LEVEL = 52;

export function checkLimit(amount: number, limit: number, things: string): void {
  if (amount > limit) throw new InputError(`The pattern is past the limit of ${formatCount(limit)} ${things}.`);
}

/** For a file that is a whole board. It gives the size back. */
export function checkArraySize(size: Size): Size {
  if (size.width === 0 || size.height === 0) throw new InputError(`A ${formatSize(size)} board has no cells.`);
  checkLimit(Math.max(size.width, size.height), MAX_SIDE, 'cells a side');
  return size;
}

/** For a file whose header tells how long it is. */
export function checkArrayBytes(size: Size, bytes: number): void {
  if (bytes <= MAX_FILE_BYTES) return;
  throw new InputError(
    `A ${formatSize(size)} array takes ${formatBytes(bytes)}, past the limit of ${formatBytes(MAX_FILE_BYTES)}.`,
  );
}
