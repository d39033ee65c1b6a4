/** Ways through the cells of any board, which pass over the empty space of a sparse one. */
import type { Board, Patch } from './board.ts';
import { cutIntoPieces, gridUnder, intersect, type Rect, type Size, translate, wholeRect } from './geometry.ts';
import { type CellTree, isSparse, levelHolding, type SparseBoard, type SparseEngine } from './sparse.ts';
import type { TaskOptions } from './task.ts';

/** `SparseBoard.bandsInPieces`, for any board. The band of a dense one is a single piece. */
export async function* bandsInPieces(
  board: Pick<Board, 'bands'>,
  task?: TaskOptions,
): AsyncGenerator<readonly Patch[]> {
  if (isSparse(board)) yield* board.bandsInPieces(task);
  else for await (const band of board.bands(task)) yield [band];
}

/** Like `cutIntoPieces`, but leaves out those that a sparse `source` knows to be empty. The region may wrap. */
export async function cutIntoLivingPieces(
  source: object,
  region: Rect,
  size: Size,
  { signal }: TaskOptions = {},
): Promise<Rect[]> {
  if (!isSparse(source)) return cutIntoPieces(region, size);
  const areaOf = (grid: Rect): Rect => {
    const [x, y] = [region.x + grid.x * size.width, region.y + grid.y * size.height];
    return intersect({ x, y, width: grid.width * size.width, height: grid.height * size.height }, region) as Rect;
  };
  const pieces: Rect[] = [];
  const search = async (area: Rect): Promise<void> => {
    signal?.throwIfAborted();
    const box = await source.liveBox(area);
    if (!box) return;
    const grid = gridUnder(translate(box, -region.x, -region.y), size);
    if (grid.width * grid.height === 1) return void pieces.push(areaOf(grid));
    // Halving the rows before the columns keeps the pieces in reading order.
    const half = grid.height > 1 ? { height: Math.ceil(grid.height / 2) } : { width: Math.ceil(grid.width / 2) };
    for (const part of cutIntoPieces(grid, { ...grid, ...half })) await search(areaOf(part));
  };
  await search(region);
  return pieces;
}

export function readWholeTree(board: SparseBoard): Promise<CellTree> {
  return board.readTree({ x: 0, y: 0 }, levelHolding(board));
}

/** Adds the cells that `readWholeTree` gave for a board of the same size. */
export function writeWholeTree(engine: SparseEngine, tree: CellTree): Promise<void> {
  return engine.writeTree({ x: 0, y: 0 }, tree, wholeRect(engine));
}
