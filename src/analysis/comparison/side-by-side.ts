/** Runs a pair of engines and the reference one call of `step` at a time, and checks them after each. */
import type { Board, Patch } from '../../core/board.ts';
import type { Rect } from '../../core/geometry.ts';
import { stageOf, type TaskOptions } from '../../core/task.ts';
import { check, type Dispute } from './check.ts';
import type { EnginePair, PairRecipe } from './engine-pair.ts';
import { type KeptCells, keepCells } from './kept-cells.ts';
import { type Reference, readWithMargins } from './reference.ts';
import type { WindowPicker } from './windows.ts';

/**
 * Long enough for both engines to run several generations a pass and to skip quiet places, as in an ordinary run.
 * Prime, so that every call ends in a shorter pass, and checks meet an oscillator in each of its phases.
 */
export const GENERATIONS_PER_CALL = 61;

/** What all the stages of one comparison share. */
export interface Trial extends PairRecipe {
  readonly board: Board;
  readonly generations: number;
  readonly reference: Reference;
  readonly picker: WindowPicker;
}

/** A check that failed. */
export interface Failure {
  readonly dispute: Dispute;
  readonly kept: KeptCells;
}

/** The call of `step` after which a check first failed. */
export interface FailedCall extends Failure {
  /** The generation at which each earlier call ended. There are none if the copies differed from the start. */
  readonly earlierStops: readonly number[];
  /** The reference's windows before the call, with their margins. */
  readonly before: readonly Patch[];
}

/** Runs both engines to the last generation, even if they differ on the way. The reference goes only that far. */
export async function runSideBySide(
  { generations, fault, reference, picker }: Trial,
  pair: EnginePair,
  windows: readonly Rect[],
  task: TaskOptions,
): Promise<{ atEnd: KeptCells; failedCall?: FailedCall }> {
  const first = pair.generation;
  const end = first + generations;
  // The check of the start takes about half as long as a call with its check.
  const headStart = Math.min(generations, GENERATIONS_PER_CALL) / 2 || 1;
  const progressAt = (generation: number): number => (headStart + generation - first) / (headStart + generations);
  const stops: number[] = [];
  let failedCall: FailedCall | undefined;

  for (let to = first; ; ) {
    const from = pair.generation;
    const call = stageOf(task, stops.length === 0 ? 0 : progressAt(from), progressAt(to));
    // Every cell has agreed so far, so the reference may take its windows afresh from either engine.
    const before = failedCall || to === from ? [] : await readWithMargins(pair.cpu, windows, to - from);
    await pair.advanceTo(to, stageOf(call, 0, 0.3));
    const expected = await reference.advance(before, to - from, stageOf(call, 0.3, 0.7));
    const { differences, dispute } = await check(pair, expected, stageOf(call, 0.7, 1));
    if (dispute && !failedCall) {
      failedCall = { dispute, kept: await keepCells(pair, differences, picker), earlierStops: [...stops], before };
    }
    stops.push(to);
    call.onProgress?.(1);
    if (to === end) return { atEnd: await keepCells(pair, differences, picker), failedCall };
    to = Math.min(to + GENERATIONS_PER_CALL, fault && fault.generation > to ? fault.generation : end, end);
  }
}
