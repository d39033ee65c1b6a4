import type { Patch } from './board.ts';
import { GOLDEN_STEP, mix } from './mix.ts';

/** The hash of a board without life, whatever its size. */
export const EMPTY_HASH = formatHash(0, 0);

/**
 * A 64-bit fingerprint of the live cells and their places, as 16 hexadecimal digits. It is a sum over the runs of
 * 32 cells that hold any life, so it can be taken in any order and empty space costs nothing.
 * It detects accidents, not forgery. shaders/sim/hash.frag takes the same sum.
 * The bands may come in pieces, each of which starts at a multiple of 32.
 */
export async function hashBands(bands: AsyncIterable<Patch> | Iterable<Patch>): Promise<string> {
  let sums: Halves = [0, 0];
  for await (const band of bands) sums = addBand(sums, band);
  return formatHash(sums[0] >>> 0, sums[1] >>> 0);
}

type Halves = [high: number, low: number];

/** Every value stays a signed 32-bit number, which JavaScript engines keep in a register. */
function addBand([high, low]: Halves, { x, y: top, cells: { words, wordsPerRow, height } }: Patch): Halves {
  const first = x >> 5;
  for (let row = 0, index = 0; row < height; row++) {
    const rowKey = mix((top + row + GOLDEN_STEP) | 0) | 0;
    for (let column = first; column < first + wordsPerRow; column++, index++) {
      const word = (words[index] ?? 0) | 0;
      if (word === 0) continue;
      const place = mix(rowKey ^ column) | 0;
      high = (high + mix(word ^ place)) | 0;
      low = (low + mix((Math.imul(word, GOLDEN_STEP) + place + rowKey) | 0)) | 0;
    }
  }
  return [high, low];
}

/** The hash of a board, from those of parts that do not overlap. */
export function addHashes(hashes: readonly string[]): string {
  const half = (start: number): number =>
    hashes.reduce((sum, hash) => (sum + Number.parseInt(hash.slice(start, start + 8), 16)) >>> 0, 0);
  return formatHash(half(0), half(8));
}

export function formatHash(high: number, low: number): string {
  return [high, low].map((half) => half.toString(16).padStart(8, '0')).join('');
}
