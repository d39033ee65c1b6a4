/**
 * What an engine can offer if it keeps its board as a tree. A board of 2⁴⁰ cells cannot be searched row by row, so
 * whoever reads or writes a whole board asks for these first.
 */
import { Bitmap } from './bitmap.ts';
import type { Board, Patch } from './board.ts';
import type { BoardSetup, Engine } from './engine.ts';
import type { Point, Rect, Size } from './geometry.ts';
import type { TaskOptions } from './task.ts';

/** The level of a `CellTree`'s leaves. A node of level k is a square of 2ᵏ cells a side. */
export const TREE_LEAF_LEVEL = 3;
export const WORDS_PER_TREE_NODE = 5;

/**
 * A square of cells as a quadtree in which equal squares are stored once, as in a macrocell file. Nodes count from 1,
 * children come before their parents, and the last is the root. Number 0 is empty space, and so is a tree without nodes.
 *
 * A node is its level and four more words. Those of a leaf hold two rows each, the upper in the low byte, with bit 0
 * on the left. Those of any other node are the numbers of its north-west, north-east, south-west and south-east quarters.
 */
export type CellTree = Uint32Array<ArrayBuffer>;

export interface SparseBoard extends Board {
  /**
   * Like `bands`, but without the long empty stretches of a band: each is given as pieces, from left to right. A piece
   * is as high as its band, and starts at a multiple of 32.
   */
  bandsInPieces(options?: TaskOptions): AsyncIterable<readonly Patch[]>;
  /** The box round the live cells of a region, in the region's coordinates, so in one piece even where that wraps. */
  liveBox(region: Rect): Promise<Rect | null>;
  /** A square of level 4 or more, whose top left lies at `corner`. It does not wrap: what is off the board is dead. */
  readTree(corner: Point, level: number): Promise<CellTree>;
}

export interface SparseEngine extends Engine, SparseBoard {
  /** Adds the live cells of a part of the tree, counted from its top left, with the top left of that part at `at`. */
  writeTree(at: Point, tree: CellTree, part: Rect): Promise<void>;
  /** Remembers the present cells, for `changesSinceMark`. */
  mark(): Promise<void>;
  /** The cells that differ from the marked ones, in the form of `bandsInPieces`. */
  changesSinceMark(options?: TaskOptions): AsyncIterable<readonly Patch[]>;
}

export type SparseEngineFactory = (setup: BoardSetup) => Promise<SparseEngine>;

/** The level of the smallest square that holds an area and is more than a leaf. */
export function levelHolding({ width, height }: Size): number {
  return Math.max(Math.ceil(Math.log2(Math.max(width, height))), TREE_LEAF_LEVEL + 1);
}

/** Implements `Board.bands`. */
export async function* bandsOfPieces(board: SparseBoard, options?: TaskOptions): AsyncGenerator<Patch> {
  for await (const pieces of board.bandsInPieces(options)) {
    const { y, cells: first } = pieces[0] as Patch;
    const cells = new Bitmap(board.width, first.height);
    for (const piece of pieces) cells.write({ x: piece.x, y: 0 }, piece.cells);
    yield { x: 0, y, cells };
  }
}

export function isSparse<Source extends object>(
  source: Source,
): source is Source & (Source extends Engine ? SparseEngine : SparseBoard) {
  return 'bandsInPieces' in source;
}
