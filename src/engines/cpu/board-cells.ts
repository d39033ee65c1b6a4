/** All that a renderer may know of a CPU engine. Nothing in it changes the board. */
import type { Engine } from '../../core/engine.ts';
import type { Rect } from '../../core/geometry.ts';
import type { Rule } from '../../core/rule.ts';
import type { TaskOptions } from '../../core/task.ts';
import type { SquareQuery } from './squares.ts';

export { ACTIVITY_LEVEL, type CellKind, LOOK_AHEAD } from './squares.ts';

export interface CpuBoard extends Pick<Engine, 'width' | 'height' | 'rule' | 'generation'> {
  readonly cells: BoardCells;
  /** Once it is true, the cells are gone. */
  readonly isDisposed: boolean;
}

export function hasCells(engine: Engine): engine is Engine & CpuBoard {
  return 'cells' in engine;
}

export interface BoardCells {
  /** Goes up whenever the cells may have changed. */
  readonly revision: number;
  /** Whether the generation before can be seen, as it can after a pass of one generation. */
  readonly holdsGenerationBefore: boolean;
  /** Regions, which may wrap and overlap, that cover every cell that has changed since a revision. */
  changedSince(revision: number): readonly Rect[];
  /**
   * How many cells of a kind each square of an area has, row by row. `rule` is the one by which it looks ahead.
   * It does not wait for a step that is under way, and counts that are asked for together see one whole generation.
   */
  count(query: SquareQuery, rule: Rule, task?: TaskOptions): Promise<Uint16Array>;
}
