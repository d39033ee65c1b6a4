import { type BoardSetup, type Engine, type EngineFactory, setupOf } from '../../core/engine.ts';
import { wholeRect } from '../../core/geometry.ts';
import { fillNewEngine } from '../../core/new-engine.ts';
import type { Soup } from '../../core/soup.ts';
import { stageOf, type TaskOptions } from '../../core/task.ts';
import { type PackedPatch, PatchCollector } from '../packed.ts';
import { applyEdit } from './edit.ts';

/** A whole board as plain data: its soup, if it has one, with the patches on top. */
export interface Checkpoint extends Required<BoardSetup> {
  readonly soup: Soup | null;
  readonly patches: readonly PackedPatch[];
}

/** Each read waits for the GPU, so a board up to this size is read in one piece and not in bands. */
const MOST_CELLS_IN_ONE_READ = 2 ** 25;

/** Null if the cells take more than `mostBytes`. */
export async function readCheckpoint(
  engine: Engine,
  mostBytes: number,
  signal?: AbortSignal,
): Promise<Checkpoint | null> {
  const collector = new PatchCollector(mostBytes);
  if (engine.width * engine.height <= MOST_CELLS_IN_ONE_READ) {
    collector.add({ x: 0, y: 0, cells: await engine.read(wholeRect(engine)) });
  } else {
    for await (const band of engine.bands({ signal })) {
      collector.add(band);
      // A huge soup shows in its first bands that it will not fit.
      const projectedBytes = (collector.bytes * engine.height) / (band.y + band.cells.height);
      if (collector.bytes > mostBytes / 4 && projectedBytes > mostBytes) return null;
    }
  }
  return collector.patches && { ...setupOf(engine), soup: null, patches: collector.patches };
}

export function engineFrom(checkpoint: Checkpoint, createEngine: EngineFactory, task: TaskOptions): Promise<Engine> {
  const { soup, patches } = checkpoint;
  return fillNewEngine(createEngine, checkpoint, task, async (engine) => {
    if (soup) await engine.randomize(soup, task);
    await applyEdit(engine, { kind: 'stamp', patches, mode: 'or' }, soup ? stageOf(task, 1, 1) : task);
  });
}
