/**
 * What lies across the edge of a torus is whole there, but on a board of another size its halves would land far apart.
 * So the torus is cut open elsewhere: along its widest empty lane.
 */
import { forEachLiveCell } from '../core/bitmap.ts';
import type { Patch } from '../core/board.ts';
import { MAX_SIDE } from '../core/checks.ts';
import { cutAtEdges, intersect, type Size, wholeRect } from '../core/geometry.ts';
import type { TaskOptions } from '../core/task.ts';
import { formatSize } from '../core/text.ts';
import { gollyRect, isArray, ORIGIN, type Pattern } from './pattern.ts';
import { patchesAt } from './place.ts';

/** Cells with this many empty ones between them are taken for separate things. A Gosper gun's widest gap is less. */
const WIDE_LANE = 16;

/** The rows or columns that hold life, counted from the pattern's box. They may run on round the torus. */
interface Span {
  readonly start: number;
  readonly length: number;
}

/** The pattern as it should go onto `board`. One that names no torus, or keeps clear of its edges, stays as it is. */
export async function joinAcrossEdges(pattern: Pattern, board: Size, task?: TaskOptions): Promise<Pattern> {
  const { torus, bounds, warnings } = pattern;
  if (!torus || pattern.population === 0 || Math.max(bounds.width, bounds.height) > MAX_SIDE) return pattern;
  const mayTear = (side: keyof Size): boolean => torus[side] !== board[side] && torus[side] - bounds[side] < WIDE_LANE;
  if (!mayTear('width') && !mayTear('height')) return pattern;

  const lives = await findLivingLines(pattern, task);
  // An array is often cut to the size of its pattern, so cells on opposite edges need not belong together.
  const leastLane = isArray(pattern) ? WIDE_LANE : 0;
  const spanAlong = (side: keyof Size): Span =>
    mayTear(side) ? shortestSpan(lives[side], torus[side], leastLane) : { start: 0, length: bounds[side] };
  const [columns, rows] = [spanAlong('width'), spanAlong('height')];
  if (columns.start === 0 && rows.start === 0) return pattern;

  // Along an axis that is not cut anew, the pattern keeps its place.
  const centred = gollyRect({ width: columns.length, height: rows.length });
  const box = { ...centred, x: columns.start ? centred.x : bounds.x, y: rows.start ? centred.y : bounds.y };
  const cut = { x: bounds.x + columns.start, y: bounds.y + rows.start };
  return {
    ...pattern,
    bounds: box,
    tree: undefined,
    warnings: [...warnings, `The pattern lay across the edge of its ${formatSize(torus)} board, and was joined up.`],
    async *patches(options?: TaskOptions): AsyncGenerator<Patch> {
      for await (const patch of pattern.patches(options)) {
        const fromCut = {
          x: patch.x - cut.x,
          y: patch.y - cut.y,
          width: patch.cells.width,
          height: patch.cells.height,
        };
        for (const { onBoard, offset } of cutAtEdges(fromCut, torus)) {
          const piece = intersect(onBoard, wholeRect(box));
          if (!piece) continue;
          yield { x: box.x + piece.x, y: box.y + piece.y, cells: patch.cells.crop({ ...piece, ...offset }) };
        }
      }
    },
  };
}

/** For each column and each row of the pattern's box, 1 if it holds a live cell. */
async function findLivingLines(pattern: Pattern, task?: TaskOptions): Promise<Record<keyof Size, Uint8Array>> {
  const width = new Uint8Array(pattern.bounds.width);
  const height = new Uint8Array(pattern.bounds.height);
  for await (const { x: left, y: top, cells } of patchesAt(pattern, ORIGIN, task)) {
    forEachLiveCell(cells, (x, y) => {
      width[left + x] = height[top + y] = 1;
    });
  }
  return { width, height };
}

/** All of the lap but its widest empty lane. The lane round the edge wins a tie. */
function shortestSpan(lives: Uint8Array, lap: number, leastLane: number): Span {
  let shortest = { start: 0, length: lives.length };
  let lane = 0;
  for (const [line, isAlive] of lives.entries()) {
    if (isAlive && lane >= leastLane && lap - lane < shortest.length) shortest = { start: line, length: lap - lane };
    lane = isAlive ? 0 : lane + 1;
  }
  return shortest;
}
