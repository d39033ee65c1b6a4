/** Asks the reference which engine has a disputed cell right. */
import type { Board } from '../../core/board.ts';
import { type Point, wrap } from '../../core/geometry.ts';
import { copyBoard } from '../../core/new-engine.ts';
import type { TaskOptions } from '../../core/task.ts';
import type { Dispute } from './check.ts';
import { type CellAtGeneration, COMPARED_ENGINES, type ReferenceVerdict } from './comparison.ts';
import { readWithMargins } from './reference.ts';
import type { Trial } from './side-by-side.ts';

/** `agreedAt` is the last generation on which both engines agreed, if there was one. */
export async function askReference(
  trial: Trial,
  { cell, isAliveOn }: Dispute,
  agreedAt: number | undefined,
  task: TaskOptions,
): Promise<ReferenceVerdict> {
  const isAlive = await (agreedAt === undefined
    ? isAliveAtStart(trial.board, cell, task)
    : isAliveByReference(trial, cell, agreedAt, task));
  return COMPARED_ENGINES.find((side) => isAliveOn[side] === isAlive) ?? 'neither';
}

/** The cell need not lie in a window: the reference runs just the cells that decide it. */
async function isAliveByReference(
  { board, createCpuEngine, reference }: Trial,
  cell: CellAtGeneration,
  agreedAt: number,
  task: TaskOptions,
): Promise<boolean> {
  const withoutProgress: TaskOptions = { signal: task.signal };
  const replay = await copyBoard(board, createCpuEngine, task);
  try {
    await replay.step(agreedAt - board.generation, withoutProgress);
    const generations = cell.generation - agreedAt;
    const before = await readWithMargins(replay, [{ x: cell.x, y: cell.y, width: 1, height: 1 }], generations);
    const after = await reference.advance(before, generations, withoutProgress);
    return after.some(({ x, y, cells }) => cells.get(wrap(cell.x - x, board.width), wrap(cell.y - y, board.height)));
  } finally {
    replay.dispose();
  }
}

async function isAliveAtStart(board: Board, { x, y }: Point, task: TaskOptions): Promise<boolean> {
  for await (const band of board.bands(task)) if (y < band.y + band.cells.height) return band.cells.get(x, y - band.y);
  return false;
}
