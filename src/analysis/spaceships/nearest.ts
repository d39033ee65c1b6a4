import type { Engine } from '../../core/engine.ts';
import {
  clamp,
  cutAlongGrid,
  grow,
  intersect,
  nearestCopy,
  type Point,
  type Rect,
  type Size,
  wholeRect,
} from '../../core/geometry.ts';
import { stageOf, type TaskOptions } from '../../core/task.ts';
import { AREA_SIZE } from '../../engines/cpu/active-areas.ts';
import { findActiveAreas } from '../activity.ts';
import { findObjects } from '../census/identify.ts';
import { checkCensusRule } from '../census/limits.ts';
import type { Specimen } from '../census/objects.ts';

/** So many squares are searched at most, which keeps a search of a huge busy board short. */
const MOST_SQUARES = 64;
/** The cell by which a ship is found may stay as it is, and lie just outside the square in which its others change. */
const OVERLAP = 8;

export interface ShipSearch {
  readonly ship: Specimen | null;
  /** Whether it gave up before it had looked at all of the region. */
  readonly isCutShort: boolean;
}

/**
 * Of the spaceships that reach into a region, the one nearest to a point. The region may wrap round the edges.
 * It searches square by square, outwards from the point, and in a large region only where something moves.
 */
export async function findNearestShip(
  engine: Engine,
  region: Rect,
  point: Point,
  task: TaskOptions = {},
  mostSquares = MOST_SQUARES,
): Promise<ShipSearch> {
  checkCensusRule(engine.rule);
  const distanceTo = (area: Rect): number => distanceBetween(point, area, engine);
  const isInRegion = (area: Rect): boolean => intersect(copyNearest(area, region, engine), region) !== null;
  const inRegion = (squares: Iterable<Rect>): Rect[] =>
    Array.from(squares, (square) => grow(square, OVERLAP)).filter(isInRegion);
  let squares = inRegion(cutAlongGrid(wholeRect(engine), AREA_SIZE));
  if (squares.length > mostSquares) squares = inRegion(await findActiveAreas(engine, stageOf(task, 0, 0.5)));
  squares.sort((a, b) => distanceTo(a) - distanceTo(b));

  let ship: Specimen | null = null;
  for (const [index, square] of squares.slice(0, mostSquares).entries()) {
    if (ship && distanceTo(square) > distanceTo(ship.box)) break;
    task.signal?.throwIfAborted();
    task.onProgress?.((1 + index / mostSquares) / 2);
    for (const found of await findObjects(engine, square, { signal: task.signal })) {
      if (!found.kind.speed || !isInRegion(found.box)) continue;
      if (!ship || distanceTo(found.box) < distanceTo(ship.box)) ship = found;
    }
  }
  return { ship, isCutShort: !ship && squares.length > mostSquares };
}

/** Of an area's copies on the plane, the one whose middle is nearest to that of `other`. */
function copyNearest(area: Rect, other: Rect, torus: Size): Rect {
  const centred = { x: other.x + (other.width - area.width) / 2, y: other.y + (other.height - area.height) / 2 };
  return { ...area, ...nearestCopy(area, centred, torus) };
}

/** To the area's nearest cell, the short way round. */
function distanceBetween(point: Point, area: Rect, torus: Size): number {
  const { x, y, width, height } = copyNearest(area, { ...point, width: 1, height: 1 }, torus);
  return Math.hypot(point.x - clamp(point.x, x, x + width - 1), point.y - clamp(point.y, y, y + height - 1));
}
