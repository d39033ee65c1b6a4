import { type Bitmap, countBits, firstDifferingCell } from '../../core/bitmap.ts';
import { type Point, type Size, wrap } from '../../core/geometry.ts';
import type { CellAtGeneration } from './comparison.ts';

/** One window of the board, as each engine has it. */
export interface WindowPair extends Point {
  readonly gpu: Bitmap;
  readonly cpu: Bitmap;
}

/** The cells that were compared at one generation, as each engine has them. */
export interface CheckedCells {
  readonly generation: number;
  readonly windows: readonly WindowPair[];
}

/** The first differing cell, in reading order, of the first window that has one. */
export function findDifference({ generation, windows }: CheckedCells, torus: Size): CellAtGeneration | undefined {
  for (const { x, y, gpu, cpu } of windows) {
    const cell = firstDifferingCell(gpu, cpu);
    if (cell) return { generation, x: wrap(x + cell.x, torus.width), y: wrap(y + cell.y, torus.height) };
  }
  return undefined;
}

export function countDifferences({ windows }: CheckedCells): number {
  const countIn = ({ gpu, cpu }: WindowPair): number =>
    gpu.words.reduce((count, word, index) => count + countBits(word ^ (cpu.words[index] ?? 0)), 0);
  return windows.reduce((count, window) => count + countIn(window), 0);
}
