import type { Board, Patch } from './board.ts';
import type { Engine, EngineFactory } from './engine.ts';
import { fillNewEngine } from './new-engine.ts';
import type { TaskOptions } from './task.ts';

export interface CopyOptions extends TaskOptions {
  /** Sees each band on its way, which saves a second reading of a large board. */
  readonly onBand?: (band: Patch) => void;
}

/** A new engine with the cells, rule and generation of `board`. */
export function copyBoard<Made extends Engine>(
  board: Board,
  createEngine: EngineFactory<Made>,
  options: CopyOptions = {},
): Promise<Made> {
  return fillNewEngine(createEngine, board, options, async (copy) => {
    for await (const band of board.bands(options)) {
      options.onBand?.(band);
      await copy.write(band, band.cells);
    }
  });
}

/** An engine that can take over another's board without reading it out, as the GPU engine can. */
export interface Copier extends Engine {
  /** The memory that its board takes. */
  readonly textureBytes: number;
  /** Takes the cells, rule and generation of an engine of the same size. */
  copyFrom(source: this, task?: TaskOptions): Promise<void>;
}

export function isCopier<E extends Engine>(engine: E): engine is E & Copier {
  return 'copyFrom' in engine;
}

/** Like `copyBoard`, but quicker where the engine allows it. `createEngine` must be what made `source`. */
export function copyEngine<E extends Engine>(source: E, createEngine: EngineFactory<E>, task: TaskOptions): Promise<E> {
  if (!isCopier(source)) return copyBoard(source, createEngine, task);
  return fillNewEngine(createEngine, source, task, (engine) => (engine as typeof source).copyFrom(source, task));
}
