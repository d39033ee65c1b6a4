import { checkOptions } from '../../core/arguments.ts';
import { Bitmap, type WriteMode } from '../../core/bitmap.ts';
import { type Patch, readInBands } from '../../core/board.ts';
import { checkBoardSize, checkRule } from '../../core/checks.ts';
import {
  type BoardSetup,
  type Engine,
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
import { DeviceError, TorusLifeError } from '../../core/errors.ts';
import { type Point, type Rect, type Size, wrap } from '../../core/geometry.ts';
import { hashBands } from '../../core/hash.ts';
import { CONWAY, type Rule } from '../../core/rule.ts';
import { checkSoup, isAliveInSoup, type Soup } from '../../core/soup.ts';
import { Breather, type TaskOptions, TaskQueue } from '../../core/task.ts';
import { formatCount, formatSize } from '../../core/text.ts';
import { cellAt, cellIndex, countPopulation, countSurvivors, emptyGrid, type Grid, stepRow } from './life.ts';

/** 16,384², which takes 512 MiB at two bytes a cell. */
export const MAX_REFERENCE_CELLS = 2 ** 28;

const CELLS_PER_BREATH = 2 ** 15;

const WRITTEN_STATE: Record<WriteMode, (old: boolean, written: boolean) => boolean> = {
  copy: (_old, written) => written,
  or: (old, written) => old || written,
  xor: (old, written) => old !== written,
  erase: (old, written) => old && !written,
};

/** The reference engine: slow, plain, and available everywhere. */
export async function createReferenceEngine(setup: BoardSetup): Promise<Engine> {
  checkSetup(setup, checkBoardSize);
  if (setup.width * setup.height > MAX_REFERENCE_CELLS) {
    throw new DeviceError(
      `A ${formatSize(setup)} board is past the reference engine's limit of ${formatCount(MAX_REFERENCE_CELLS)} cells.`,
    );
  }
  return new ReferenceEngine(setup);
}

class ReferenceEngine implements Engine {
  readonly kind = 'cpu';
  readonly renderer = null;
  readonly seams = [{ x: 0, y: 0 }];
  readonly width: number;
  readonly height: number;
  rule: Rule;
  generation: number;

  readonly #queue = new TaskQueue();
  #grids: { current: Grid; previous: Grid } | null;

  constructor(setup: BoardSetup) {
    this.width = setup.width;
    this.height = setup.height;
    this.rule = setup.rule ?? CONWAY;
    this.generation = setup.generation ?? 0;
    this.#grids = { current: emptyGrid(setup), previous: emptyGrid(setup) };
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

  step(generations = 1, options?: StepOptions): Promise<void> {
    return this.#inTurn(() => this.#advance(generations, options));
  }

  stepAndCount(options?: TaskOptions): Promise<Turnover> {
    return stepAndCount(this, options);
  }

  async population(options?: TaskOptions): Promise<number> {
    checkOptions(options);
    return this.#inTurn((grid) => sumOverRows(this, (top, bottom) => countPopulation(grid, top, bottom), options));
  }

  hash(options?: TaskOptions): Promise<string> {
    return this.#inTurn((grid) => hashBands(readInBands(this, async (band) => readGrid(grid, band), options)));
  }

  bands(options?: TaskOptions): AsyncIterable<Patch> {
    return readInBands(this, (band) => this.read(band), options);
  }

  async read(wanted: Rect): Promise<Bitmap> {
    const region = regionToRead(wanted, this);
    return this.#inTurn((grid) => readGrid(grid, region));
  }

  async write(at: Point, cells: Bitmap, mode: WriteMode = 'copy'): Promise<void> {
    const region = regionToWrite(at, cells, mode, this);
    return this.#inTurn(() =>
      this.#fill({ region }, (x, y, old) => WRITTEN_STATE[mode](old, cells.get(x - region.x, y - region.y))),
    );
  }

  clear(options: FillOptions = {}): Promise<void> {
    return this.#inTurn(() => this.#fill(options, () => false));
  }

  randomize(soup: Soup, options: FillOptions = {}): Promise<void> {
    return this.#inTurn(() => {
      checkSoup(soup);
      return this.#fill(options, (x, y) => isAliveInSoup(soup, wrap(x, this.width), wrap(y, this.height)));
    });
  }

  dispose(): void {
    this.#grids = null;
  }

  #liveGrids(): { current: Grid; previous: Grid } {
    if (!this.#grids) throw new TorusLifeError('This engine has been disposed.');
    return this.#grids;
  }

  #inTurn<Result>(task: (grid: Grid) => Result | Promise<Result>): Promise<Result> {
    return this.#queue.run(() => task(this.#liveGrids().current));
  }

  async #advance(generations: number, options?: StepOptions): Promise<void> {
    checkStep(generations, this);
    checkStepOptions(options);
    const breather = new Breather(options);
    const rowsPerBreath = Math.ceil(CELLS_PER_BREATH / this.width);
    for (let done = 0; done < generations; done++) {
      const { current, previous: next } = this.#liveGrids();
      for (let y = 0; y < this.height; y++) {
        if (y % rowsPerBreath === 0) await breather.breathe((done + y / this.height) / generations);
        stepRow(current, this.rule, y, next);
      }
      Object.assign(this.#liveGrids(), { current: next, previous: current });
      this.generation++;
      options?.onTurnovers?.([await this.#countTurnover()]);
    }
  }

  /** The board has advanced, so it is too late to cancel. */
  async #countTurnover(): Promise<Turnover> {
    const { current, previous } = this.#liveGrids();
    const population = await sumOverRows(this, (top, bottom) => countPopulation(current, top, bottom));
    const before = await sumOverRows(this, (top, bottom) => countPopulation(previous, top, bottom));
    const survivors = await sumOverRows(this, (top, bottom) => countSurvivors(previous, current, top, bottom));
    return { population, births: population - survivors, deaths: before - survivors };
  }

  async #fill(options: FillOptions, isAlive: (x: number, y: number, old: boolean) => boolean): Promise<void> {
    const region = regionToFill(options, this);
    const grid = this.#liveGrids().current;
    const breather = new Breather(options);
    for (let y = region.y; y < region.y + region.height; y++) {
      await breather.breathe((y - region.y) / region.height);
      for (let x = region.x; x < region.x + region.width; x++) {
        grid.cells[cellIndex(grid, x, y)] = Number(isAlive(x, y, cellAt(grid, x, y) === 1));
      }
    }
  }
}

/** Counts a few rows at a time: a large board takes seconds, during which Ctrl+C must be heard. */
async function sumOverRows(
  { width, height }: Size,
  count: (top: number, bottom: number) => number,
  task?: TaskOptions,
): Promise<number> {
  const breather = new Breather(task);
  const rows = Math.ceil(CELLS_PER_BREATH / width);
  let sum = 0;
  for (let top = 0; top < height; top += rows) {
    await breather.breathe(top / height);
    sum += count(top, top + rows);
  }
  return sum;
}

function readGrid(grid: Grid, region: Rect): Bitmap {
  const cells = new Bitmap(region.width, region.height);
  for (let y = 0; y < region.height; y++) {
    for (let x = 0; x < region.width; x++) {
      if (cellAt(grid, region.x + x, region.y + y) === 1) cells.set(x, y);
    }
  }
  return cells;
}
