import { firstDifferingCell } from '../../core/bitmap.ts';
import { withMargin } from '../../core/geometry.ts';
import { stageOf, type TaskOptions } from '../../core/task.ts';
import { check, firstUnexpectedCell } from './check.ts';
import type { CellAtGeneration } from './comparison.ts';
import { EnginePair } from './engine-pair.ts';
import { keepCells } from './kept-cells.ts';
import type { FailedCall, Failure, Trial } from './side-by-side.ts';

/**
 * Narrows a failed call down to the first generation at which a check fails. Each try starts from the original board
 * and repeats the earlier calls, because a fault may lie in what an engine remembers, such as which sectors are quiet.
 * If the fault never recurs, the end of the failed call is all that is known.
 */
export async function narrowFailedCall(trial: Trial, failedCall: FailedCall, task: TaskOptions): Promise<Failure> {
  const { earlierStops, before } = failedCall;
  const known = failedCall.dispute.cell;
  const agreedAt = earlierStops.at(-1);
  if (agreedAt === undefined || known.generation === agreedAt + 1) return failedCall;
  const withoutProgress: TaskOptions = { signal: task.signal };

  /** Makes calls of `stride` generations in place of the failed one, and stops at a failure or past `last`. */
  const retry = (stride: number, last: number, stage: TaskOptions): Promise<Failure | undefined> =>
    EnginePair.using(trial.board, trial, stageOf(stage, 0, 0.2), async (pair) => {
      for (const stop of earlierStops) await pair.advanceTo(stop, withoutProgress);
      let expected = before;
      for (let generation = agreedAt + stride; generation <= last; generation += stride) {
        await pair.advanceTo(generation, withoutProgress);
        expected = await trial.reference.advance(expected, stride, withoutProgress);
        if ((await mayDiffer(pair, known, withoutProgress)) || (await firstUnexpectedCell(pair.cpu, expected))) {
          const { differences, dispute } = await check(pair, expected, withoutProgress);
          if (dispute) return { dispute, kept: await keepCells(pair, differences, trial.picker) };
        }
        stageOf(stage, 0.2, 1).onProgress?.((generation - agreedAt) / (last - agreedAt));
      }
      return undefined;
    });

  const inSingleSteps = await retry(1, known.generation, task);
  if (inSingleSteps) return inSingleSteps;

  // Single steps are sound, so only a longer call shows the fault. Bisect for the length at which calls start to fail.
  let first: Failure = failedCall;
  for (let good = agreedAt + 1; first.kept.generation - good > 1; ) {
    const middle = good + Math.floor((first.kept.generation - good) / 2);
    const failure = await retry(middle - agreedAt, middle, withoutProgress);
    if (failure) first = failure;
    else good = middle;
  }
  return first;
}

/**
 * Reading a huge board takes as long as dozens of generations, so the hashes are asked instead. The hash of a faulty
 * engine is not to be trusted, so the cells that could have led to the `known` difference are read as well.
 */
async function mayDiffer(pair: EnginePair, known: CellAtGeneration, task: TaskOptions): Promise<boolean> {
  const reach = known.generation - pair.generation;
  const { gpu, cpu } = await pair.read(withMargin({ x: known.x, y: known.y, width: 1, height: 1 }, reach, pair.cpu));
  return firstDifferingCell(gpu, cpu) !== undefined || (await pair.gpu.hash(task)) !== (await pair.cpu.hash(task));
}
