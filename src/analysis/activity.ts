import { forEachLiveCell } from '../core/bitmap.ts';
import type { Engine } from '../core/engine.ts';
import { type Point, type Rect, wrap } from '../core/geometry.ts';
import { createCpuEngine } from '../engines/reference/engine.ts';

/** Still lifes and blinkers are the same again after this many generations. */
const LOOK_AHEAD = 4;

/** In reading order. */
export function comparePlaces(a: Point, b: Point): number {
  return a.y - b.y || a.x - b.x;
}

/** The cell nearest an area's middle that will differ four generations on; the middle itself if none will. */
export async function changingCell(engine: Engine, area: Rect): Promise<Point> {
  const [x, width] = widen(area.x, area.width, engine.width);
  const [y, height] = widen(area.y, area.height, engine.height);
  const before = await engine.read({ x, y, width, height });
  const window = await createCpuEngine({ width, height, rule: engine.rule });
  await window.write({ x: 0, y: 0 }, before);
  await window.step(LOOK_AHEAD);
  await window.write({ x: 0, y: 0 }, before, 'xor');
  const changes = await window.read({ ...area, x: area.x - x, y: area.y - y });

  const middle = { x: area.width >> 1, y: area.height >> 1 };
  let nearest = { ...middle, distance: Number.POSITIVE_INFINITY };
  forEachLiveCell(changes, (column, row) => {
    const distance = Math.hypot(column - middle.x, row - middle.y);
    if (distance < nearest.distance) nearest = { x: column, y: row, distance };
  });
  return { x: wrap(area.x + nearest.x, engine.width), y: wrap(area.y + nearest.y, engine.height) };
}

/** Adds the margin that fixes the area's future, or else takes the whole lap, which needs none. */
function widen(start: number, length: number, lap: number): [start: number, length: number] {
  return [start - LOOK_AHEAD, Math.min(length + 2 * LOOK_AHEAD, lap)];
}
