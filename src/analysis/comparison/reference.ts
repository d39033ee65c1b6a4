import type { Bitmap } from '../../core/bitmap.ts';
import { areaOf, type Board, type Patch } from '../../core/board.ts';
import type { Engine } from '../../core/engine.ts';
import { type Rect, translate, wholeRect, withMargin } from '../../core/geometry.ts';
import type { Rule } from '../../core/rule.ts';
import { stageOf, type TaskOptions } from '../../core/task.ts';
import { createReferenceEngine } from '../../engines/reference/engine.ts';

export interface ReferenceRun {
  readonly cells: Bitmap;
  readonly seconds: number;
}

/** Advances `cells` as a torus of their own. It keeps no state, so that it is easily moved to a worker. */
export type RunReference = (cells: Bitmap, rule: Rule, generations: number, task: TaskOptions) => Promise<ReferenceRun>;

export const runReferenceHere: RunReference = async (cells, rule, generations, task) => {
  const engine = await createReferenceEngine({ width: cells.width, height: cells.height, rule });
  try {
    await engine.write({ x: 0, y: 0 }, cells);
    const start = performance.now();
    await engine.step(generations, task);
    const seconds = (performance.now() - start) / 1000;
    return { cells: await engine.read(wholeRect(cells)), seconds };
  } finally {
    engine.dispose();
  }
};

/** The trusted part of a comparison. It works out what patches of a board must become, and times that work. */
export class Reference {
  seconds = 0;
  cellUpdates = 0;

  readonly #board: Board;
  readonly #run: RunReference;

  constructor(board: Board, run: RunReference) {
    this.#board = board;
    this.#run = run;
  }

  /** The patches come back smaller: the cells beyond a patch are unknown, so each generation spoils its outermost. */
  async advance(patches: readonly Patch[], generations: number, task: TaskOptions): Promise<readonly Patch[]> {
    if (generations === 0) return patches;
    const advanced: Patch[] = [];
    for (const [index, patch] of patches.entries()) {
      const stage = stageOf(task, index / patches.length, (index + 1) / patches.length);
      const { cells, seconds } = await this.#run(patch.cells, this.#board.rule, generations, stage);
      this.seconds += seconds;
      this.cellUpdates += cells.width * cells.height * generations;
      const known = withMargin(areaOf(patch), -generations, this.#board);
      advanced.push({ x: known.x, y: known.y, cells: cells.crop(translate(known, -patch.x, -patch.y)) });
    }
    return advanced;
  }
}

/** What the reference needs of a board to advance `windows` by so many generations. */
export async function readWithMargins(engine: Engine, windows: readonly Rect[], generations: number): Promise<Patch[]> {
  const patches: Patch[] = [];
  for (const window of windows) {
    const area = withMargin(window, generations, engine);
    patches.push({ x: area.x, y: area.y, cells: await engine.read(area) });
  }
  return patches;
}
