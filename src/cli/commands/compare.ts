import { checkComparison, compareEngines } from '../../analysis/comparison/compare.ts';
import type { CellAtGeneration } from '../../analysis/comparison/comparison.ts';
import { describeComparison, describeCoverage } from '../../analysis/comparison/describe.ts';
import { InputError } from '../../core/errors.ts';
import { openHeadlessGpu } from '../browser/gpu.ts';
import { EXIT_CODES } from '../failure.ts';
import { execute } from '../run/execute.ts';
import type { RunOptions } from '../run/options.ts';
import { createBoard, planRun } from '../run/plan.ts';
import { print, printJson, report, withProgress } from '../terminal.ts';
import type { RunResult } from './run.ts';

interface CompareCommandOptions extends RunOptions {
  readonly injectFault?: CellAtGeneration;
}

export async function compare(file: string | undefined, options: CompareCommandOptions): Promise<void> {
  if (options.engine === 'cpu') throw new InputError('compare needs both engines, so it cannot take --engine cpu.');
  const { generations, injectFault: fault } = options;
  const plan = await planRun(file, options);
  checkComparison(plan.start, { generations, fault });

  const { createEngine, page } = await openHeadlessGpu(options.memory);
  const board = await createBoard(plan, createEngine);
  const comparison = await withProgress('Comparing', (task) =>
    compareEngines(board, { ...task, generations, fault, createEngine }),
  );
  // The comparison advanced a copy, so the board itself must still be run to write the files.
  if (options.out || options.csv) await execute(board, plan, page);

  if (options.json) {
    printJson({ ...comparison, engine: 'gpu', seconds: comparison.gpu.seconds } satisfies RunResult);
    if (comparison.checked.share < 1) report('warning', describeCoverage(comparison));
  } else {
    print(...describeComparison(comparison));
  }
  if (!comparison.match) process.exitCode = EXIT_CODES.enginesDiffer;
  page.close();
}
