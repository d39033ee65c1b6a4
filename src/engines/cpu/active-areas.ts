import { cutAlongGrid, type Rect, wholeRect } from '../../core/geometry.ts';
import type { TaskOptions } from '../../core/task.ts';
import type { CpuBoard } from './board-cells.ts';
import { squaresUnder } from './squares.ts';

export const AREA_SIZE = { width: 256, height: 256 };
/** The largest squares whose counts fit in 16 bits. */
const LEVEL = 7;

/** The squares of 256² cells in which some cell will differ four generations on. */
export async function findChangingAreas(board: CpuBoard, task?: TaskOptions): Promise<Rect[]> {
  const whole = wholeRect(board);
  const counts = await board.cells.count({ kind: 'changing', area: whole, level: LEVEL }, board.rule, task);
  const perRow = squaresUnder(whole, LEVEL).width;
  return [...cutAlongGrid(whole, AREA_SIZE)].filter((area) =>
    [...cutAlongGrid(squaresUnder(area, LEVEL), { width: 1, height: 1 })].some(({ x, y }) => counts[y * perRow + x]),
  );
}
