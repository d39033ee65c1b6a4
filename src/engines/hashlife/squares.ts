/** Cuts, moves and combines squares, at a cost that follows the number of different nodes and not the area. */
import { lowBits } from '../../core/bitmap.ts';
import { cutAtEdges, type Point, type Rect, type Size, wrap } from '../../core/geometry.ts';
import { levelHolding } from '../../core/sparse.ts';
import { keyOfPair, Memo } from './memo.ts';
import { EMPTY, LEAF_LEVEL, LEAF_SIDE, NE, type Node, type Nodes, NW, SE, SW, WORDS } from './nodes.ts';

/** A node with its level. Places are counted from its top left, and all beyond it is dead. */
export interface Square {
  readonly node: Node;
  readonly level: number;
}

export type Combination = 'or' | 'xor' | 'erase';

/** The words of the leaf that is being made. */
const rows = new Int32Array(WORDS);

/** The level of the square that holds a board in its top left. */
export function levelFor(board: Size): number {
  return Math.max(levelHolding(board), LEAF_LEVEL + 1);
}

/** Row 0 to 15 of a leaf. */
export function rowOf({ words }: Nodes, leaf: Node, row: number): number {
  return ((words[leaf * WORDS + (row & 7)] as number) >>> (2 * (row & 8))) & 0xffff;
}

export function leafOfRows(nodes: Nodes, rowAt: (row: number) => number): Node {
  for (let word = 0; word < WORDS; word++) rows[word] = (rowAt(word) & 0xffff) | (rowAt(word + WORDS) << LEAF_SIDE);
  return nodes.leaf(rows);
}

export function fullSquare(nodes: Nodes, level: number): Node {
  if (level === LEAF_LEVEL) return nodes.leaf(rows.fill(-1));
  const quarter = fullSquare(nodes, level - 1);
  return nodes.join(level, quarter, quarter, quarter, quarter);
}

/** The square of half the side that lies in the middle of a branch. */
export function middleOf(nodes: Nodes, node: Node, level: number): Node {
  if (node === EMPTY) return EMPTY;
  const nw = nodes.quarter(node, NW);
  const ne = nodes.quarter(node, NE);
  const sw = nodes.quarter(node, SW);
  const se = nodes.quarter(node, SE);
  if (level > LEAF_LEVEL + 1) {
    return nodes.join(
      level - 1,
      nodes.quarter(nw, SE),
      nodes.quarter(ne, SW),
      nodes.quarter(sw, NE),
      nodes.quarter(se, NW),
    );
  }
  const { words } = nodes;
  for (let word = 0; word < WORDS; word++) {
    const upper =
      ((words[nw * WORDS + word] as number) >>> 24) | (((words[ne * WORDS + word] as number) >>> 8) & 0xff00);
    const lower = (((words[sw * WORDS + word] as number) >>> 8) & 0xff) | ((words[se * WORDS + word] as number) << 8);
    rows[word] = upper | (lower << LEAF_SIDE);
  }
  return nodes.leaf(rows);
}

/** The square without its cells outside an area. */
export function crop(nodes: Nodes, square: Square, area: Rect): Node {
  const [right, bottom] = [area.x + area.width, area.y + area.height];
  let memo: Memo<Node> | undefined;
  const visit = (node: Node, level: number, x: number, y: number, side: number): Node => {
    if (node === EMPTY || x >= right || y >= bottom || x + side <= area.x || y + side <= area.y) return EMPTY;
    // An edge of the area cuts all the nodes of one level in the same place.
    const edges =
      (x < area.x ? 1 : 0) + (y < area.y ? 2 : 0) + (x + side > right ? 4 : 0) + (y + side > bottom ? 8 : 0);
    if (edges === 0) return node;
    if (level === LEAF_LEVEL) {
      const columns = lowBits(right - x) & ~lowBits(area.x - x);
      return leafOfRows(nodes, (row) =>
        y + row >= area.y && y + row < bottom ? rowOf(nodes, node, row) & columns : 0,
      );
    }
    const half = side / 2;
    const quarter = (which: number): Node =>
      visit(nodes.quarter(node, which), level - 1, x + half * (which & 1), y + half * (which >> 1), half);
    const key = 16 * node + edges;
    memo ??= new Memo();
    return memo.get(key) ?? memo.keep(key, nodes.join(level, quarter(NW), quarter(NE), quarter(SW), quarter(SE)));
  };
  return visit(square.node, square.level, 0, 0, 2 ** square.level);
}

/** The square of some level whose top left lies at `corner`, which may be anywhere. */
export function squareAt(nodes: Nodes, source: Square, corner: Point, level: number): Node {
  if (source.node === EMPTY) return EMPTY;
  const side = 2 ** level;
  const [x, y] = [wrap(corner.x, side), wrap(corner.y, side)];
  const [column, row] = [(corner.x - x) / side, (corner.y - y) / side];
  const onGrid = (right: number, down: number): Node => squareOnGrid(nodes, source, column + right, row + down, level);
  if (x === 0 && y === 0) return onGrid(0, 0);
  const memo = new Memo<Node>();

  /** The square that lies (x, y) from the top left of four others, which are of its own level and `side`. */
  const between = (nw: Node, ne: Node, sw: Node, se: Node, level: number, side: number, x: number, y: number): Node => {
    if (x === 0 && y === 0) return nw;
    if ((nw | ne | sw | se) === EMPTY) return EMPTY;
    if (level === LEAF_LEVEL) return leafBetween(nodes, nw, ne, sw, se, x | 0, y | 0);
    // All the squares of one level have the same x and y, so the four alone decide the answer.
    const four = nodes.join(level + 1, nw, x > 0 ? ne : EMPTY, y > 0 ? sw : EMPTY, x > 0 && y > 0 ? se : EMPTY);
    const known = memo.get(four);
    if (known !== undefined) return known;
    const half = side / 2;
    const [left, top] = [x < half ? 0 : 1, y < half ? 0 : 1];
    const quarter = (column: number, row: number): Node =>
      between(
        sixteenth(nodes, four, column, row),
        sixteenth(nodes, four, column + 1, row),
        sixteenth(nodes, four, column, row + 1),
        sixteenth(nodes, four, column + 1, row + 1),
        level - 1,
        half,
        x - left * half,
        y - top * half,
      );
    const [right, bottom] = [left + 1, top + 1];
    return memo.keep(
      four,
      nodes.join(level, quarter(left, top), quarter(right, top), quarter(left, bottom), quarter(right, bottom)),
    );
  };
  return between(onGrid(0, 0), onGrid(1, 0), onGrid(0, 1), onGrid(1, 1), level, side, x, y);
}

/** A square of some level that has only an area of `source`, with the area's top left at `at`. */
export function cutOut(nodes: Nodes, source: Square, area: Rect, at: Point, level: number): Node {
  const cropped = { node: crop(nodes, source, area), level: source.level };
  return squareAt(nodes, cropped, { x: area.x - at.x, y: area.y - at.y }, level);
}

/** A board that has only an area of `source`, with the area's top left at `at`, wrapping round the edges. */
export function wrapOnto(nodes: Nodes, source: Square, area: Rect, at: Point, torus: Size): Node {
  const level = levelFor(torus);
  let board = EMPTY;
  for (const { onBoard, offset } of cutAtEdges({ ...area, x: at.x, y: at.y }, torus)) {
    const part = { ...onBoard, x: area.x + offset.x, y: area.y + offset.y };
    board = combine(nodes, level, board, cutOut(nodes, source, part, onBoard, level), 'or');
  }
  return board;
}

/** `erase` kills those cells of `under` that live in `over`. */
export function combine(nodes: Nodes, level: number, under: Node, over: Node, how: Combination): Node {
  let memo: Memo<Node> | undefined;
  const visit = (under: Node, over: Node, level: number): Node => {
    if (over === EMPTY) return under;
    if (under === EMPTY) return how === 'erase' ? EMPTY : over;
    if (under === over) return how === 'or' ? under : EMPTY;
    if (level === LEAF_LEVEL) {
      for (let word = 0; word < WORDS; word++) {
        const old = nodes.words[under * WORDS + word] as number;
        const written = nodes.words[over * WORDS + word] as number;
        rows[word] = how === 'or' ? old | written : how === 'xor' ? old ^ written : old & ~written;
      }
      return nodes.leaf(rows);
    }
    const quarter = (which: number): Node => visit(nodes.quarter(under, which), nodes.quarter(over, which), level - 1);
    const key = keyOfPair(under, over);
    memo ??= new Memo();
    return memo.get(key) ?? memo.keep(key, nodes.join(level, quarter(NW), quarter(NE), quarter(SW), quarter(SE)));
  };
  return visit(under, over, level);
}

/** The square in some column and row of the grid of one level. */
function squareOnGrid(nodes: Nodes, source: Square, column: number, row: number, level: number): Node {
  let { node } = source;
  let across = Math.max(2 ** (source.level - level), 1);
  if (column < 0 || row < 0 || column >= across || row >= across) return EMPTY;
  for (let above = source.level + 1; above <= level; above++) node = nodes.join(above, node, EMPTY, EMPTY, EMPTY);
  for (; across > 1; across /= 2) {
    node = nodes.quarter(node, (column % across < across / 2 ? NW : NE) + (row % across < across / 2 ? NW : SW));
  }
  return node;
}

/** One of the 4×4 parts of a square. */
function sixteenth(nodes: Nodes, node: Node, column: number, row: number): Node {
  return nodes.quarter(nodes.quarter(node, (column >> 1) + (row & 2)), (column & 1) + 2 * (row & 1));
}

/** The leaf that lies (x, y) from the top left of four others. */
function leafBetween(nodes: Nodes, nw: Node, ne: Node, sw: Node, se: Node, x: number, y: number): Node {
  rows.fill(0);
  for (let row = 0; row < LEAF_SIDE; row++) {
    const isUpper = y + row < LEAF_SIDE;
    const from = (y + row) % LEAF_SIDE;
    const pair = rowOf(nodes, isUpper ? nw : sw, from) | (rowOf(nodes, isUpper ? ne : se, from) << LEAF_SIDE);
    rows[row & 7] = (rows[row & 7] as number) | (((pair >>> x) & 0xffff) << (2 * (row & 8)));
  }
  return nodes.leaf(rows);
}
