/** Runs the engine under test beside the reference, one call of `step` at a time, and compares them after each. */

import { Bitmap } from '../../core/bitmap.ts';
import { areaOf, type Board, type Patch } from '../../core/board.ts';
import type { Engine } from '../../core/engine.ts';
import { type Rect, totalArea, wholeRect, withMargin } from '../../core/geometry.ts';
import { copyBoard } from '../../core/new-engine.ts';
import { stageOf, type TaskOptions } from '../../core/task.ts';
import { MAX_REFERENCE_CELLS } from '../../engines/reference/engine.ts';
import { type CheckedCells, findDifference, type WindowPair } from './checked-cells.ts';
import type { CellAtGeneration, CompareOptions, Coverage } from './comparison.ts';
import type { Reference } from './reference.ts';
import { type WindowLimits, WindowPicker } from './windows.ts';

/**
 * Long enough for the GPU engine to run several generations a pass and to skip quiet sectors, as in an ordinary run.
 * Prime, so that every call ends in a shorter pass, and checks meet an oscillator in each of its phases.
 */
const GENERATIONS_PER_CALL = 61;

/** Roughly how many times faster than the reference the slowest GPU is. It only shapes the progress bar. */
const GPU_LEAD = 100;

/** The engine under test, with the fault that was asked for. */
export class Candidate {
  readonly engine: Engine;
  seconds = 0;

  readonly #fault: CellAtGeneration | undefined;

  constructor(engine: Engine, fault: CellAtGeneration | undefined) {
    this.engine = engine;
    this.#fault = fault;
  }

  /** Steps to `generation` in one call. The fault is injected only if a call ends exactly at its generation. */
  async advanceTo(generation: number, task: TaskOptions): Promise<void> {
    const start = performance.now();
    await this.engine.step(generation - this.engine.generation, task);
    this.seconds += (performance.now() - start) / 1000;
    if (generation === this.#fault?.generation) await this.engine.write(this.#fault, Bitmap.fromRows(['O']), 'xor');
  }

  /** Pairs each patch that the reference expects with the engine's cells in the same place. */
  async readBeside(expected: readonly Patch[]): Promise<CheckedCells> {
    const windows: WindowPair[] = [];
    for (const patch of expected) {
      windows.push({ x: patch.x, y: patch.y, cpu: patch.cells, gpu: await this.engine.read(areaOf(patch)) });
    }
    return { generation: this.engine.generation, windows };
  }
}

interface PreparedRun {
  readonly candidate: Candidate;
  readonly checked: Coverage;
  /** The cells as they came from the board, if all of them are checked. */
  readonly wholeBoard?: Patch;
}

/** Copies the board to a new engine, which the caller must dispose, and decides what to check. */
export async function prepareRun(board: Board, options: CompareOptions, limits: WindowLimits): Promise<PreparedRun> {
  const { createEngine, fault, wholeBoardLimit = MAX_REFERENCE_CELLS } = options;
  if (board.width * board.height <= wholeBoardLimit) {
    const cells = new Bitmap(board.width, board.height);
    const onBand = (band: Patch): void => cells.write(band, band.cells);
    const candidate = new Candidate(await copyBoard(board, createEngine, { ...options, onBand }), fault);
    const checked = { share: 1, windows: [wholeRect(board)], margin: 0 };
    return { candidate, checked, wholeBoard: { x: 0, y: 0, cells } };
  }

  const margin = Math.min(options.generations, limits.widestMargin);
  const picker = new WindowPicker(board, margin, limits);
  const engine = await copyBoard(board, createEngine, { ...options, onBand: (band) => picker.sample(band) });
  const windows = picker.pick(engine.seams, fault ? [fault] : []);
  const checked = { share: totalArea(windows) / totalArea([wholeRect(board)]), windows, margin };
  return { candidate: new Candidate(engine, fault), checked };
}

/** The call of `step` after which the engines first differed. */
export interface FailedCall {
  /** The generation at which each earlier call ended. */
  readonly earlierStops: readonly number[];
  /** The cells on which the engines still agreed before it. */
  readonly before: readonly Patch[];
  readonly after: CheckedCells;
}

/** Runs both engines to the last generation, even if they differ on the way. */
export async function runSideBySide(
  { candidate, checked, wholeBoard }: PreparedRun,
  reference: Reference,
  options: CompareOptions,
): Promise<{ last: CheckedCells; failedCall?: FailedCall }> {
  const { engine } = candidate;
  const first = engine.generation;
  const end = first + options.generations;
  // A margin of N cells is used up after N generations. A whole board needs none.
  const marginLifetime = checked.margin || Number.POSITIVE_INFINITY;
  const boardCells = engine.width * engine.height;
  const gpuShare = boardCells / (boardCells + GPU_LEAD * totalArea(checked.windows));

  let expected = wholeBoard ? [wholeBoard] : await readWithMargins(engine, checked.windows, checked.margin);
  await candidate.advanceTo(first, { signal: options.signal });
  let last = await candidate.readBeside(expected);
  let failedCall: FailedCall | undefined;
  if (findDifference(last, engine)) failedCall = { earlierStops: [], before: expected, after: last };

  const stops = [first];
  while (last.generation < end) {
    const from = last.generation;
    const marginAge = (from - first) % marginLifetime;
    if (marginAge === 0 && from > first) {
      expected = await readWithMargins(engine, checked.windows, Math.min(marginLifetime, end - from), expected);
    }
    const faultAhead = options.fault && options.fault.generation > from ? options.fault.generation : end;
    const to = Math.min(from + GENERATIONS_PER_CALL, from + marginLifetime - marginAge, faultAhead, end);
    const call = stageOf(options, (from - first) / options.generations, (to - first) / options.generations);

    const before = expected;
    await candidate.advanceTo(to, stageOf(call, 0, gpuShare));
    expected = await reference.advance(before, to - from, stageOf(call, gpuShare, 1));
    last = await candidate.readBeside(expected);
    if (!failedCall && findDifference(last, engine)) failedCall = { earlierStops: [...stops], before, after: last };
    stops.push(to);
    call.onProgress?.(1);
  }
  return { last, failedCall };
}

/**
 * Reads the windows from `engine` with their margins. Where the reference has `interiors` of its own, they replace the
 * engine's, which would otherwise erase any difference found so far.
 */
async function readWithMargins(
  engine: Engine,
  windows: readonly Rect[],
  margin: number,
  interiors: readonly Patch[] = [],
): Promise<readonly Patch[]> {
  const patches: Patch[] = [];
  for (const [index, window] of windows.entries()) {
    const area = withMargin(window, margin, engine);
    const cells = await engine.read(area);
    const interior = interiors[index];
    if (interior) cells.write({ x: interior.x - area.x, y: interior.y - area.y }, interior.cells);
    patches.push({ x: area.x, y: area.y, cells });
  }
  return patches;
}
