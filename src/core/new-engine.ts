/** Makes engines that start with cells in them, and leaves none behind if that fails or is cancelled. */

import { type Board, type Patch, readRegionInBands } from './board.ts';
import { type BoardSetup, type Engine, type EngineFactory, setupOf } from './engine.ts';
import { type Rect, translate, withMargin } from './geometry.ts';
import { bandsInPieces, readWholeTree, writeWholeTree } from './pieces.ts';
import { isSparse } from './sparse.ts';
import { type TaskOptions, unlessAborted } from './task.ts';

export async function fillNewEngine(
  createEngine: EngineFactory,
  setup: BoardSetup,
  { signal }: TaskOptions,
  fill: (engine: Engine) => Promise<void>,
): Promise<Engine> {
  signal?.throwIfAborted();
  const making = createEngine(setupOf(setup));
  // Allocating a huge board takes seconds and cannot be stopped, so a cancelled one is left to finish and then freed.
  return fillOrDispose(await unlessAborted(making, signal, (late) => late.dispose()), fill);
}

/** Gives `made` back once it is filled. If that fails, nobody else will get to dispose of it, so this does. */
export async function fillOrDispose<Made extends { dispose(): void }>(
  made: Made,
  fill: (made: Made) => Promise<void>,
): Promise<Made> {
  try {
    await fill(made);
    return made;
  } catch (error) {
    made.dispose();
    throw error;
  }
}

interface CopyOptions extends TaskOptions {
  /** Sees each band go by, and is waited for. */
  readonly onBand?: (band: Patch) => unknown;
}

/** A new engine with the cells, rule and generation of `board`. */
export function copyBoard(board: Board, createEngine: EngineFactory, options: CopyOptions = {}): Promise<Engine> {
  return fillNewEngine(createEngine, board, options, (copy) => writeBands(copy, board, options));
}

/** Gives an empty engine the cells of `board`. */
export async function writeBands(engine: Engine, board: Board, options: CopyOptions): Promise<void> {
  const { onBand } = options;
  if (onBand) {
    for await (const band of board.bands(options)) await Promise.all([onBand(band), engine.write(band, band.cells)]);
  } else if (isSparse(board) && isSparse(engine)) {
    await writeWholeTree(engine, await readWholeTree(board));
  } else {
    for await (const pieces of bandsInPieces(board, options)) {
      for (const piece of pieces) await engine.write(piece, piece.cells);
    }
  }
}

/**
 * A new engine with just enough of a board for `window` to run as it would there for so many `generations`, and the
 * place of the window on it. The copy is a torus of its own, so the cells outside the window soon go wrong.
 */
export async function copyWindow(
  source: Engine,
  window: Rect,
  generations: number,
  createEngine: EngineFactory,
  task?: TaskOptions,
): Promise<{ copy: Engine; window: Rect }> {
  const area = withMargin(window, generations, source);
  const part: Board = {
    ...setupOf(source),
    ...area,
    bands: (options) => readRegionInBands(source, area, options),
  };
  return { copy: await copyBoard(part, createEngine, task), window: translate(window, -area.x, -area.y) };
}

/** An engine that can take over another's board without reading it out, as the GPU engine can. */
export interface Copier extends Engine {
  /** The memory that its board takes. */
  readonly textureBytes: number;
  /** Takes the cells, rule and generation of an engine of the same size. */
  copyFrom(source: this, task?: TaskOptions): Promise<void>;
}

export function isCopier(engine: Engine): engine is Copier {
  return 'copyFrom' in engine;
}

/** Like `copyBoard`, but quicker where the engines allow it. Two `Copier`s must be of one factory. */
export function copyEngine(source: Engine, createEngine: EngineFactory, task: TaskOptions): Promise<Engine> {
  return fillNewEngine(createEngine, source, task, (copy) =>
    isCopier(source) && isCopier(copy) ? copy.copyFrom(source, task) : writeBands(copy, source, task),
  );
}
