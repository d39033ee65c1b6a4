import { firstDifferingCell } from '../../core/bitmap.ts';
import { areaOf, type Patch } from '../../core/board.ts';
import type { Engine } from '../../core/engine.ts';
import { type Point, wrap } from '../../core/geometry.ts';
import type { TaskOptions } from '../../core/task.ts';
import type { CellAtGeneration, ComparedEngine } from './comparison.ts';
import { type Differences, findDifferences } from './differences.ts';
import type { EnginePair } from './engine-pair.ts';

/** A cell on which the two engines and the reference do not all agree. */
export interface Dispute {
  readonly cell: CellAtGeneration;
  readonly isAliveOn: Readonly<Record<ComparedEngine, boolean>>;
}

/** What a check of one generation found. */
export interface Check {
  readonly differences: Differences;
  /** The first cell on which the engines differ; failing that, the first on which the reference differs from both. */
  readonly dispute?: Dispute;
}

/** Compares every cell of the pair, and then those that the reference has `expected`. */
export async function check(pair: EnginePair, expected: readonly Patch[], task: TaskOptions): Promise<Check> {
  const differences = await findDifferences(pair.gpu, pair.cpu, task);
  const place = differences.squares[0]?.firstCell ?? (await firstUnexpectedCell(pair.cpu, expected));
  if (!place) return { differences };
  const { gpu, cpu } = await pair.read({ ...place, width: 1, height: 1 });
  const cell = { generation: pair.generation, ...place };
  return { differences, dispute: { cell, isAliveOn: { gpu: gpu.get(0, 0), cpu: cpu.get(0, 0) } } };
}

export async function firstUnexpectedCell(engine: Engine, expected: readonly Patch[]): Promise<Point | undefined> {
  for (const patch of expected) {
    const cell = firstDifferingCell(patch.cells, await engine.read(areaOf(patch)));
    if (cell) return { x: wrap(patch.x + cell.x, engine.width), y: wrap(patch.y + cell.y, engine.height) };
  }
  return undefined;
}
