import type { Board } from '../../core/board.ts';
import { copyBoard } from '../../core/new-engine.ts';
import type { TaskOptions } from '../../core/task.ts';
import { type CheckedCells, findDifference } from './checked-cells.ts';
import type { CompareOptions } from './comparison.ts';
import type { Reference } from './reference.ts';
import { Candidate, type FailedCall } from './side-by-side.ts';

/**
 * Narrows a failed call down to the first generation at which the engines differ. Each try starts from the original
 * board and repeats the earlier calls, because a fault may lie in what an engine remembers, such as which sectors are
 * quiet. If the fault never recurs, the end of the failed call is all that is known.
 */
export async function narrowFailedCall(
  board: Board,
  { earlierStops, before, after }: FailedCall,
  reference: Reference,
  options: CompareOptions,
): Promise<CheckedCells> {
  const agreedAt = earlierStops.at(-1);
  if (agreedAt === undefined || after.generation === agreedAt + 1) return after;
  const withoutProgress: TaskOptions = { signal: options.signal };

  /** Makes calls of `stride` generations in place of the failed one, and stops at a difference or past `last`. */
  const retry = async (stride: number, last: number, task: TaskOptions): Promise<CheckedCells | undefined> => {
    const candidate = new Candidate(await copyBoard(board, options.createEngine, withoutProgress), options.fault);
    try {
      for (const stop of earlierStops) await candidate.advanceTo(stop, withoutProgress);
      let expected = before;
      for (let generation = agreedAt + stride; generation <= last; generation += stride) {
        await candidate.advanceTo(generation, withoutProgress);
        expected = await reference.advance(expected, stride, withoutProgress);
        const cells = await candidate.readBeside(expected);
        if (findDifference(cells, board)) return cells;
        task.onProgress?.((generation - agreedAt) / (last - agreedAt));
      }
      return undefined;
    } finally {
      candidate.engine.dispose();
    }
  };

  const inSingleSteps = await retry(1, after.generation, options);
  if (inSingleSteps) return inSingleSteps;

  // Single steps are sound, so only a longer call shows the fault. Bisect for the length at which calls start to fail.
  let first = after;
  for (let good = agreedAt + 1; first.generation - good > 1; ) {
    const middle = good + Math.floor((first.generation - good) / 2);
    const failed = await retry(middle - agreedAt, middle, withoutProgress);
    if (failed) first = failed;
    else good = middle;
  }
  return first;
}
