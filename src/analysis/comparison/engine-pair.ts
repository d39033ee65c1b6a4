import { Bitmap } from '../../core/bitmap.ts';
import type { Board, Patch } from '../../core/board.ts';
import { type Engine, type EngineFactory, setupOf } from '../../core/engine.ts';
import type { Point, Rect } from '../../core/geometry.ts';
import { copyBoard } from '../../core/new-engine.ts';
import { stageOf, type TaskOptions } from '../../core/task.ts';
import type { CellAtGeneration, ComparedEngine } from './comparison.ts';

/** How to make the two engines, and what to do to the checked one. */
export interface PairRecipe {
  readonly createEngine: EngineFactory;
  readonly createCpuEngine: EngineFactory;
  readonly fault?: CellAtGeneration;
}

/** One window of the board, as each engine has it. */
export type WindowPair = Point & Readonly<Record<ComparedEngine, Bitmap>>;

/** Two copies of a board that advance together: one on the engine under test, and one on the CPU engine. */
export class EnginePair {
  readonly gpu: Engine;
  readonly cpu: Engine;
  /** The time that each has spent stepping. They take turns, so that neither slows the other. */
  readonly seconds: Record<ComparedEngine, number> = { gpu: 0, cpu: 0 };

  readonly #fault: CellAtGeneration | undefined;

  private constructor(gpu: Engine, cpu: Engine, fault: CellAtGeneration | undefined) {
    this.gpu = gpu;
    this.cpu = cpu;
    this.#fault = fault;
  }

  /** Copies the board to a new pair, which lasts as long as `work`. `onBand` sees each band go by. */
  static async using<Result>(
    board: Board,
    { createEngine, createCpuEngine, fault }: PairRecipe,
    task: TaskOptions & { readonly onBand?: (band: Patch) => void },
    work: (pair: EnginePair) => Promise<Result>,
  ): Promise<Result> {
    const cpu = await createCpuEngine(setupOf(board));
    let gpu: Engine | undefined;
    try {
      const onBand = (band: Patch): Promise<void> => {
        task.onBand?.(band);
        return cpu.write(band, band.cells);
      };
      gpu = await copyBoard(board, createEngine, { ...task, onBand });
      return await work(new EnginePair(gpu, cpu, fault));
    } finally {
      gpu?.dispose();
      cpu.dispose();
    }
  }

  get generation(): number {
    return this.cpu.generation;
  }

  /** Steps each engine in one call. The fault is injected only if a call ends exactly at its generation. */
  async advanceTo(generation: number, task: TaskOptions): Promise<void> {
    const generations = generation - this.generation;
    await this.#step('gpu', generations, stageOf(task, 0, 0.5));
    await this.#step('cpu', generations, stageOf(task, 0.5, 1));
    if (generation === this.#fault?.generation) await this.gpu.write(this.#fault, Bitmap.fromRows(['O']), 'xor');
  }

  async read(window: Rect): Promise<WindowPair> {
    return { x: window.x, y: window.y, gpu: await this.gpu.read(window), cpu: await this.cpu.read(window) };
  }

  async #step(side: ComparedEngine, generations: number, task: TaskOptions): Promise<void> {
    const start = performance.now();
    await this[side].step(generations, task);
    this.seconds[side] += (performance.now() - start) / 1000;
  }
}
