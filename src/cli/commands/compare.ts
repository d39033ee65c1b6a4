import { checkComparison, compareEngines } from '../../analysis/comparison/compare.ts';
import type { CellAtGeneration } from '../../analysis/comparison/comparison.ts';
import { describeComparison, describeCoverage } from '../../analysis/comparison/describe.ts';
import { InputError } from '../../core/errors.ts';
import type { TaskOptions } from '../../core/task.ts';
import { openHeadlessGpu } from '../browser/gpu.ts';
import { EXIT_CODES } from '../exit-codes.ts';
import { execute } from '../job/execute.ts';
import type { JobOptions } from '../job/options.ts';
import { createBoard, prepareJob } from '../job/prepare.ts';
import { print, printJson, report, withProgress } from '../terminal.ts';
import type { RunResult } from './run.ts';

export interface CompareOptions extends JobOptions {
  readonly injectFault?: CellAtGeneration;
}

export async function compare(file: string | undefined, options: CompareOptions): Promise<void> {
  if (options.engine === 'cpu') throw new InputError('compare needs both engines, so it cannot take --engine cpu.');
  const { generations, injectFault: fault } = options;
  const job = await prepareJob(file, options);
  checkComparison(job.start, { generations, fault });

  const { createEngine, page } = await openHeadlessGpu(options.memory);
  try {
    const board = await createBoard(job, createEngine);
    const comparison = await withProgress('Comparing', (task: TaskOptions) =>
      compareEngines(board, { ...task, generations, fault, createEngine }),
    );
    // The comparison ran a copy, so the outputs come from a run of their own.
    if (options.out || options.csv) await execute(board, job, page);

    if (options.json) {
      printJson({ ...comparison, engine: 'gpu', seconds: comparison.gpu.seconds } satisfies RunResult);
      if (comparison.checked.share < 1) report('warning', describeCoverage(comparison));
    } else {
      print(...describeComparison(comparison));
    }
    if (!comparison.match) process.exitCode = EXIT_CODES.enginesDiffer;
  } finally {
    page.close();
  }
}
