/**
 * Checks an engine against the reference. The engine under test is called `gpu` throughout, as in the report, though
 * any engine will do. A copy of the board runs on both (side-by-side.ts), whole or in windows (windows.ts). If they
 * come to differ, the run is repeated in smaller steps to find the first wrong cell (first-difference.ts).
 */
import type { Bitmap } from '../../core/bitmap.ts';
import type { Board } from '../../core/board.ts';
import { checkWholeNumber } from '../../core/checks.ts';
import { hashBands } from '../../core/hash.ts';
import { stageOf } from '../../core/task.ts';
import { MAX_REFERENCE_CELLS } from '../../engines/reference/engine.ts';
import { type CheckedCells, countDifferences, findDifference } from './checked-cells.ts';
import type { CompareOptions, Comparison, EngineResult } from './comparison.ts';
import { narrowFailedCall } from './first-difference.ts';
import { Reference, type RunReference, runReferenceHere } from './reference.ts';
import { prepareRun, runSideBySide } from './side-by-side.ts';
import { WINDOW_LIMITS, type WindowLimits } from './windows.ts';

/**
 * Runs a copy of `board` on the engine that `createEngine` makes and on the CPU reference, and compares their cells.
 * The board is left as it is, and must not change meanwhile.
 */
export async function compareEngines(board: Board, options: CompareOptions): Promise<Comparison> {
  return (await compareKeepingCells(board, options)).comparison;
}

/** Refuses bad options before any work. */
export function checkComparison(
  board: Pick<Board, 'width' | 'height' | 'generation'>,
  { generations, fault, wholeBoardLimit }: Omit<CompareOptions, 'createEngine'>,
): void {
  checkWholeNumber('The number of generations', generations, 0, Number.MAX_SAFE_INTEGER - board.generation);
  if (wholeBoardLimit !== undefined) checkWholeNumber('The whole-board limit', wholeBoardLimit, 0, MAX_REFERENCE_CELLS);
  if (!fault) return;
  checkWholeNumber("The fault's generation", fault.generation, board.generation, board.generation + generations);
  checkWholeNumber("The fault's x", fault.x, 0, board.width - 1);
  checkWholeNumber("The fault's y", fault.y, 0, board.height - 1);
}

/** A comparison with the cells behind it, so that the page can show them. */
export interface ComparisonWithCells {
  readonly comparison: Comparison;
  readonly atEnd: CheckedCells;
  readonly atFirstDifference?: CheckedCells;
}

/** Like `compareEngines`, but keeps the cells. The page passes `runReference` to move the reference to a worker. */
export async function compareKeepingCells(
  board: Board,
  options: CompareOptions & { readonly runReference?: RunReference; readonly windowLimits?: WindowLimits },
): Promise<ComparisonWithCells> {
  checkComparison(board, options);
  const { signal, generations } = options;
  signal?.throwIfAborted();
  const stage = (from: number, to: number): CompareOptions => ({ ...options, ...stageOf(options, from, to) });
  const reference = new Reference(board, options.runReference ?? runReferenceHere);

  const run = await prepareRun(board, stage(0, 0.05), options.windowLimits ?? WINDOW_LIMITS);
  const { engine } = run.candidate;
  const { last, failedCall, totals } = await runSideBySide(run, reference, stage(0.05, 0.95))
    .then(async (outcome) => ({
      ...outcome,
      totals: { population: await engine.population({ signal }), hash: await engine.hash({ signal }) },
    }))
    .finally(() => engine.dispose());

  // For a whole board, use the engine's own count and hash, so that its counting and hashing are checked too.
  const gpuTotals = run.wholeBoard ? totals : await totalsOf(last.windows.map(({ gpu }) => gpu));
  const gpu = { ...gpuTotals, ...speed(board.width * board.height * generations, run.candidate.seconds) };
  const cpu = {
    ...(await totalsOf(last.windows.map(({ cpu }) => cpu))),
    ...speed(reference.cellUpdates, reference.seconds),
  };

  const atFirstDifference = failedCall && (await narrowFailedCall(board, failedCall, reference, stage(0.95, 1)));
  const comparison: Comparison = {
    width: board.width,
    height: board.height,
    rule: board.rule.name,
    startGeneration: board.generation,
    generation: last.generation,
    ...totals,
    renderer: engine.renderer,
    match: !failedCall && gpu.population === cpu.population && gpu.hash === cpu.hash,
    ...(atFirstDifference && { firstDifference: findDifference(atFirstDifference, board) }),
    differingCells: countDifferences(last),
    ...(options.fault && { injectedFault: options.fault }),
    checked: run.checked,
    gpu,
    cpu,
  };
  return { comparison, atEnd: last, atFirstDifference };
}

/** The population and hash of the windows together, as if they were one board with each below the one before. */
async function totalsOf(windows: readonly Bitmap[]): Promise<Pick<EngineResult, 'population' | 'hash'>> {
  let bottom = 0;
  const stacked = windows.map((cells) => {
    bottom += cells.height;
    return { x: 0, y: bottom - cells.height, cells };
  });
  return { population: windows.reduce((sum, cells) => sum + cells.population(), 0), hash: await hashBands(stacked) };
}

function speed(cellUpdates: number, seconds: number): Pick<EngineResult, 'seconds' | 'cellUpdatesPerSecond'> {
  return { seconds, cellUpdatesPerSecond: seconds > 0 ? Math.round(cellUpdates / seconds) : 0 };
}
