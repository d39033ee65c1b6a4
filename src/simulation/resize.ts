import type { Board, Patch } from '../core/board.ts';
import { type Engine, type EngineFactory, setupOf } from '../core/engine.ts';
import type { Size } from '../core/geometry.ts';
import { fillNewEngine } from '../core/new-engine.ts';
import type { TaskOptions } from '../core/task.ts';

/** A new engine with the cells that fit, each where it was. */
export function copyResized(
  source: Board,
  size: Size,
  createEngine: EngineFactory,
  task: TaskOptions,
): Promise<Engine> {
  const setup = { ...setupOf(source), width: size.width, height: size.height };
  return fillNewEngine(createEngine, setup, task, async (engine) => {
    for await (const band of bandsWithin(source, size, task)) await engine.write(band, band.cells, 'or');
  });
}

/** How many live cells lie outside a board of this size. */
export async function countDropped(engine: Engine, size: Size, task: TaskOptions): Promise<number> {
  if (size.width >= engine.width && size.height >= engine.height) return 0;
  let kept = 0;
  for await (const { cells } of bandsWithin(engine, size, task)) kept += cells.population();
  return (await engine.population({ signal: task.signal })) - kept;
}

async function* bandsWithin(board: Board, size: Size, task: TaskOptions): AsyncGenerator<Patch> {
  const width = Math.min(size.width, board.width);
  for await (const { y, cells } of board.bands(task)) {
    if (y >= size.height) return;
    yield { x: 0, y, cells: cells.crop({ x: 0, y: 0, width, height: Math.min(size.height - y, cells.height) }) };
  }
}
