/** Squares from bitmaps, and back. */
import { Bitmap, CELLS_PER_WORD } from '../../core/bitmap.ts';
import type { Patch } from '../../core/board.ts';
import { gridUnder, type Rect, translate } from '../../core/geometry.ts';
import { EMPTY, LEAF_LEVEL, NE, type Node, type Nodes, NW, SE, SW, WORDS } from './nodes.ts';
import { leafOfRows, type Square } from './squares.ts';

/** The squares whose rows are one word of a bitmap. */
const WORD_LEVEL = LEAF_LEVEL + 1;
const WORD_SQUARE = { width: CELLS_PER_WORD, height: CELLS_PER_WORD };
/** A band is cut where it has at least this many empty columns. Each piece costs its reader about as much as those. */
const LEAST_GAP = 2048;
/** Life is looked for in squares of this level, or in the whole board if that is smaller. */
const SEARCH_LEVEL = 6;

/** A square of some level that has the cells of an area of a bitmap, with the area's top left at `at`. */
export function squareOfCells(nodes: Nodes, cells: Bitmap, area: Rect, at: Rect, level: number): Node {
  const grid = onWordGrid(at);
  const aligned = new Bitmap(grid.width, grid.height);
  const isWhole = area.width === cells.width && area.height === cells.height;
  aligned.write({ x: at.x - grid.x, y: at.y - grid.y }, isWhole ? cells : cells.crop(area));
  const { words, wordsPerRow } = aligned;
  const build = (level: number, x: number, y: number, side: number): Node => {
    if (x >= grid.width || y >= grid.height || x + side <= 0 || y + side <= 0) return EMPTY;
    const first = y * wordsPerRow + (x >> 5);
    if (level === LEAF_LEVEL)
      return leafOfRows(nodes, (row) => (words[first + row * wordsPerRow] as number) >>> (x & 31));
    if (level === WORD_LEVEL) {
      let life = 0;
      for (let row = 0; row < side; row++) life |= words[first + row * wordsPerRow] as number;
      if (life === 0) return EMPTY;
    }
    const half = side >> 1;
    return nodes.join(
      level,
      build(level - 1, x, y, half),
      build(level - 1, x + half, y, half),
      build(level - 1, x, y + half, half),
      build(level - 1, x + half, y + half, half),
    );
  };
  return build(level, -grid.x, -grid.y, 2 ** level);
}

/** The cells of an area of a square. */
export function cellsOfSquare(nodes: Nodes, square: Square, area: Rect): Bitmap {
  const grid = onWordGrid(area);
  const cells = new Bitmap(grid.width, grid.height);
  const { words, wordsPerRow } = cells;
  const drawRows = (west: Node, east: Node, first: number): void => {
    if ((west | east) === EMPTY) return;
    for (let word = 0; word < WORDS; word++) {
      const left = nodes.words[west * WORDS + word] as number;
      const right = nodes.words[east * WORDS + word] as number;
      words[first + word * wordsPerRow] = (left & 0xffff) | (right << 16);
      words[first + (word + WORDS) * wordsPerRow] = (left >>> 16) | (right & ~0xffff);
    }
  };
  forEachLiving(nodes, square, grid, WORD_LEVEL, (node, x, y) => {
    const first = (y - grid.y) * wordsPerRow + ((x - grid.x) >> 5);
    drawRows(nodes.quarter(node, NW), nodes.quarter(node, NE), first);
    drawRows(nodes.quarter(node, SW), nodes.quarter(node, SE), first + 2 * WORDS * wordsPerRow);
  });
  const isAligned = grid.width === area.width && grid.height === area.height;
  return isAligned ? cells : cells.crop(translate(area, -grid.x, -grid.y));
}

/** A band of a board, in the form of `SparseBoard.bandsInPieces`. */
export function piecesOfBand(nodes: Nodes, board: Square, band: Rect): Patch[] {
  const level = Math.min(SEARCH_LEVEL, board.level);
  const columns = new Set<number>();
  forEachLiving(nodes, board, band, level, (_node, x) => columns.add(x));
  const spans: { left: number; right: number }[] = [];
  for (const left of [...columns].sort((a, b) => a - b)) {
    const [last, right] = [spans.at(-1), Math.min(left + 2 ** level, band.width)];
    if (last && left - last.right < LEAST_GAP) last.right = right;
    else spans.push({ left, right });
  }
  return spans.map(({ left, right }) => ({
    x: left,
    y: band.y,
    cells: cellsOfSquare(nodes, board, { ...band, x: left, width: right - left }),
  }));
}

/** Visits the nodes of one level that touch an area and are not empty. */
function forEachLiving(
  nodes: Nodes,
  square: Square,
  area: Rect,
  lowest: number,
  visit: (node: Node, x: number, y: number) => void,
): void {
  const [right, bottom] = [area.x + area.width, area.y + area.height];
  const descend = (node: Node, level: number, x: number, y: number): void => {
    const half = 1 << (level - 1);
    if (node === EMPTY || x >= right || y >= bottom || x + 2 * half <= area.x || y + 2 * half <= area.y) return;
    if (level === lowest) {
      visit(node, x, y);
      return;
    }
    descend(nodes.quarter(node, NW), level - 1, x, y);
    descend(nodes.quarter(node, NE), level - 1, x + half, y);
    descend(nodes.quarter(node, SW), level - 1, x, y + half);
    descend(nodes.quarter(node, SE), level - 1, x + half, y + half);
  };
  descend(square.node, square.level, 0, 0);
}

/** The smallest area round `area` whose edges lie at multiples of 32. */
function onWordGrid(area: Rect): Rect {
  const { x, y, width, height } = gridUnder(area, WORD_SQUARE);
  const side = CELLS_PER_WORD;
  return { x: x * side, y: y * side, width: width * side, height: height * side };
}
