import { Bitmap } from '../core/bitmap.ts';
import type { Patch } from '../core/board.ts';
import type { Rect } from '../core/geometry.ts';

/** A patch as history keeps it: plain data, in which empty space costs nothing. */
export interface PackedPatch extends Rect {
  /** If false, `data` is the bitmap's words. If true, it is pairs: the index of a word with life, then that word. */
  readonly isSparse: boolean;
  readonly data: Uint32Array<ArrayBuffer>;
}

/** About what JavaScript spends on an object and its typed array, besides their contents. */
export const OVERHEAD_BYTES = 256;

export function packPatch({ x, y, cells: { width, height, words } }: Patch): PackedPatch {
  let liveWords = 0;
  for (let index = 0; index < words.length && 2 * liveWords < words.length; index++) {
    if (words[index] !== 0) liveWords++;
  }
  if (2 * liveWords >= words.length) return { x, y, width, height, isSparse: false, data: words.slice() };
  const data = new Uint32Array(2 * liveWords);
  for (let index = 0, next = 0; next < data.length; index++) {
    const word = words[index];
    if (!word) continue;
    data[next++] = index;
    data[next++] = word;
  }
  return { x, y, width, height, isSparse: true, data };
}

export function unpackPatch({ x, y, width, height, isSparse, data }: PackedPatch): Patch {
  if (!isSparse) return { x, y, cells: new Bitmap(width, height, data) };
  const cells = new Bitmap(width, height);
  for (let next = 0; next < data.length; next += 2) cells.words[data[next] ?? 0] = data[next + 1] ?? 0;
  return { x, y, cells };
}

export function packedBytes(patches: readonly PackedPatch[]): number {
  return patches.reduce((sum, patch) => sum + patch.data.byteLength + OVERHEAD_BYTES, 0);
}

/** Packs patches as they stream by, until they pass a limit; then it lets go of them all. */
export class PatchCollector {
  /** Null once the limit is passed. */
  patches: PackedPatch[] | null = [];
  bytes = 0;
  readonly #limit: number;

  constructor(limit: number) {
    this.#limit = limit;
  }

  add(patch: Patch): void {
    if (!this.patches) return;
    const packed = packPatch(patch);
    this.bytes += packedBytes([packed]);
    if (this.bytes > this.#limit) this.patches = null;
    else this.patches.push(packed);
  }
}
