/** Where a pattern goes on a board, and putting it there. */

import type { WriteMode } from '../core/bitmap.ts';
import type { Patch } from '../core/board.ts';
import { checkBoardSize, MAX_SIDE } from '../core/checks.ts';
import type { Engine } from '../core/engine.ts';
import { InputError } from '../core/errors.ts';
import { type Point, type Rect, type Size, translate } from '../core/geometry.ts';
import { CONWAY, isSameRule, type Rule } from '../core/rule.ts';
import { isSparse } from '../core/sparse.ts';
import type { TaskOptions } from '../core/task.ts';
import { formatSize } from '../core/text.ts';
import { gollyRect, ORIGIN, type Pattern } from './pattern.ts';

export interface Placement {
  /** Where the box round the live cells lies on the board. */
  readonly area: Rect;
  readonly warnings: readonly string[];
}

export interface WritePatternOptions extends TaskOptions {
  /** `or` if left out. `copy` also clears the rest of the pattern's box. */
  readonly mode?: WriteMode;
}

/** The least and the most that `roomyBoard` adds to a pattern's width, and to its height. */
const LEAST_ROOM = 64;
const MOST_ROOM = 4096;
const SIDE_STEP = 32;
/** `placeWithRoom` centres a pattern that lies farther off than this, since the board would grow by twice as much. */
const FARTHEST_OFF_CENTRE = 512;

export function fitsOn({ bounds }: Pattern, board: Size): boolean {
  return bounds.width <= board.width && bounds.height <= board.height;
}

/** Where Golly puts the top left of an RLE frame: centred, unless the frame is empty or too large. */
export function frameCorner(frame: Size, board: Size): Point {
  const isCentred = frame.width > 0 && frame.height > 0 && frame.width <= board.width && frame.height <= board.height;
  const { x, y } = gollyRect(isCentred ? frame : board);
  return { x, y };
}

/** Where Golly would put the pattern; or in the middle, with a warning, where Golly would cut it. */
export function placePattern(pattern: Pattern, board: Size): Placement {
  const { bounds, frame } = pattern;
  checkBoardSize(board);
  checkFit(pattern, board);
  const offset = frame ? frameCorner(frame, board) : ORIGIN;
  const area = onBoard(translate(bounds, offset.x, offset.y), board);
  if (area.x >= 0 && area.y >= 0 && area.x + area.width <= board.width && area.y + area.height <= board.height) {
    return { area, warnings: [] };
  }
  const warning = `The pattern was centred: where Golly puts it, it would pass the edge of the ${formatSize(board)} board.`;
  return { area: onBoard(gollyRect(bounds), board), warnings: [warning] };
}

/** Chooses a board with room on every side of the pattern. The pattern keeps its Golly coordinates unless far out. */
export function placeWithRoom(pattern: Pattern, generations: number): Placement & { readonly board: Size } {
  const { bounds, frame, rule } = pattern;
  const offset = frame ? gollyRect(frame) : ORIGIN;
  const own = translate(bounds, offset.x, offset.y);
  const centred = gollyRect(bounds);
  const [dx, dy] = [Math.abs(own.x - centred.x), Math.abs(own.y - centred.y)];
  const covered = { width: bounds.width + 2 * dx, height: bounds.height + 2 * dy };
  if (Math.max(dx, dy) <= FARTHEST_OFF_CENTRE && Math.max(covered.width, covered.height) <= MAX_SIDE) {
    const board = roomyBoard({ bounds: covered, rule }, generations);
    return { board, area: onBoard(own, board), warnings: [] };
  }
  const board = roomyBoard(pattern, generations);
  checkBoardSize(board);
  return {
    board,
    area: onBoard(centred, board),
    warnings: ['The pattern was centred, as it lay far from the origin.'],
  };
}

/** A board on which the pattern runs for `generations` as on the endless plane, as far as 4,096 spare cells allow. */
export function roomyBoard({ bounds, rule }: { readonly bounds: Size; readonly rule: Rule }, generations = 0): Size {
  // A pattern grows by at most a cell a generation on each side. Under Conway's rule it grows half as fast, except
  // for a straight edge, which moves at full speed for at most half as many generations as it is long.
  const longestEdge = Math.max(bounds.width, bounds.height);
  const growth = generations + (isSameRule(rule, CONWAY) ? Math.min(generations, longestEdge) : generations);
  const room = Math.min(LEAST_ROOM + growth, MOST_ROOM);
  const widen = (side: number): number =>
    Math.max(side, Math.min(Math.ceil((side + room) / SIDE_STEP) * SIDE_STEP, MAX_SIDE));
  return { width: widen(bounds.width), height: widen(bounds.height) };
}

/** Writes the pattern with the top left of its live cells' box at `at`, wrapping round the edges. */
export async function writePattern(
  engine: Engine,
  pattern: Pattern,
  at: Point,
  options: WritePatternOptions = {},
): Promise<void> {
  const { bounds } = pattern;
  const { mode = 'or', signal } = options;
  checkFit(pattern, engine);
  if (mode === 'copy') await engine.clear({ region: { ...bounds, x: at.x, y: at.y }, signal });
  // A tree can only be added to a board, so the other modes go by patches.
  if (pattern.tree && isSparse(engine) && (mode === 'or' || mode === 'copy')) {
    const { nodes, part } = await pattern.tree(options);
    return engine.writeTree(at, nodes, part);
  }
  for await (const patch of patchesAt(pattern, at, options)) {
    await engine.write({ x: patch.x, y: patch.y }, patch.cells, mode === 'copy' ? 'or' : mode);
  }
}

/** The pattern's patches, moved so that the top left of its live cells' box is at `at`. */
export async function* patchesAt(pattern: Pattern, at: Point, task?: TaskOptions): AsyncGenerator<Patch> {
  const { bounds } = pattern;
  for await (const { x, y, cells } of pattern.patches(task))
    yield { x: at.x + x - bounds.x, y: at.y + y - bounds.y, cells };
}

/** From Golly's coordinates to the board's. */
function onBoard(rect: Rect, board: Size): Rect {
  const corner = gollyRect(board);
  return translate(rect, -corner.x, -corner.y);
}

function checkFit(pattern: Pattern, board: Size): void {
  if (fitsOn(pattern, board)) return;
  throw new InputError(`The pattern is ${formatSize(pattern.bounds)} and does not fit the ${formatSize(board)} board.`);
}
