/**
 * How the CPU engine stores a board. Each thread holds one strip of whole rows. A strip is a stack of slabs, and a slab
 * is a `Bitmap` small enough to be advanced while it stays in the processor's cache.
 */
import { checkBoardSize, DEFAULT_MEMORY_LIMIT } from '../../core/checks.ts';
import { DeviceError } from '../../core/errors.ts';
import { clamp, type Rect, type Size, wholeRect } from '../../core/geometry.ts';
import { formatBytes, formatSize } from '../../core/text.ts';

export const CELLS_PER_VECTOR = 128;

/** Tests shrink these, so that tiny boards cross every kind of seam. */
export interface CpuTuning {
  /** A smaller share of the board is advanced sooner than a thread can be asked to. */
  readonly leastCellsPerThread: number;
  readonly tallestSlab: number;
  /** Each generation of a pass costs a row of margin above and below every slab, and each pass costs a copy. */
  readonly longestPass: number;
  /** Threads whose passes differ by less keep their slabs, since handing some over takes time too. */
  readonly leastGapMs: number;
}

export const CPU_TUNING: CpuTuning = { leastCellsPerThread: 2 ** 22, tallestSlab: 256, longestPass: 16, leastGapMs: 4 };

/** Very wide boards get lower slabs, since each thread needs room to work on one. */
const MOST_CELLS_PER_SLAB = 2 ** 25;

export interface StripLayout {
  readonly area: Rect;
  readonly slabs: readonly Rect[];
}

export interface CpuLayout {
  readonly strips: readonly StripLayout[];
  /** In generations. No slab has fewer rows than this, so a slab's margins lie within the slabs next to it. */
  readonly longestPass: number;
  readonly leastGapMs: number;
}

export function layOut(size: Size, threads: number, tuning: CpuTuning): CpuLayout {
  const worthwhile = Math.min(
    (size.width * size.height) / tuning.leastCellsPerThread,
    size.height / tuning.longestPass,
  );
  const slabHeight = Math.min(tuning.tallestSlab, MOST_CELLS_PER_SLAB / size.width);
  const strips = cutEvenly(wholeRect(size), clamp(Math.floor(worthwhile), 1, threads)).map((area) => ({
    area,
    slabs: cutEvenly(area, Math.ceil(area.height / slabHeight)),
  }));
  const heights = strips.flatMap(({ slabs }) => slabs.map(({ height }) => height));
  const longestPass = heights.reduce((lowest, height) => Math.min(lowest, height), tuning.longestPass);
  return { strips, longestPass, leastGapMs: tuning.leastGapMs };
}

function cutEvenly(area: Rect, count: number): Rect[] {
  const top = (index: number): number => area.y + Math.floor((index * area.height) / count);
  return Array.from({ length: count }, (_, index) => ({ ...area, y: top(index), height: top(index + 1) - top(index) }));
}

/**
 * A slab's rows are whole vectors, and one more, in which the kernel puts the cells from round the torus.
 * Outside the kernel, all cells past the board's width are dead.
 */
export function slabWidth(boardWidth: number): number {
  return (Math.ceil(boardWidth / CELLS_PER_VECTOR) + 1) * CELLS_PER_VECTOR;
}

/** The bytes of two generations. Slabs without life take none, so a sparse board takes less. */
export function memoryFor({ width, height }: Size): number {
  return (2 * slabWidth(width) * height) / 8;
}

export function checkFits(size: Size, memoryLimit = DEFAULT_MEMORY_LIMIT): void {
  checkBoardSize(size);
  if (memoryFor(size) <= memoryLimit) return;
  throw new DeviceError(
    `A ${formatSize(size)} board takes ${formatBytes(memoryFor(size))} of memory, ` +
      `past the CPU engine's limit of ${formatBytes(memoryLimit)}.`,
  );
}
