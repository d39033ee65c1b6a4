import { checkComparison, compareEngines } from '../../analysis/comparison/compare.ts';
import type { CellAtGeneration } from '../../analysis/comparison/comparison.ts';
import { describeComparison } from '../../analysis/comparison/describe.ts';
import { DEFAULT_MEMORY_LIMIT } from '../../core/checks.ts';
import { DeviceError, InputError } from '../../core/errors.ts';
import type { Size } from '../../core/geometry.ts';
import { formatBytes, formatSize } from '../../core/text.ts';
import { memoryFor } from '../../engines/cpu/layout.ts';
import { atExit } from '../cleanup.ts';
import { chooseEngine } from '../engines.ts';
import { EXIT_CODES, exitCodeFor } from '../failure.ts';
import { execute } from '../run/execute.ts';
import { asksForGpu, type RunOptions } from '../run/options.ts';
import { hasFiles, needsBrowser } from '../run/outputs.ts';
import { createBoard, planRun } from '../run/plan.ts';
import { print, printJsonWithWarnings, report, withProgress } from '../terminal.ts';
import type { RunResult } from './run.ts';

interface CompareCommandOptions extends RunOptions {
  readonly injectFault?: CellAtGeneration;
}

export async function compare(file: string | undefined, options: CompareCommandOptions): Promise<void> {
  const isHashLife = options.engine === 'hashlife';
  if (!isHashLife && !asksForGpu(options))
    throw new InputError(`compare needs both engines, so it cannot take --engine ${options.engine}.`);
  const { generations, injectFault: fault, threads, json } = options;
  const plan = await planRun(file, options, 'compare');
  if (isHashLife) checkCpuCopyFits(plan.start, options);
  checkComparison(plan.start, { generations, fault });
  if (generations === 0) report('warning', 'No generations were run, so no stepping was compared. -n sets how many.');

  const checked = { ...options, engine: isHashLife ? 'hashlife' : 'gpu' } as const;
  const { createEngine, used, page } = await chooseEngine(plan.start, checked, needsBrowser(plan.outputs));
  const board = await createBoard(plan, createEngine);
  const comparison = await withProgress('Comparing', (task) =>
    compareEngines(board, { ...task, generations, fault, threads, createEngine }),
  );
  // The verdict is printed however the rest ends: at once, or as JSON when no more warnings can come.
  if (!json) print(...describeComparison(comparison, isHashLife ? 'HashLife' : 'GPU'));
  const result: RunResult = { ...comparison, engine: used.engine, seconds: comparison.gpu.seconds };
  const printResult = atExit(() => json && printJsonWithWarnings(result));

  // The comparison advanced a copy, so the board itself must still be run to write the files and watch the pattern.
  if (hasFiles(plan.outputs) || plan.start.planeRegion) {
    const { failure } = await execute(board, plan, { createEngine, page });
    if (failure) process.exitCode = exitCodeFor(failure);
  }
  printResult();
  if (!comparison.match) process.exitCode = EXIT_CODES.enginesDiffer;
  page?.close();
}

/** A --memory that is small is meant for HashLife. */
function checkCpuCopyFits(size: Size, { memory = 0 }: RunOptions): void {
  const limit = Math.max(memory, DEFAULT_MEMORY_LIMIT);
  if (memoryFor(size) <= limit) return;
  throw new DeviceError(
    `compare also runs the board on the CPU engine, where ${formatSize(size)} cells take ` +
      `${formatBytes(memoryFor(size))}, past the limit of ${formatBytes(limit)}. Choose a smaller --size.`,
  );
}
