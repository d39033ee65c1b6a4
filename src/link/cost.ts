import { costOfGeneration } from '../core/engine.ts';
import type { Size } from '../core/geometry.ts';
import type { Link } from './link.ts';

/** More than a 32,768² board, or more than a few seconds of a software driver's time, is much. */
const MOST_CELLS_UNASKED = 2 ** 30;
const MOST_UPDATES_UNASKED = 2 ** 34;

/** What opening a link takes. One that is large or slow must not be opened unasked. */
export interface LinkCost {
  /** Of the largest board on the way. */
  readonly size: Size;
  /** How many must be run. */
  readonly generations: number;
  readonly isLarge: boolean;
  readonly isSlow: boolean;
}

export async function costOfLink(link: Link, defaultSize: Size): Promise<LinkCost> {
  const { size = defaultSize, generation = 0 } = link;
  const generations = link.cells === undefined ? generation : 0;
  const isLarge = size.width * size.height > MOST_CELLS_UNASKED;
  return { size, generations, isLarge, isSlow: isSlowToRun(size, generations) };
}

export function isSlowToRun(size: Size, generations: number): boolean {
  return costOfGeneration(size) * generations > MOST_UPDATES_UNASKED;
}
