import { Bitmap } from '../../core/bitmap.ts';
import type { Board, Patch } from '../../core/board.ts';
import { copyBoard } from '../../core/copy.ts';
import type { Engine } from '../../core/engine.ts';
import { type Rect, wholeRect, withMargin } from '../../core/geometry.ts';
import { stageOf } from '../../core/task.ts';
import { MAX_CPU_CELLS } from '../../engines/reference/engine.ts';
import { Candidate } from './candidate.ts';
import type { CompareOptions, Coverage } from './comparison.ts';
import type { FailedCall } from './first-difference.ts';
import { findDifference, type Moment } from './moment.ts';
import type { Reference } from './reference.ts';
import { type WindowLimits, WindowPicker } from './windows.ts';

/**
 * Long enough for passes of several generations and for quiet regions to fall asleep, as in an ordinary run.
 * Prime, so that every call ends in a shorter pass, and checks meet an oscillator in each of its phases.
 */
const GENERATIONS_PER_CALL = 61;

/** Roughly how many times faster than the reference the slowest GPU is. It only shapes the progress bar. */
const GPU_LEAD = 100;

export interface Start {
  readonly candidate: Candidate;
  readonly checked: Coverage;
  /** The cells as they came from the board, if all of them are checked. */
  readonly wholeBoard?: Patch;
}

/** Copies the board to a new engine, which the caller must dispose, and decides what to check. */
export async function setUp(board: Board, options: CompareOptions, limits: WindowLimits): Promise<Start> {
  const { createEngine, fault, wholeBoardLimit = MAX_CPU_CELLS } = options;
  if (board.width * board.height <= wholeBoardLimit) {
    const cells = new Bitmap(board.width, board.height);
    const onBand = (band: Patch): void => cells.write(band, band.cells);
    const candidate = new Candidate(await copyBoard(board, createEngine, { ...options, onBand }), fault);
    const checked = { share: 1, windows: [wholeRect(board)], margin: 0 };
    return { candidate, checked, wholeBoard: { x: 0, y: 0, cells } };
  }

  const margin = Math.min(options.generations, limits.widestMargin);
  const picker = new WindowPicker(board, margin, limits);
  const engine = await copyBoard(board, createEngine, { ...options, onBand: (band) => picker.survey(band) });
  const windows = picker.pick(engine.seams, fault ? [fault] : []);
  const checked = { share: countCells(windows) / countCells([wholeRect(board)]), windows, margin };
  return { candidate: new Candidate(engine, fault), checked };
}

export interface Outcome {
  readonly last: Moment;
  readonly failedCall?: FailedCall;
}

/** Runs both engines to the last generation, comparing their cells at the start and after every call. */
export async function runSideBySide(start: Start, reference: Reference, options: CompareOptions): Promise<Outcome> {
  const { candidate, checked } = start;
  const { engine } = candidate;
  const first = engine.generation;
  const end = first + options.generations;
  const marginsLast = checked.margin || Number.POSITIVE_INFINITY;
  const boardCells = engine.width * engine.height;
  const gpuShare = boardCells / (boardCells + GPU_LEAD * countCells(checked.windows));

  let expected = start.wholeBoard ? [start.wholeBoard] : await takeMargins(engine, checked.windows, checked.margin);
  await candidate.advanceTo(first, { signal: options.signal });
  let last = await candidate.readBeside(expected);
  let failedCall: FailedCall | undefined;
  if (findDifference(last, engine)) failedCall = { earlierStops: [], before: expected, after: last };

  const stops = [first];
  while (last.generation < end) {
    const from = last.generation;
    const marginsAge = (from - first) % marginsLast;
    if (marginsAge === 0 && from > first) {
      expected = await takeMargins(engine, checked.windows, Math.min(marginsLast, end - from), expected);
    }
    const faultAhead = options.fault && options.fault.generation > from ? options.fault.generation : end;
    const to = Math.min(from + GENERATIONS_PER_CALL, from + marginsLast - marginsAge, faultAhead, end);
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

/** Reads the windows with margins. The reference keeps its own `interiors`, so that a difference there stays seen. */
async function takeMargins(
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

function countCells(rects: readonly Rect[]): number {
  return rects.reduce((cells, { width, height }) => cells + width * height, 0);
}
