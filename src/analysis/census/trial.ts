/** Runs a group's cells alone, to see whether they are objects. */
import type { Bitmap } from '../../core/bitmap.ts';
import type { Point, Rect } from '../../core/geometry.ts';
import type { Rule } from '../../core/rule.ts';
import type { Symmetry } from './grid.ts';
import { kindOf } from './kind.ts';
import type { ObjectKind } from './objects.ts';
import { separations } from './separate.ts';
import {
  bitmapOf,
  boxOf,
  type Cycle,
  cycleOf,
  displacementOf,
  PLANE_CELLS,
  pointOf,
  type Shape,
  shiftBetween,
  stepShape,
} from './shape.ts';

export interface Group {
  readonly cells: Shape;
  /** Every cell that the group has covered on the board, within so many generations. */
  readonly envelope: Shape;
  readonly generations: number;
}

/** An object in one phase and orientation. Places count from the origin of its group's plane. */
export interface Figure {
  readonly kind: ObjectKind;
  /** In reading order. The first is the object's anchor, which decides what part of a board counts it. */
  readonly points: readonly [Point, ...Point[]];
  readonly box: Rect;
  readonly cells: Bitmap;
  readonly displacement: Point;
}

/** A group that comes back: how it does so as a whole, and the objects that it is. */
export interface Comeback {
  readonly comesBack: true;
  readonly period: number;
  readonly travels: boolean;
  readonly figures: readonly Figure[];
}

interface Failure {
  readonly comesBack: false;
  /** Where it first has births that a neighbour prevented on the board. It needs that neighbour, if there are any. */
  readonly strayBirths: readonly Point[];
}

export type TrialResult = Comeback | Failure;

/** All zeros between trials. */
const isInEnvelope = new Uint8Array(PLANE_CELLS);

export function tryAlone(group: Group, rule: Rule, symmetries: readonly Symmetry[]): TrialResult {
  for (const cell of group.envelope) isInEnvelope[cell] = 1;
  const cycle = runInEnvelope(group, rule);
  for (const cell of group.envelope) isInEnvelope[cell] = 0;
  if ('strayBirths' in cycle) return cycle;

  // The choice among equal separations goes by their codes, so that it is the same in every phase and orientation.
  const codesOf = (figures: readonly Figure[]): string =>
    figures
      .map(({ kind }) => kind.apgcode)
      .sort()
      .join();
  const figures = separations(cycle, rule)
    .map((parts) => parts.map((part) => figureOf(part, rule, symmetries)))
    .reduce((best, next) => (codesOf(next) < codesOf(best) ? next : best));
  return { comesBack: true, period: cycle.phases.length, travels: cycle.shift !== 0, figures };
}

/**
 * No other live cell touches the envelope. So the group does alone just what it did on the board, until it has a birth
 * that a neighbour prevented there, and such a birth lies outside the envelope.
 */
function runInEnvelope({ cells, generations }: Group, rule: Rule): Cycle | Failure {
  const phases = [cells];
  for (let shape = cells; phases.length <= generations; phases.push(shape)) {
    shape = stepShape(shape, rule);
    const strays = shape.filter((cell) => !isInEnvelope[cell]);
    if (strays.length > 0) return { comesBack: false, strayBirths: strays.map(pointOf) };
    const shift = shiftBetween(cells, shape);
    if (shift !== null) return { phases, shift };
  }
  return { comesBack: false, strayBirths: [] };
}

function figureOf(shape: Shape, rule: Rule, symmetries: readonly Symmetry[]): Figure {
  const cycle = cycleOf(shape, rule);
  const points = shape.toSorted((a, b) => a - b).map(pointOf) as [Point, ...Point[]];
  const box = boxOf(points);
  const displacement = displacementOf(cycle.shift);
  return { kind: kindOf(cycle, symmetries), points, box, cells: bitmapOf(points, box), displacement };
}
