import { type Bitmap, CELLS_PER_WORD, countBits, lowestBit } from '../../core/bitmap.ts';
import { type Point, type Size, wrap } from '../../core/geometry.ts';
import type { CellAtGeneration } from './comparison.ts';

/** One part of the board, as each engine has it. */
export interface WindowPair extends Point {
  readonly gpu: Bitmap;
  readonly cpu: Bitmap;
}

/** Everything that was compared at one generation. */
export interface Moment {
  readonly generation: number;
  readonly windows: readonly WindowPair[];
}

/** The first differing cell, in reading order, of the first window that has one. */
export function findDifference({ generation, windows }: Moment, torus: Size): CellAtGeneration | undefined {
  for (const { x, y, gpu, cpu } of windows) {
    const index = gpu.words.findIndex((word, at) => word !== cpu.words[at]);
    if (index < 0) continue;
    const place = firstCellOfWord(gpu, index, (gpu.words[index] ?? 0) ^ (cpu.words[index] ?? 0));
    return { generation, x: wrap(x + place.x, torus.width), y: wrap(y + place.y, torus.height) };
  }
  return undefined;
}

export function countDifferences({ windows }: Moment): number {
  const countIn = ({ gpu, cpu }: WindowPair): number =>
    gpu.words.reduce((count, word, index) => count + countBits(word ^ (cpu.words[index] ?? 0)), 0);
  return windows.reduce((count, window) => count + countIn(window), 0);
}

/** Where the lowest set bit of `word` would lie, were it word number `index` of `cells`. */
export function firstCellOfWord(cells: Bitmap, index: number, word: number): Point {
  return {
    x: (index % cells.wordsPerRow) * CELLS_PER_WORD + lowestBit(word),
    y: Math.floor(index / cells.wordsPerRow),
  };
}
