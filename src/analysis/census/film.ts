import type { Bitmap } from '../../core/bitmap.ts';
import type { Rule } from '../../core/rule.ts';
import type { ObjectKind } from './objects.ts';
import { bitmapOf, boxOf, cycleOf, heldInPlace, shapeOf } from './shape.ts';

/** A frame for each generation of the period, all of one size. `rule` must be the one that the object was found in. */
export function filmOf(kind: ObjectKind, rule: Rule): Bitmap[] {
  // The frame keeps up with a spaceship, so that the film can loop.
  const frames = heldInPlace(cycleOf(shapeOf(kind.cells), rule)).map((points) =>
    points.map(({ x, y }) => ({ x: Math.round(x), y: Math.round(y) })),
  );
  const box = boxOf(frames.flat());
  return frames.map((points) => bitmapOf(points, box));
}
