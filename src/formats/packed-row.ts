/** Rows with a bit a cell and the leftmost in a byte's highest bit, as PNG and PBM have them. A bitmap has it lowest. */
import { type Bitmap, lowBits } from '../core/bitmap.ts';

const MIRRORED_BYTES = Uint8Array.from({ length: 256 }, (_, byte) =>
  [0, 1, 2, 3, 4, 5, 6, 7].reduce((mirrored, bit) => (mirrored << 1) | ((byte >> bit) & 1), 0),
);

export function packRow(words: Uint32Array, row: Uint8Array): void {
  for (let byte = 0; byte < row.length; byte++) {
    row[byte] = MIRRORED_BYTES[((words[byte >> 2] ?? 0) >>> (8 * (byte & 3))) & 255] ?? 0;
  }
}

/** The bits that pad the last byte may be anything. */
export function drawPackedRow(row: Uint8Array, { words, wordsPerRow, width }: Bitmap, y: number): void {
  const mirrored = (byte: number): number => MIRRORED_BYTES[row[byte] ?? 0] ?? 0;
  for (let byte = 0; byte < row.length; byte += 4) {
    const word = mirrored(byte) | (mirrored(byte + 1) << 8) | (mirrored(byte + 2) << 16) | (mirrored(byte + 3) << 24);
    words[y * wordsPerRow + (byte >> 2)] = word & lowBits(width - 8 * byte);
  }
}
