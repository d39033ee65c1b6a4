import type { EngineFactory } from '../../core/engine.ts';
import type { Point, Rect, Size } from '../../core/geometry.ts';
import type { TaskOptions } from '../../core/task.ts';

/** `generation` is the board's own number for it, not a count from the start of the comparison. */
export interface CellAtGeneration extends Point {
  readonly generation: number;
}

export const COMPARED_ENGINES = ['gpu', 'cpu'] as const;
export type ComparedEngine = (typeof COMPARED_ENGINES)[number];

/** The engine that the reference agrees with about a cell. It is neither if the two share a mistake. */
export type ReferenceVerdict = ComparedEngine | 'neither';

export interface CompareOptions extends TaskOptions {
  /** How many generations to run. */
  readonly generations: number;
  /** Makes the engine to be checked. */
  readonly createEngine: EngineFactory;
  /** Flips this cell on the checked engine, so that the check can be seen to fail. */
  readonly fault?: CellAtGeneration;
  /** On a board of more cells, the reference checks only windows. The default is 2²⁰, and the most 2²⁸. */
  readonly wholeBoardLimit?: number;
  /** The most threads that the CPU engine takes. The default is one for each core. */
  readonly threads?: number;
}

export interface Speed {
  /** The time spent stepping, without copying or reading. */
  readonly seconds: number;
  readonly cellUpdatesPerSecond: number;
}

/** What one engine made of the whole board. */
export interface EngineResult extends Speed {
  readonly population: number;
  readonly hash: string;
}

/** The cells that were compared at each check. */
export interface Coverage {
  /** The share of the board that was checked against the fast CPU engine: all of it. */
  readonly share: number;
  /** The share that was checked against the reference too, from 0 to 1. */
  readonly referenceShare: number;
  /** The reference's part. They do not overlap, and may wrap round the edges. A small board is one window. */
  readonly windows: readonly Rect[];
  /** How many cells the reference ran around each window. After that many generations it took its windows afresh. */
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
  /** About the cell of `firstDifference`, and there whenever that is. */
  readonly referenceSidesWith?: ReferenceVerdict;
  /** How many cells differ between the engines at the last generation. A difference can die out before it. */
  readonly differingCells: number;
  readonly injectedFault?: CellAtGeneration;
  readonly checked: Coverage;
  readonly gpu: EngineResult;
  readonly cpu: EngineResult;
  readonly reference: Speed;
}
