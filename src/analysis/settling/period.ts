import { firstDifferingCell } from '../../core/bitmap.ts';
import type { Board, Patch } from '../../core/board.ts';
import type { Engine, EngineFactory } from '../../core/engine.ts';
import { copyEngine } from '../../core/new-engine.ts';
import { readWholeTree } from '../../core/pieces.ts';
import { isSparse } from '../../core/sparse.ts';
import { stageOf, type TaskOptions } from '../../core/task.ts';
import { SeenHashes } from './seen-hashes.ts';

/** Takes a scratch engine some generations on, by whatever means are quickest. */
export type Advance = (engine: Engine, generations: number, task: TaskOptions) => Promise<void>;

export const bySteps: Advance = (engine, generations, task) => engine.step(generations, task);

/**
 * The least period of a board that is thought to repeat after `multiple` generations, or null if it does not.
 * A copy is advanced to each divisor in turn. A hash can rule a divisor out; only equal cells can prove it.
 */
export async function leastPeriod(
  board: Engine,
  multiple: number,
  createEngine: EngineFactory,
  task: TaskOptions = {},
  advance = bySteps,
): Promise<number | null> {
  const { signal } = task;
  const copy = await copyEngine(board, createEngine, stageOf(task, 0, 0.25));
  try {
    // From here on, the copy's generation says how far it is ahead of the board.
    await copy.setGeneration(0);
    const hash = await board.hash({ signal });
    const progressAt = (generation: number): number => 0.25 + generation / multiple / 2;
    for (const period of divisorsOf(multiple)) {
      await advance(copy, period - copy.generation, stageOf(task, progressAt(copy.generation), progressAt(period)));
      if ((await copy.hash({ signal })) !== hash) continue;
      if (await haveSameCells(board, copy, stageOf(task, 0.75, 1))) return period;
    }
    return null;
  } finally {
    copy.dispose();
  }
}

/**
 * Runs a copy ahead for a multiple of the board's period; null if no hash recurs. It hashes √N single generations and
 * then every √Nth, so some two of them are P apart for every period P up to N (baby steps and giant steps).
 */
export async function guessMultipleOfPeriod(
  board: Engine,
  longestPeriod: number,
  createEngine: EngineFactory,
  { signal }: TaskOptions = {},
): Promise<number | null> {
  const giantStep = Math.ceil(Math.sqrt(longestPeriod));
  const seen = new SeenHashes();
  const copy = await copyEngine(board, createEngine, { signal });
  try {
    await copy.setGeneration(0);
    for (;;) {
      const recurrence = seen.add(copy.generation, await copy.hash({ signal }));
      if (recurrence) return recurrence.again - recurrence.first;
      if (copy.generation >= longestPeriod) return null;
      await copy.step(copy.generation < giantStep ? 1 : giantStep, { signal });
    }
  } finally {
    copy.dispose();
  }
}

function divisorsOf(number: number): number[] {
  const divisors = new Set<number>();
  for (let small = 1; small * small <= number; small++) {
    if (number % small === 0) divisors.add(small).add(number / small);
  }
  return [...divisors].sort((a, b) => a - b);
}

async function haveSameCells(a: Board, b: Board, task: TaskOptions): Promise<boolean> {
  if (isSparse(a) && isSparse(b)) {
    // A tree is written out in one order, so equal cells give equal words.
    const [tree, other] = await Promise.all([readWholeTree(a), readWholeTree(b)]);
    return tree.length === other.length && tree.every((word, index) => word === other[index]);
  }
  const others: AsyncIterator<Patch, undefined> = b.bands({ signal: task.signal })[Symbol.asyncIterator]();
  try {
    for await (const { y, cells } of a.bands(task)) {
      const other = (await others.next()).value;
      if (other?.y !== y || firstDifferingCell(cells, other.cells)) return false;
    }
    return (await others.next()).done === true;
  } finally {
    await others.return?.();
  }
}
