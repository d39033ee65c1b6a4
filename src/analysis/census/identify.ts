/** Says what lies in one part of a board. The answers are those that a census of all of it would give. */
import { copyBitmap } from '../../core/bitmap.ts';
import { grow, type Point, type Rect, type Size, translate, wrap } from '../../core/geometry.ts';
import type { TaskOptions } from '../../core/task.ts';
import { checkCensusRule, MAX_REACH } from './limits.ts';
import type { Specimen } from './objects.ts';
import { anchorOf, isAnchoredIn, searchWindow } from './search.ts';
import type { Find } from './sieve.ts';
import { type CellSource, cutIntoRegions, readWindow, WINDOW_SIDE } from './window.ts';

/** The objects whose `at` lies in a region, which may wrap round the edges. */
export async function findObjects(board: CellSource, region: Rect, task: TaskOptions = {}): Promise<Specimen[]> {
  checkCensusRule(board.rule);
  const oneLap = {
    ...region,
    width: Math.min(region.width, board.width),
    height: Math.min(region.height, board.height),
  };
  const parts = await cutIntoRegions(board, oneLap, WINDOW_SIDE, task);
  const specimens: Specimen[] = [];
  for (const [index, part] of parts.entries()) {
    for (const find of await searchWindow(await readWindow(board, part), task)) {
      if (isAnchoredIn(part, find)) specimens.push(specimenOf(find, part, board));
    }
    task.onProgress?.((index + 1) / parts.length);
  }
  return specimens;
}

/** The object that has the live cell nearest to a point, if that is at most `reach` cells away along both axes. */
export async function objectNear(
  board: CellSource,
  point: Point,
  reach: number,
  task: TaskOptions = {},
): Promise<Specimen | null> {
  checkCensusRule(board.rule);
  const radius = Math.min(Math.floor(reach), MAX_REACH);
  const region = grow({ x: point.x, y: point.y, width: 1, height: 1 }, radius);
  let nearest: { readonly find: Find; readonly distance: number } | undefined;
  for (const find of await searchWindow(await readWindow(board, region), task)) {
    for (const { x, y } of find.figure.points) {
      const [dx, dy] = [Math.abs(find.x + x - radius), Math.abs(find.y + y - radius)];
      const distance = Math.hypot(dx, dy);
      if (Math.max(dx, dy) <= radius && (!nearest || distance < nearest.distance)) nearest = { find, distance };
    }
  }
  return nearest ? specimenOf(nearest.find, region, board) : null;
}

function specimenOf(find: Find, region: Rect, board: Size): Specimen {
  const onBoard = ({ x, y }: Point): Point => ({
    x: wrap(region.x + x, board.width),
    y: wrap(region.y + y, board.height),
  });
  const { kind, box, cells, displacement } = find.figure;
  return {
    // Figures are remembered for later searches, and a caller may change these bitmaps.
    kind: { ...kind, cells: copyBitmap(kind.cells) },
    cells: copyBitmap(cells),
    at: onBoard(anchorOf(find)),
    box: { ...box, ...onBoard(translate(box, find.x, find.y)) },
    displacement: { ...displacement },
  };
}
