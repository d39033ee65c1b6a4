import { checkComparison, compareEngines } from '../../analysis/comparison/compare.ts';
import type { CellAtGeneration } from '../../analysis/comparison/comparison.ts';
import { describeComparison } from '../../analysis/comparison/describe.ts';
import { InputError } from '../../core/errors.ts';
import { openHeadlessGpu } from '../browser/gpu.ts';
import { atExit } from '../cleanup.ts';
import { EXIT_CODES, exitCodeFor } from '../failure.ts';
import { execute } from '../run/execute.ts';
import { asksForGpu, type RunOptions } from '../run/options.ts';
import { hasFiles } from '../run/outputs.ts';
import { createBoard, planRun } from '../run/plan.ts';
import { print, printJsonWithWarnings, report, withProgress } from '../terminal.ts';
import type { RunResult } from './run.ts';

interface CompareCommandOptions extends RunOptions {
  readonly injectFault?: CellAtGeneration;
}

export async function compare(file: string | undefined, options: CompareCommandOptions): Promise<void> {
  if (!asksForGpu(options))
    throw new InputError(`compare needs both engines, so it cannot take --engine ${options.engine}.`);
  const { generations, injectFault: fault, threads, json } = options;
  const plan = await planRun(file, options);
  checkComparison(plan.start, { generations, fault });
  if (generations === 0) report('warning', 'No generations were run, so no stepping was compared. -n sets how many.');

  const { createEngine, page } = await openHeadlessGpu(options.memory);
  const board = await createBoard(plan, createEngine);
  const comparison = await withProgress('Comparing', (task) =>
    compareEngines(board, { ...task, generations, fault, threads, createEngine }),
  );
  // The verdict is printed however the rest ends: at once, or as JSON when no more warnings can come.
  if (!json) print(...describeComparison(comparison));
  const result: RunResult = { ...comparison, engine: 'gpu', seconds: comparison.gpu.seconds };
  const printResult = atExit(() => json && printJsonWithWarnings(result));

  // The comparison advanced a copy, so the board itself must still be run to write the files and watch the pattern.
  if (hasFiles(plan.outputs) || plan.start.planeRegion) {
    const { failure } = await execute(board, plan, { createEngine, page });
    if (failure) process.exitCode = exitCodeFor(failure);
  }
  printResult();
  if (!comparison.match) process.exitCode = EXIT_CODES.enginesDiffer;
  page.close();
}
