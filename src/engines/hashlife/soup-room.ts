/** HashLife would find out that a soup is too large only after drawing most of it. */
import { checkBoardSize } from '../../core/checks.ts';
import { DeviceError } from '../../core/errors.ts';
import type { Size } from '../../core/geometry.ts';
import { formatBytes, formatCount, formatSize } from '../../core/text.ts';
import { LEAF_SIDE, mostNodesIn } from './nodes.ts';
import { memoryLimitOf } from './options.ts';

/** A soup is drawn cell by cell however thin it is, and this many take minutes. */
const MOST_CELLS = 2 ** 36;
/** Squares that hold so many bits of chance next to never come twice. */
const BITS_OF_A_UNIQUE_SQUARE = 64;

export function checkSoupFitsHashLife(size: Size, density: number, memory: number | undefined): void {
  checkBoardSize(size);
  if (density === 0) return;
  const cells = size.width * size.height;
  const budget = memoryLimitOf({ memoryLimit: memory });
  if (cells > MOST_CELLS) {
    throw new DeviceError(
      `A ${formatSize(size)} soup is past HashLife's limit of ${formatCount(MOST_CELLS)} cells for a soup.`,
    );
  }
  if (leastNodes(cells, density) <= mostNodesIn(budget)) return;
  throw new DeviceError(
    `A ${formatSize(size)} soup has too little repetition to fit HashLife's ${formatBytes(budget)} of memory. ` +
      'Allow more, or use another engine, which is also quicker on a soup.',
  );
}

function leastNodes(cells: number, density: number): number {
  if (density === 1) return 0;
  const bitsPerCell = -density * Math.log2(density) - (1 - density) * Math.log2(1 - density);
  let cellsPerSquare = LEAF_SIDE ** 2;
  while (cellsPerSquare * bitsPerCell < BITS_OF_A_UNIQUE_SQUARE) cellsPerSquare *= 4;
  // The levels above add a third.
  return (4 / 3) * (cells / cellsPerSquare);
}
