import type { Bitmap } from '../../core/bitmap.ts';
import type { Rule } from '../../core/rule.ts';
import type { ObjectKind } from './objects.ts';
import { bitmapOf, boxOf, cycleOf, displacementOf, pointOf, shapeOf } from './shape.ts';

/** A frame for each generation of the period, all of one size. `rule` must be the one that the object was found in. */
export function filmOf(kind: ObjectKind, rule: Rule): Bitmap[] {
  const { phases, shift } = cycleOf(shapeOf(kind.cells), rule);
  const displacement = displacementOf(shift);
  // The frame keeps up with a spaceship, so that the film can loop.
  const frames = phases.map((phase, generation) => {
    const [dx, dy] = [displacement.x, displacement.y].map((cells) => Math.round((cells * generation) / phases.length));
    return phase.map(pointOf).map(({ x, y }) => ({ x: x - (dx ?? 0), y: y - (dy ?? 0) }));
  });
  const box = boxOf(frames.flat());
  return frames.map((points) => bitmapOf(points, box));
}
