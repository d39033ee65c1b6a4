/**
 * The fast CPU engine: one bit a cell (layout.ts), 128 cells an operation (kernel.ts), several generations while the
 * cells are in the cache (workbench.ts), on every core (threads.ts).
 */
import { checkOptions } from '../../core/arguments.ts';
import type { Bitmap, WriteMode } from '../../core/bitmap.ts';
import { type Patch, readInBands } from '../../core/board.ts';
import { checkRule } from '../../core/checks.ts';
import {
  type BoardSetup,
  type Engine,
  type EngineFactory,
  type FillOptions,
  type StepOptions,
  stepAndCount,
  type Turnover,
} from '../../core/engine.ts';
import {
  checkGeneration,
  checkSetup,
  checkStep,
  checkStepOptions,
  regionToFill,
  regionToRead,
  regionToWrite,
} from '../../core/engine-arguments.ts';
import { DeviceError } from '../../core/errors.ts';
import type { Point, Rect, Size } from '../../core/geometry.ts';
import { CONWAY, type Rule } from '../../core/rule.ts';
import { checkSoup, type Soup } from '../../core/soup.ts';
import { Breather, stageOf, type TaskOptions, TaskQueue } from '../../core/task.ts';
import { findChangingAreas } from './active-areas.ts';
import type { CpuBoard } from './board-cells.ts';
import { runsKernels } from './kernel.ts';
import { CPU_TUNING, type CpuLayout, type CpuTuning, checkFits, layOut, memoryFor } from './layout.ts';
import type { CpuOptions } from './options.ts';
import { countCores } from './platform.ts';
import { Strips } from './strips.ts';
import { holdStrips } from './threads.ts';

export const NO_KERNELS = 'The CPU engine needs WebAssembly with SIMD, which is missing or turned off here.';

/** As much outside memory as makes V8 collect at once. */
const MOST_BALLAST = 2 ** 26;

/** Other threads would otherwise hold the cells of a forgotten engine for ever. */
const forgotten = new FinalizationRegistry<Strips>((strips) => strips.dispose());

/** Throws a DeviceError that says why, if this engine cannot hold or run such a board here. */
export function checkCpuTakes(size: Size, memoryLimit?: number): void {
  checkFits(size, memoryLimit);
  if (!runsKernels()) throw new DeviceError(NO_KERNELS);
}

export function cpuEngines(options: CpuOptions = {}, tuning: Partial<CpuTuning> = {}): EngineFactory<CpuEngine> {
  return async (setup) => {
    checkSetup(setup, (size) => checkCpuTakes(size, options.memoryLimit));
    const layout = layOut(setup, options.threads ?? countCores(), { ...CPU_TUNING, ...tuning });
    const engine = new CpuEngine(setup, layout, new Strips(setup, await holdStrips(layout)));
    forgotten.register(engine, engine.cells, engine);
    return engine;
  };
}

export class CpuEngine implements Engine, CpuBoard {
  readonly kind = 'cpu';
  readonly renderer = null;
  readonly width: number;
  readonly height: number;
  readonly cells: Strips;
  rule: Rule;
  generation: number;

  /**
   * The collector cannot see the cells in other threads, and would let forgotten boards pile up there. This stands in
   * for them. It is never touched, so it takes no real memory.
   */
  readonly ballast: ArrayBuffer;

  readonly #longestPass: number;
  readonly #leastGapMs: number;
  readonly #queue = new TaskQueue();

  constructor(setup: BoardSetup, layout: CpuLayout, cells: Strips) {
    this.width = setup.width;
    this.height = setup.height;
    this.rule = setup.rule ?? CONWAY;
    this.generation = setup.generation ?? 0;
    this.cells = cells;
    this.ballast = new ArrayBuffer(layout.strips.length > 1 ? Math.min(memoryFor(setup), MOST_BALLAST) : 0);
    this.#longestPass = layout.longestPass;
    this.#leastGapMs = layout.leastGapMs;
  }

  get seams(): Point[] {
    return this.cells.areas.map(({ x, y }) => ({ x, y }));
  }

  get isDisposed(): boolean {
    return this.cells.isDisposed;
  }

  setRule(rule: Rule): Promise<void> {
    return this.#inTurn(() => {
      checkRule(rule);
      this.rule = rule;
    });
  }

  setGeneration(generation: number): Promise<void> {
    return this.#inTurn(() => {
      checkGeneration(generation);
      this.generation = generation;
    });
  }

  step(generations = 1, options: StepOptions = {}): Promise<void> {
    return this.#inTurn(async () => {
      checkStep(generations, this);
      checkStepOptions(options);
      const { onTurnovers } = options;
      const breather = new Breather(options);
      for (let done = 0; done < generations; done += this.#longestPass) {
        await breather.breathe(done / generations);
        await this.cells.balance(this.#leastGapMs);
        const length = Math.min(generations - done, this.#longestPass);
        const stage = stageOf(options, done / generations, (done + length) / generations);
        await this.cells.pass(
          { rule: this.rule, generations: length, isCounted: !!onTurnovers },
          stage,
          (turnovers) => {
            this.generation += length;
            onTurnovers?.(turnovers);
          },
        );
      }
    });
  }

  stepAndCount(options?: TaskOptions): Promise<Turnover> {
    return stepAndCount(this, options);
  }

  async population(options: TaskOptions = {}): Promise<number> {
    checkOptions(options);
    return this.#inTurn(() => this.cells.population(options));
  }

  async hash(options: TaskOptions = {}): Promise<string> {
    checkOptions(options);
    return this.#inTurn(() => this.cells.hash(options));
  }

  activeAreas(options?: TaskOptions): Promise<Rect[]> {
    return this.#inTurn(() => findChangingAreas(this, options));
  }

  bands(options?: TaskOptions): AsyncIterable<Patch> {
    return readInBands(this, (band) => this.#inTurn(() => this.cells.readLife(band)), options);
  }

  async read(wanted: Rect): Promise<Bitmap> {
    const region = regionToRead(wanted, this);
    return this.#inTurn(() => this.cells.read(region));
  }

  async write(at: Point, cells: Bitmap, mode: WriteMode = 'copy'): Promise<void> {
    const region = regionToWrite(at, cells, mode, this);
    return this.#inTurn(() => this.cells.write(region, cells, mode));
  }

  async clear(options: FillOptions = {}): Promise<void> {
    const region = regionToFill(options, this);
    return this.#inTurn(() => this.cells.fill(region, null, options));
  }

  async randomize(soup: Soup, options: FillOptions = {}): Promise<void> {
    checkSoup(soup);
    const [region, { density, seed }] = [regionToFill(options, this), soup];
    return this.#inTurn(() => this.cells.fill(region, { density, seed }, options));
  }

  dispose(): void {
    forgotten.unregister(this);
    this.cells.dispose();
  }

  #inTurn<Result>(task: () => Result | Promise<Result>): Promise<Result> {
    return this.#queue.run(async () => {
      this.cells.checkNotDisposed();
      const result = await task();
      // Using the engine here also keeps it from being collected as forgotten while its last call is under way.
      this.cells.checkNotDisposed();
      return result;
    });
  }
}
