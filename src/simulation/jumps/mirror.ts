import { type Engine, setupOf } from '../../core/engine.ts';
import { DeviceError } from '../../core/errors.ts';
import { isSameSize } from '../../core/geometry.ts';
import { isSameRule } from '../../core/rule.ts';
import type { SparseEngine, SparseEngineFactory } from '../../core/sparse.ts';
import type { TaskOptions } from '../../core/task.ts';
import { type PackedPatch, PatchCollector } from '../packed.ts';

/** A mirror that is further behind than this is loaded anew, since the board may have been stepped for good reason. */
const MOST_TO_CATCH_UP = 4096;
const MOST_BYTES_OF_CHANGES = 2 ** 28;

/**
 * A copy of a board in a HashLife engine. It is kept from jump to jump, and through edits, for what that engine
 * has learnt. A `course` is any object that, together with a generation, names one exact board, as an era does.
 */
export class Mirror {
  readonly #createEngine: SparseEngineFactory;
  #engine: SparseEngine | null = null;
  #course: object | null = null;

  constructor(createEngine: SparseEngineFactory) {
    this.#createEngine = createEngine;
  }

  /** Whether `follow` can do without reading the board. */
  isNear({ generation }: Engine, course: object): boolean {
    const behind = generation - (this.#engine?.generation ?? 0);
    return this.#course === course && behind >= 0 && behind <= MOST_TO_CATCH_UP;
  }

  /** Gives the HashLife engine with the same board, marked. */
  async follow(board: Engine, course: object, task: TaskOptions): Promise<SparseEngine> {
    const engine = this.#engine && this.isNear(board, course) ? this.#engine : await this.#load(board, task);
    this.#course = course;
    await engine.step(board.generation - engine.generation, task);
    await engine.mark();
    return engine;
  }

  /** All the cells that differ from the marked board. They are fetched before any is used, since fetching can fail. */
  async changes(): Promise<PackedPatch[]> {
    const collector = new PatchCollector(MOST_BYTES_OF_CHANGES);
    for await (const pieces of this.#engine?.changesSinceMark() ?? []) {
      for (const piece of pieces) collector.add(piece);
      if (!collector.patches) break;
    }
    if (!collector.patches) throw new DeviceError('The jump changed too many cells to bring them back.');
    return collector.patches;
  }

  /** Frees the engine and its memory. The mirror can be used again. */
  release(): void {
    this.#engine?.dispose();
    this.#engine = null;
    this.#course = null;
  }

  async #load(board: Engine, task: TaskOptions): Promise<SparseEngine> {
    if (this.#engine && !(isSameSize(this.#engine, board) && isSameRule(this.#engine.rule, board.rule))) this.release();
    this.#course = null;
    this.#engine ??= await this.#createEngine(setupOf(board));
    const engine = this.#engine;
    await Promise.all([engine.clear(), engine.mark(), engine.setGeneration(board.generation)]);
    // Each band is read while the one before is being written.
    let writing: Promise<void> | undefined;
    try {
      for await (const band of board.bands(task)) {
        await writing;
        writing = engine.write(band, band.cells, 'or');
        writing.catch(() => undefined);
      }
    } finally {
      await writing;
    }
    return engine;
  }
}
