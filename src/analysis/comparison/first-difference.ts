import type { Board, Patch } from '../../core/board.ts';
import { copyBoard } from '../../core/copy.ts';
import type { TaskOptions } from '../../core/task.ts';
import { Candidate } from './candidate.ts';
import type { CompareOptions } from './comparison.ts';
import { findDifference, type Moment } from './moment.ts';
import type { Reference } from './reference.ts';

/** The call after which the engines first differed. */
export interface FailedCall {
  /** The generation at which each earlier call ended. */
  readonly earlierStops: readonly number[];
  /** The cells on which they agreed before it. */
  readonly before: readonly Patch[];
  readonly after: Moment;
}

/**
 * Narrows a failed call down to one generation. Each try starts from the original board and repeats the earlier
 * calls, because a fault may lie in what an engine remembers, such as which regions are quiet.
 * If it never recurs, the end of the failed call is all that is known.
 */
export async function findFirstMoment(
  board: Board,
  { earlierStops, before, after }: FailedCall,
  reference: Reference,
  options: CompareOptions,
): Promise<Moment> {
  const agreedAt = earlierStops.at(-1);
  if (agreedAt === undefined || after.generation === agreedAt + 1) return after;
  const quietly: TaskOptions = { signal: options.signal };

  /** Makes calls of `stride` generations in place of the failed one, and stops at a difference or past `last`. */
  const retry = async (stride: number, last: number, task: TaskOptions): Promise<Moment | undefined> => {
    const candidate = new Candidate(await copyBoard(board, options.createEngine, quietly), options.fault);
    try {
      for (const stop of earlierStops) await candidate.advanceTo(stop, quietly);
      let expected = before;
      for (let generation = agreedAt + stride; generation <= last; generation += stride) {
        await candidate.advanceTo(generation, quietly);
        expected = await reference.advance(expected, stride, quietly);
        const moment = await candidate.readBeside(expected);
        if (findDifference(moment, board)) return moment;
        task.onProgress?.((generation - agreedAt) / (last - agreedAt));
      }
      return undefined;
    } finally {
      candidate.engine.dispose();
    }
  };

  const inSingleSteps = await retry(1, after.generation, options);
  if (inSingleSteps) return inSingleSteps;

  // Single steps are sound, so the fault needs a longer call. Halving finds one that fails where one shorter does not.
  let first = after;
  for (let good = agreedAt + 1; first.generation - good > 1; ) {
    const middle = good + Math.floor((first.generation - good) / 2);
    const failed = await retry(middle - agreedAt, middle, quietly);
    if (failed) first = failed;
    else good = middle;
  }
  return first;
}
