/** What a census finds. An object is a group of cells that, left alone, comes back to itself, perhaps elsewhere. */
import type { Bitmap } from '../../core/bitmap.ts';
import type { Point, Rect } from '../../core/geometry.ts';

/** What all objects with one apgcode have in common. */
export interface ObjectKind {
  /** Catagolue's code, such as `xq4_153` for the glider. */
  readonly apgcode: string;
  /** The common name, or null if we know none. */
  readonly name: string | null;
  /** The live cells of its smallest phase. */
  readonly population: number;
  /** 1 for a still life. */
  readonly period: number;
  /** Such as `c/4 diagonal`, or null if it stays in place. */
  readonly speed: string | null;
  /** The phase and orientation that the apgcode spells. */
  readonly cells: Bitmap;
}

/** One object, as it lies on a board. */
export interface Specimen {
  readonly kind: ObjectKind;
  /** One of its live cells. */
  readonly at: Point;
  /** Round its live cells. It starts on the board, and may reach across the edges. */
  readonly box: Rect;
  /** Its own cells within the box. */
  readonly cells: Bitmap;
  /** How far it travels in one period. */
  readonly displacement: Point;
}

export interface CensusEntry extends ObjectKind {
  readonly count: number;
  /** A live cell of each of some specimens, in reading order. The same board always gives the same ones. */
  readonly at: readonly Point[];
}

export interface Census {
  /** Commonest first, and then in the order of the apgcodes. */
  readonly objects: readonly CensusEntry[];
  /** How many live cells belong to no object. */
  readonly unsettled: number;
}
