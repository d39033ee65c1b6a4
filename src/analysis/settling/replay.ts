/** The earlier boards of a run that has no history. Some are kept in memory, and the rest are computed from those. */

import type { Board, Patch } from '../../core/board.ts';
import { type BoardSetup, type Engine, type EngineFactory, setupOf } from '../../core/engine.ts';
import { clamp } from '../../core/geometry.ts';
import { copyBoard, fillNewEngine, writeBands } from '../../core/new-engine.ts';
import { bandsInPieces, readWholeTree, writeWholeTree } from '../../core/pieces.ts';
import { isSparse } from '../../core/sparse.ts';
import type { TaskOptions } from '../../core/task.ts';

const CHECKPOINTS = { most: 16, mostCells: 2 ** 33 };
/** A run is stored whenever it has grown by so much, so its checkpoints cost ever less of its time. */
const GAP = { shareOfRun: 1 / 8, least: 256 };
/** Fewer generations than this are computed again sooner than a board is stored. */
const WORTH_STORING = 32;

interface Checkpoint extends Required<BoardSetup> {
  /** Gives an empty engine its cells. */
  writeTo(engine: Engine, task: TaskOptions): Promise<void>;
}

export class Replay {
  readonly #first: Checkpoint;
  /** In the order of their last use. */
  readonly #checkpoints: Checkpoint[] = [];
  readonly #capacity: number;
  readonly #createEngine: EngineFactory;
  #storedAt: number;
  #engine: Engine | undefined;

  /** The run starts with `board` as it is now. */
  static async from(board: Board, createEngine: EngineFactory, task: TaskOptions): Promise<Replay> {
    // How a sparse board is stored depends on the engine, so that is made at once.
    const engine = isSparse(board) ? await copyBoard(board, createEngine, task) : undefined;
    try {
      return new Replay(await store(board, engine, task), createEngine, engine);
    } catch (error) {
      engine?.dispose();
      throw error;
    }
  }

  private constructor(first: Checkpoint, createEngine: EngineFactory, engine?: Engine) {
    this.#first = first;
    this.#storedAt = first.generation;
    this.#capacity = clamp(Math.floor(CHECKPOINTS.mostCells / (first.width * first.height)), 1, CHECKPOINTS.most);
    this.#createEngine = createEngine;
    this.#engine = engine;
  }

  /** Call it now and then as the run goes on. */
  async follow(board: Board, task: TaskOptions): Promise<void> {
    const gap = Math.max(GAP.least, (this.#storedAt - this.#first.generation) * GAP.shareOfRun);
    if (board.generation < this.#storedAt + gap) return;
    this.#storedAt = board.generation;
    await this.#keep(board, task);
  }

  /** Always the same engine, so its board lasts only until the next call. */
  async boardAt(generation: number, task: TaskOptions): Promise<Engine> {
    const checkpoint = this.#useCheckpointFor(generation);
    this.#engine ??= await fillNewEngine(this.#createEngine, checkpoint, task, (made) =>
      checkpoint.writeTo(made, task),
    );
    const engine = this.#engine;
    const isOnTheWay = engine.generation >= checkpoint.generation && engine.generation <= generation;
    if (!isOnTheWay) {
      await engine.clear(task);
      await checkpoint.writeTo(engine, task);
      await engine.setGeneration(checkpoint.generation);
    }
    if (engine.generation < generation) await engine.step(generation - engine.generation, task);
    if (generation >= checkpoint.generation + WORTH_STORING) await this.#keep(engine, task);
    return engine;
  }

  dispose(): void {
    this.#engine?.dispose();
  }

  #useCheckpointFor(generation: number): Checkpoint {
    const nearest = this.#checkpoints.reduce(
      (best, each) => (each.generation <= generation && each.generation > best.generation ? each : best),
      this.#first,
    );
    if (nearest !== this.#first)
      this.#checkpoints.push(...this.#checkpoints.splice(this.#checkpoints.indexOf(nearest), 1));
    return nearest;
  }

  async #keep(board: Board, task: TaskOptions): Promise<void> {
    if (this.#checkpoints.length === this.#capacity) this.#checkpoints.shift();
    this.#checkpoints.push(await store(board, this.#engine, task));
  }
}

/** Gives `engine` the cells and generation of a board of its own size and rule. */
export async function overwrite(engine: Engine, board: Board, task: TaskOptions = {}): Promise<void> {
  await engine.clear(task);
  await writeBands(engine, board, task);
  await engine.setGeneration(board.generation);
}

/** As a tree, if both the board and the engine that will take it are sparse. */
async function store(board: Board, taker: Engine | undefined, task: TaskOptions): Promise<Checkpoint> {
  if (taker && isSparse(taker) && isSparse(board)) {
    const tree = await readWholeTree(board);
    return { ...setupOf(board), writeTo: () => writeWholeTree(taker, tree) };
  }
  const pieces: Patch[] = [];
  for await (const band of bandsInPieces(board, task)) pieces.push(...band);
  return {
    ...setupOf(board),
    async writeTo(engine: Engine, { signal }: TaskOptions): Promise<void> {
      for (const piece of pieces) {
        signal?.throwIfAborted();
        await engine.write(piece, piece.cells);
      }
    },
  };
}
