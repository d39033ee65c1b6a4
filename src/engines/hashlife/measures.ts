/** What can be learnt of a square without drawing it. */
import { countBits, lowestBit } from '../../core/bitmap.ts';
import type { Rect } from '../../core/geometry.ts';
import { keyOfPair, Memo } from './memo.ts';
import { EMPTY, LEAF_LEVEL, LEAF_SIDE, NE, type Node, type Nodes, NW, SE, SW, WORDS } from './nodes.ts';
import { rowOf, type Square } from './squares.ts';

/** How many cells live in the square but not in `except`, which is of the same level. */
export function countCells(nodes: Nodes, square: Square, except: Node = EMPTY): number {
  const { words } = nodes;
  const memo = new Memo<number>();
  const count = (node: Node, other: Node, level: number): number => {
    if (node === EMPTY || node === other) return 0;
    let cells = 0;
    if (level === LEAF_LEVEL) {
      for (let word = 0; word < WORDS; word++) {
        cells += countBits((words[node * WORDS + word] as number) & ~(words[other * WORDS + word] as number));
      }
      return cells;
    }
    const key = keyOfPair(other, node);
    const known = memo.get(key);
    if (known !== undefined) return known;
    for (let which = NW; which <= SE; which++) {
      cells += count(nodes.quarter(node, which), nodes.quarter(other, which), level - 1);
    }
    return memo.keep(key, cells);
  };
  return count(square.node, except, square.level);
}

/** One side of a square: the quarters that lie along it, and how far a leaf's life is from it. */
interface Side {
  readonly near: readonly [number, number];
  readonly far: readonly [number, number];
  gapIn(columns: number, rows: number): number;
}

const highGap = (bits: number): number => Math.clz32(bits) - LEAF_SIDE;
const LEFT: Side = { near: [NW, SW], far: [NE, SE], gapIn: (columns) => lowestBit(columns) };
const RIGHT: Side = { near: [NE, SE], far: [NW, SW], gapIn: (columns) => highGap(columns) };
const TOP: Side = { near: [NW, NE], far: [SW, SE], gapIn: (_, rows) => lowestBit(rows) };
const BOTTOM: Side = { near: [SW, SE], far: [NW, NE], gapIn: (_, rows) => highGap(rows) };

/** The box round the live cells; null if there are none. */
export function boxOf(nodes: Nodes, square: Square): Rect | null {
  if (square.node === EMPTY) return null;
  const side = 2 ** square.level;
  const [x, y] = [gapAt(LEFT, nodes, square), gapAt(TOP, nodes, square)];
  return { x, y, width: side - x - gapAt(RIGHT, nodes, square), height: side - y - gapAt(BOTTOM, nodes, square) };
}

/** How many empty columns or rows lie along one side. */
function gapAt({ near, far, gapIn }: Side, nodes: Nodes, square: Square): number {
  const memo = new Memo<number>();
  const gap = (node: Node, level: number): number => {
    if (node === EMPTY) return Number.POSITIVE_INFINITY;
    const known = memo.get(node);
    if (known !== undefined) return known;
    if (level === LEAF_LEVEL) {
      let [columns, rows] = [0, 0];
      for (let row = 0; row < LEAF_SIDE; row++) {
        const cells = rowOf(nodes, node, row);
        columns |= cells;
        if (cells !== 0) rows |= 1 << row;
      }
      return memo.keep(node, gapIn(columns, rows));
    }
    const least = (pair: Side['near']): number =>
      Math.min(gap(nodes.quarter(node, pair[0]), level - 1), gap(nodes.quarter(node, pair[1]), level - 1));
    const nearGap = least(near);
    return memo.keep(node, Number.isFinite(nearGap) ? nearGap : 2 ** (level - 1) + least(far));
  };
  return gap(square.node, square.level);
}
