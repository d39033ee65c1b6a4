import type { EngineFactory } from '../../core/engine.ts';
import type { Point, Rect, Size } from '../../core/geometry.ts';
import type { TaskOptions } from '../../core/task.ts';

/** `generation` is the board's own number for it, not a count from the start of the comparison. */
export interface CellAtGeneration extends Point {
  readonly generation: number;
}

export interface CompareOptions extends TaskOptions {
  /** How many generations to run. */
  readonly generations: number;
  /** Makes the engine to be checked. */
  readonly createEngine: EngineFactory;
  /** Flips this cell on the checked engine, so that the check can be seen to fail. */
  readonly fault?: CellAtGeneration;
  /** A board of more cells is checked in windows. The default and the most is 2²⁸, all that the reference holds. */
  readonly wholeBoardLimit?: number;
}

/** What one engine made of the checked cells: the whole board, or the windows. */
export interface EngineResult {
  readonly population: number;
  readonly hash: string;
  /** The time spent stepping, without copying or reading. */
  readonly seconds: number;
  readonly cellUpdatesPerSecond: number;
}

/** The cells that were compared at the last generation. */
export interface Coverage {
  /** Their share of the board, from 0 to 1. */
  readonly share: number;
  /** They do not overlap, and may wrap round the edges. One window is the whole board when `share` is 1. */
  readonly windows: readonly Rect[];
  /** How many cells the reference ran around each window. After that many generations it reread them from the GPU. */
  readonly margin: number;
}

/** The outcome of a comparison, as plain JSON. */
export interface Comparison extends Size {
  readonly rule: string;
  readonly startGeneration: number;
  readonly generation: number;
  /** Of the whole board, by the checked engine. */
  readonly population: number;
  /** Of the whole board, by the checked engine. */
  readonly hash: string;
  readonly renderer: string | null;
  readonly match: boolean;
  /** Absent if no cell differed. `match` can still be false then, for a wrong population or hash. */
  readonly firstDifference?: CellAtGeneration;
  /** How many checked cells differ at the last generation. A difference can die out before it. */
  readonly differingCells: number;
  readonly injectedFault?: CellAtGeneration;
  readonly checked: Coverage;
  readonly gpu: EngineResult;
  readonly cpu: EngineResult;
}
