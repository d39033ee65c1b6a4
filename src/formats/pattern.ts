import type { Patch } from '../core/board.ts';
import type { Point, Rect, Size } from '../core/geometry.ts';
import type { Rule } from '../core/rule.ts';
import type { CellTree } from '../core/sparse.ts';
import type { TaskOptions } from '../core/task.ts';

export type PatternFormat = TextFormat | BinaryFormat;
export type TextFormat =
  'snapshot' | 'rle' | 'plaintext' | 'life105' | 'life106' | 'macrocell' | 'apgcode' | 'mcell' | 'grid' | 'json';
export type BinaryFormat = 'npy' | 'pbm' | 'png';

/** What people wrote about a pattern. Each string is one line of plain text. */
export interface Description {
  readonly name?: string;
  readonly author?: string;
  readonly comments: readonly string[];
}

/** A point in cells from the board's top left, which may have a fraction. After a resize it may lie off the board. */
export interface Bookmark extends Point {
  /** One line of plain text. */
  readonly name: string;
  /** CSS pixels a cell. */
  readonly zoom: number;
}

/**
 * A file that has been checked from end to end. It holds the file rather than the cells, so it is cheap to keep.
 * Its coordinates are Golly's, with (0, 0) in the middle of the board, unless it has a `frame`.
 */
export interface Pattern {
  readonly format: PatternFormat;
  /** Conway's, where neither the file nor an override names one. */
  readonly rule: Rule;
  readonly namesRule: boolean;
  readonly generation: number;
  readonly torus: Size | null;
  /** The box round the live cells; 0×0 if there are none. */
  readonly bounds: Rect;
  /** The size that an RLE header states, if nothing else fixes the place. Coordinates then start at its top left. */
  readonly frame: Size | null;
  readonly population: number;
  readonly description: Description;
  /** Only a snapshot can have them. They are counted from its board's top left. */
  readonly bookmarks?: readonly Bookmark[];
  readonly warnings: readonly string[];
  /** The live cells, in pieces that lie within `bounds` and do not overlap. Each call decodes them anew. */
  patches(options?: TaskOptions): AsyncIterable<Patch>;
  /** The same cells without expanding them, if the file holds them as a tree. */
  readonly tree?: (options?: TaskOptions) => Promise<PatternTree>;
}

export interface PatternTree {
  readonly nodes: CellTree;
  /** Where the pattern's `bounds` lie, from the tree's top left. Cells outside are not the pattern's. */
  readonly part: Rect;
}

/** Whether the file spells out every cell, so that its torus is only the size of its rows. */
export function isArray({ format }: Pattern): boolean {
  return ['grid', 'json', 'npy', 'pbm', 'png'].includes(format);
}

/** A whole board in Golly's coordinates. Subtracting from 0, unlike negating, never gives -0. */
export function gollyRect({ width, height }: Size): Rect {
  return { x: 0 - Math.floor(width / 2), y: 0 - Math.floor(height / 2), width, height };
}

export const ORIGIN: Point = { x: 0, y: 0 };

export const B0_WARNING =
  'The rule has B0, which Torus Life runs as it is written. Golly swaps live and dead cells under such a rule: ' +
  'at every generation if it has S8, and otherwise at odd ones.';
