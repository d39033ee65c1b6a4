/**
 * Finds what is still going on in a board that has mostly settled. Ash is almost all still lifes and blinkers, which
 * are the same again four generations on, so a cell that differs by then belongs to something more interesting.
 */
import { type Bitmap, forEachLiveCell } from '../core/bitmap.ts';
import type { Engine } from '../core/engine.ts';
import { cutAlongGrid, type Point, type Rect, wholeRect, wrap } from '../core/geometry.ts';
import { copyWindow } from '../core/new-engine.ts';
import { Breather, type TaskOptions } from '../core/task.ts';
import { AREA_SIZE } from '../engines/cpu/active-areas.ts';
import { openCpu } from '../engines/cpu/open.ts';
import { LOOK_AHEAD } from '../engines/cpu/squares.ts';

/** An engine may offer a quicker search of its own, as the GPU engine does without reading the board out. */
type SearchedEngine = Engine & { activeAreas?(task?: TaskOptions): Promise<Rect[]> };

/** The squares of the board in which some cell will differ four generations on, in reading order. */
export async function findActiveAreas(engine: SearchedEngine, task: TaskOptions = {}): Promise<Rect[]> {
  if (engine.activeAreas) return (await engine.activeAreas(task)).sort(inReadingOrder);
  const breather = new Breather(task);
  const active: Rect[] = [];
  for (const area of cutAlongGrid(wholeRect(engine), AREA_SIZE)) {
    await breather.breathe(area.y / engine.height);
    if (!(await changesIn(engine, area)).isEmpty()) active.push(area);
  }
  return active;
}

export function inReadingOrder(a: Point, b: Point): number {
  return a.y - b.y || a.x - b.x;
}

/** The cell nearest an area's middle that will differ four generations on; the middle itself if none will. */
export async function changingCell(engine: Engine, area: Rect): Promise<Point> {
  const middle = { x: area.width >> 1, y: area.height >> 1 };
  let nearest = { ...middle, distance: Number.POSITIVE_INFINITY };
  forEachLiveCell(await changesIn(engine, area), (x, y) => {
    const distance = Math.hypot(x - middle.x, y - middle.y);
    if (distance < nearest.distance) nearest = { x, y, distance };
  });
  return { x: wrap(area.x + nearest.x, engine.width), y: wrap(area.y + nearest.y, engine.height) };
}

/** A bitmap of `area` in which the cells that will differ four generations on are set. */
async function changesIn(engine: Engine, area: Rect): Promise<Bitmap> {
  const { copy, window } = await copyWindow(engine, area, LOOK_AHEAD, openCpu());
  try {
    // The board's own generation may be too near 2⁵³ to step from.
    await copy.setGeneration(0);
    const before = await copy.read(window);
    await copy.step(LOOK_AHEAD);
    await copy.write(window, before, 'xor');
    return await copy.read(window);
  } finally {
    copy.dispose();
  }
}
