/**
 * Checks an engine, which is called `gpu` throughout, as in the report, though any engine will do. A copy of the board
 * runs on it and on the fast CPU engine, and every cell is compared (side-by-side.ts). Those two count neighbours in
 * much the same way, so the reference runs too: all of a small board, or windows of a large one (windows.ts). If a
 * check fails, the run is repeated in smaller steps to find the first wrong cell (first-difference.ts), and the
 * reference says which engine has it right (referee.ts).
 */
import type { Board, Patch } from '../../core/board.ts';
import { checkWholeNumber } from '../../core/checks.ts';
import type { EngineFactory } from '../../core/engine.ts';
import { totalArea, wholeRect } from '../../core/geometry.ts';
import { stageOf, type TaskOptions } from '../../core/task.ts';
import { openCpu } from '../../engines/cpu/open.ts';
import { checkThreads } from '../../engines/cpu/options.ts';
import { MAX_REFERENCE_CELLS } from '../../engines/reference/engine.ts';
import type { ComparedEngine, CompareOptions, Comparison, EngineResult, Speed } from './comparison.ts';
import { EnginePair } from './engine-pair.ts';
import { narrowFailedCall } from './first-difference.ts';
import type { KeptCells } from './kept-cells.ts';
import { askReference } from './referee.ts';
import { Reference, type RunReference, runReferenceHere } from './reference.ts';
import { GENERATIONS_PER_CALL, runSideBySide, type Trial } from './side-by-side.ts';
import { WINDOW_LIMITS, type WindowLimits, WindowPicker } from './windows.ts';

/** 1,024², about as many cells as the reference has to run for the windows of a larger board. */
export const DEFAULT_WHOLE_BOARD_LIMIT = 2 ** 20;

/**
 * Runs a copy of `board` on the engine that `createEngine` makes and on the CPU, and compares every cell.
 * The board is left as it is, and must not change meanwhile.
 */
export async function compareEngines(board: Board, options: CompareOptions): Promise<Comparison> {
  return (await compareKeepingCells(board, options)).comparison;
}

/** Refuses bad options before any work. */
export function checkComparison(
  board: Pick<Board, 'width' | 'height' | 'generation'>,
  { generations, fault, wholeBoardLimit, threads }: Omit<CompareOptions, 'createEngine'>,
): void {
  checkWholeNumber('The number of generations', generations, 0, Number.MAX_SAFE_INTEGER - board.generation);
  if (wholeBoardLimit !== undefined) checkWholeNumber('The whole-board limit', wholeBoardLimit, 0, MAX_REFERENCE_CELLS);
  checkThreads(threads);
  if (!fault) return;
  checkWholeNumber("The fault's generation", fault.generation, board.generation, board.generation + generations);
  checkWholeNumber("The fault's x", fault.x, 0, board.width - 1);
  checkWholeNumber("The fault's y", fault.y, 0, board.height - 1);
}

/** A comparison with cells that the page can show. */
export interface ComparisonWithCells {
  readonly comparison: Comparison;
  readonly atEnd: KeptCells;
  readonly atFirstDifference?: KeptCells;
}

/** What the project's own callers may replace. The page passes `runReference` to move the reference to a worker. */
interface Parts {
  readonly runReference?: RunReference;
  readonly createCpuEngine?: EngineFactory;
  readonly windowLimits?: WindowLimits;
}

/** Like `compareEngines`, but keeps some cells. */
export async function compareKeepingCells(board: Board, options: CompareOptions & Parts): Promise<ComparisonWithCells> {
  checkComparison(board, options);
  const { signal, generations, fault, threads, wholeBoardLimit = DEFAULT_WHOLE_BOARD_LIMIT } = options;
  signal?.throwIfAborted();
  const cells = board.width * board.height;
  const margin = cells <= wholeBoardLimit ? 0 : Math.min(generations, GENERATIONS_PER_CALL);
  const picker = new WindowPicker(board, margin, options.windowLimits ?? WINDOW_LIMITS);
  const reference = new Reference(board, options.runReference ?? runReferenceHere);
  // The CPU's copy is about as large as the checked engine's, whose limit therefore serves for both.
  const createCpuEngine = options.createCpuEngine ?? openCpu({ threads, memoryLimit: Number.MAX_SAFE_INTEGER });
  const { createEngine } = options;
  const trial: Trial = { board, generations, fault, createEngine, createCpuEngine, reference, picker };

  const copying = { ...stageOf(options, 0, 0.05), onBand: (band: Patch) => picker.sample(band) };
  const { comparison, atEnd, failedCall } = await EnginePair.using(board, trial, copying, async (pair) => {
    const windows = cells <= wholeBoardLimit ? [wholeRect(board)] : picker.pick(pair.gpu.seams, []);
    const run = await runSideBySide(trial, pair, windows, stageOf(options, 0.05, 0.9));
    const gpu = await resultOf(pair, 'gpu', generations, { signal });
    const cpu = await resultOf(pair, 'cpu', generations, { signal });
    const report: Comparison = {
      width: board.width,
      height: board.height,
      rule: board.rule.name,
      startGeneration: board.generation,
      generation: pair.generation,
      population: gpu.population,
      hash: gpu.hash,
      renderer: pair.gpu.renderer,
      match: !run.failedCall && gpu.population === cpu.population && gpu.hash === cpu.hash,
      differingCells: run.atEnd.differences.count,
      ...(fault && { injectedFault: fault }),
      checked: { share: 1, referenceShare: totalArea(windows) / cells, windows, margin },
      gpu,
      cpu,
      reference: speed(reference.cellUpdates, reference.seconds),
    };
    return { ...run, comparison: report };
  });
  if (!failedCall) return { comparison, atEnd };

  const { dispute, kept } = await narrowFailedCall(trial, failedCall, stageOf(options, 0.9, 0.99));
  const agreedAt = failedCall.earlierStops.at(-1);
  const referenceSidesWith = await askReference(trial, dispute, agreedAt, stageOf(options, 0.99, 1));
  return {
    comparison: { ...comparison, firstDifference: dispute.cell, referenceSidesWith },
    atEnd,
    atFirstDifference: kept,
  };
}

/** By the engine's own count and hash, so that its counting and hashing are checked too. */
async function resultOf(
  pair: EnginePair,
  side: ComparedEngine,
  generations: number,
  task: TaskOptions,
): Promise<EngineResult> {
  const engine = pair[side];
  return {
    population: await engine.population(task),
    hash: await engine.hash(task),
    ...speed(engine.width * engine.height * generations, pair.seconds[side]),
  };
}

function speed(cellUpdates: number, seconds: number): Speed {
  return { seconds, cellUpdatesPerSecond: seconds > 0 ? Math.round(cellUpdates / seconds) : 0 };
}
