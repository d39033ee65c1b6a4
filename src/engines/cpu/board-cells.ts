/** All that a renderer may know of a CPU engine. Nothing in it changes the board. */
import type { Bitmap } from '../../core/bitmap.ts';
import type { Engine } from '../../core/engine.ts';
import type { Rect } from '../../core/geometry.ts';
import type { When } from './strip.ts';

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
  /** Like `read`, but it does not wait for a step that is under way. It sees one whole generation all the same. */
  peek(region: Rect, when: When): Promise<Bitmap>;
}
