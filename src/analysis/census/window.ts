/**
 * Cuts windows from a board, each with all that decides the objects in it. A window is unrolled from the torus onto the
 * plane, so nothing further on knows of edges or tiles. What winds right round the torus is simply too large.
 */

import { Bitmap, CELLS_PER_WORD } from '../../core/bitmap.ts';
import type { Engine } from '../../core/engine.ts';
import { cutIntoPieces, grow, isSameSize, type Rect, type Size, wholeRect } from '../../core/geometry.ts';
import { cutIntoLivingPieces } from '../../core/pieces.ts';
import type { Rule } from '../../core/rule.ts';
import type { TaskOptions } from '../../core/task.ts';
import { REACH } from './groups.ts';
import { MAX_OBJECT_PERIOD, MAX_OBJECT_SIDE } from './limits.ts';

/** Such as an engine. Its cells must not change while they are being looked at. */
export type CellSource = Pick<Engine, 'width' | 'height' | 'rule' | 'read'>;

export interface Window {
  readonly rule: Rule;
  /** The region of the board whose objects are wanted. */
  readonly region: Rect;
  /** No object is larger than its board. */
  readonly maxSide: number;
  /** How far round the region an object that touches it, and the neighbours of that, can reach. */
  readonly rim: number;
  /** The region, its rim, and round both a margin for the longest period. */
  readonly cells: Bitmap;
}

/** Large enough that rims cost little, and small enough that a thread keeps its 64 frames in 28 MiB. */
export const WINDOW_SIDE = 1536;

export async function readWindow(source: CellSource, region: Rect): Promise<Window> {
  const maxSide = Math.min(MAX_OBJECT_SIDE, Math.max(source.width, source.height));
  const rim = toWholeWords(maxSide + REACH.trailing);
  const cells = await readUnrolled(source, grow(region, rim + MAX_OBJECT_PERIOD));
  return { rule: source.rule, region, maxSide, rim, cells };
}

export function cellsOfRegion({ cells, rim }: Window): Bitmap {
  return cells.crop(grow(wholeRect(cells), -rim - MAX_OBJECT_PERIOD));
}

/** Regions of about one size, since each has a whole rim however thin it is. Those known to be empty are left out. */
export function cutIntoRegions(
  source: CellSource,
  area: Rect,
  longestSide: number,
  task: TaskOptions,
): Promise<Rect[]> {
  const evenly = (length: number): number =>
    Math.min(longestSide, toWholeWords(length / Math.ceil(length / longestSide)));
  return cutIntoLivingPieces(source, area, { width: evenly(area.width), height: evenly(area.height) }, task);
}

/** Cells are copied quickest where their words line up. */
function toWholeWords(cells: number): number {
  return Math.ceil(cells / CELLS_PER_WORD) * CELLS_PER_WORD;
}

async function readUnrolled(source: CellSource, region: Rect): Promise<Bitmap> {
  const [width, height] = [Math.min(region.width, source.width), Math.min(region.height, source.height)];
  const lap = await source.read({ ...region, width, height });
  return repeat(repeat(lap, { width: region.width, height }), region);
}

function repeat(cells: Bitmap, size: Size): Bitmap {
  if (isSameSize(cells, size)) return cells;
  const repeated = new Bitmap(size.width, size.height);
  for (const place of cutIntoPieces(wholeRect(size), cells)) repeated.write(place, cells);
  return repeated;
}
