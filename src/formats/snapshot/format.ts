/**
 * What the snapshot's reader and writer share; docs/snapshot.md specifies it. A band's cells are rows of whole bytes,
 * with the lowest bit on the left, which are deflated and then written in base64.
 */
import { toBase64 } from '@exodus/bytes/base64.js';
import { isomorphicEncode } from '@exodus/bytes/encoding-lite.js';
import CRC32 from 'crc-32';
import { Bitmap, lowBits } from '../../core/bitmap.ts';
import { areaOf, type Patch } from '../../core/board.ts';
import { intersect, type Rect, type Size } from '../../core/geometry.ts';
import { type Bytes, joinChunks } from '../io/bytes.ts';
import { CorruptStreamError, deflate, inflate } from '../io/compression.ts';

export const SNAPSHOT_FORMAT = 'torus-life-snapshot';
export const SNAPSHOT_VERSION = 1;

/** Every platform with WebGL is little-endian, so a bitmap's bytes are already in the snapshot's order. */
function bytesOf(cells: Bitmap): Bytes {
  return new Uint8Array(cells.words.buffer, cells.words.byteOffset, cells.words.byteLength);
}

/** The rows of `band`, which must hold all the live cells. It and each piece must start at a multiple of 8. */
export function packRows(pieces: readonly Patch[], band: Rect): Bytes {
  const rowBytes = Math.ceil(band.width / 8);
  const rows = new Uint8Array(rowBytes * band.height);
  for (const piece of pieces) {
    const part = intersect(areaOf(piece), band);
    if (!part) continue;
    const source = bytesOf(piece.cells);
    for (let y = part.y; y < part.y + part.height; y++) {
      const start = 4 * piece.cells.wordsPerRow * (y - piece.y) + (part.x - piece.x) / 8;
      rows.set(
        source.subarray(start, start + Math.ceil(part.width / 8)),
        (y - band.y) * rowBytes + (part.x - band.x) / 8,
      );
    }
  }
  return rows;
}

export function unpackRows(rows: Bytes, { width, height }: Size): Bitmap {
  const cells = new Bitmap(width, height);
  const target = bytesOf(cells);
  const rowBytes = Math.ceil(width / 8);
  for (let y = 0; y < height; y++) {
    target.set(rows.subarray(y * rowBytes, (y + 1) * rowBytes), 4 * cells.wordsPerRow * y);
    const last = (y + 1) * cells.wordsPerRow - 1;
    cells.words[last] = (cells.words[last] ?? 0) & lowBits(width - 32 * (cells.wordsPerRow - 1));
  }
  return cells;
}

export async function encodeRows(rows: Bytes, signal?: AbortSignal): Promise<string> {
  return toBase64(await joinChunks(deflate([rows], { signal })));
}

/** Gives null unless the text holds exactly the rows of a band of this size. */
export async function decodeRows(text: string, { width, height }: Size): Promise<Bytes | null> {
  const length = Math.ceil(width / 8) * height;
  try {
    // Unlike the library's `fromBase64`, `atob` forgives line ends, and stray bits in the last digit.
    const rows = await joinChunks(inflate([isomorphicEncode(atob(text)) as Bytes]), length + 1);
    return rows.length === length ? rows : null;
  } catch (error) {
    if (error instanceof DOMException || error instanceof CorruptStreamError) return null;
    throw error;
  }
}

interface CheckedFields extends Size {
  readonly generation: number;
  readonly population: number;
  readonly rule: string;
}

/**
 * The CRC-32 (as in zlib) of each band's place and unpacked cells, and then of the board's fields.
 * It covers what a snapshot means and not how it is spelt, so a reformatted file still passes.
 */
export class SnapshotChecksum {
  #crc = 0;

  addBand({ x, y, width, height }: Rect, rows: Uint8Array): void {
    this.#crc = CRC32.str(`${x} ${y} ${width} ${height}\n`, this.#crc);
    this.#crc = CRC32.buf(rows, this.#crc);
  }

  finish({ width, height, generation, population, rule }: CheckedFields): string {
    const crc = CRC32.str(`${width} ${height} ${generation} ${population} ${rule}\n`, this.#crc);
    return `crc32:${(crc >>> 0).toString(16).padStart(8, '0')}`;
  }
}
