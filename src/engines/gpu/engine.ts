import { checkOptions } from '../../core/arguments.ts';
import type { Bitmap, WriteMode } from '../../core/bitmap.ts';
import { type Patch, readInBands } from '../../core/board.ts';
import { checkRule } from '../../core/checks.ts';
import { type Engine, type FillOptions, type StepOptions, stepAndCount, type Turnover } from '../../core/engine.ts';
import {
  checkGeneration,
  checkStep,
  checkStepOptions,
  regionToFill,
  regionToRead,
  regionToWrite,
} from '../../core/engine-arguments.ts';
import { TorusLifeError } from '../../core/errors.ts';
import { clipAreas, cutAlongGrid, isSameSize, type Point, type Rect } from '../../core/geometry.ts';
import type { Rule } from '../../core/rule.ts';
import { checkSoup, type Soup } from '../../core/soup.ts';
import { type TaskOptions, TaskQueue } from '../../core/task.ts';
import type { BoardTextures, ChangeWatch, TexturedBoard } from './board-textures.ts';
import { Counter } from './counter.ts';
import { areasAround } from './grid-set.ts';
import { layoutBytes } from './layout.ts';
import { EditPass } from './passes/edit.ts';
import { readCells } from './passes/read.ts';
import { SectorSet } from './sectors.ts';
import { Stepper } from './stepper.ts';
import type { Tiles } from './tiles.ts';
import { Totals } from './totals.ts';
import type { Tuning } from './tuning.ts';

/** Clearing a region is filling it with this soup. */
const NOTHING: Soup = { density: 0, seed: 0 };

/**
 * A board in ping-pong textures, made by `GpuDevice.createEngine`.
 *
 * This class checks its arguments, runs one call at a time, and tells its parts what the others have changed. The
 * `Stepper` advances the board, `Totals` counts it, the `Counter` counts each generation of a run, and the files in
 * passes/ write and read its cells.
 */
export class GpuEngine implements Engine, TexturedBoard {
  readonly kind = 'gpu';
  readonly renderer: string;
  readonly width: number;
  readonly height: number;
  readonly seams: readonly Point[];
  readonly textures: BoardTextures;
  rule: Rule;
  generation: number;
  isDisposed = false;

  readonly #tiles: Tiles;
  readonly #queue = new TaskQueue();
  readonly #totals: Totals;
  readonly #stepper: Stepper;
  readonly #counter: Counter;
  readonly #edits: EditPass;
  /** One set for each `ChangeWatch`. */
  readonly #watched = new Set<SectorSet>();

  constructor(tiles: Tiles, rule: Rule, generation: number, tuning: Tuning) {
    this.renderer = tiles.context.renderer;
    this.width = tiles.layout.width;
    this.height = tiles.layout.height;
    this.seams = tiles.all.map(({ rect: { x, y } }) => ({ x, y }));
    this.rule = rule;
    this.generation = generation;
    this.#tiles = tiles;
    this.#totals = new Totals(tiles);
    this.#edits = new EditPass(tiles);
    this.#stepper = new Stepper(tiles, rule, tuning.quietChecks, {
      willChange: (areas) => this.#noteChange(areas),
      advanced: (generations) => {
        this.generation += generations;
      },
    });
    this.#counter = new Counter(this, tiles, this.#stepper, this.#totals);
    this.textures = {
      context: tiles.context,
      tiles: tiles.all,
      get revision() {
        return tiles.revision;
      },
      get holdsGenerationBefore() {
        return tiles.holdsGenerationBefore;
      },
      shader: (name, fragment, defines) => tiles.shader(name, fragment, defines),
      watchChanges: () => this.#watchChanges(),
      holdStill: (task) => this.#inTurn(() => task((within, signal) => this.#stepper.lookAhead({ signal }, within))),
    };
  }

  get textureBytes(): number {
    return layoutBytes(this.#tiles.layout);
  }

  setRule(rule: Rule): Promise<void> {
    return this.#inTurn(() => {
      checkRule(rule);
      this.#useRule(rule);
    });
  }

  setGeneration(generation: number): Promise<void> {
    return this.#inTurn(() => {
      checkGeneration(generation);
      this.generation = generation;
    });
  }

  async step(generations = 1, options?: StepOptions): Promise<void> {
    checkStepOptions(options);
    return this.#inTurn(() => {
      checkStep(generations, this);
      if (options?.onTurnovers) return this.#counter.advance(generations, options);
      return this.#stepper.advance(generations, options);
    });
  }

  stepAndCount(options?: TaskOptions): Promise<Turnover> {
    return stepAndCount(this, options);
  }

  async population(options?: TaskOptions): Promise<number> {
    checkOptions(options);
    return this.#inTurn(() => this.#totals.population(options));
  }

  async hash(options?: TaskOptions): Promise<string> {
    checkOptions(options);
    return this.#inTurn(() => this.#totals.hash(options));
  }

  async *bands(options?: TaskOptions): AsyncIterable<Patch> {
    // Counting finds the empty sectors, which then need no reading.
    await this.population({ signal: options?.signal });
    const readBand = (band: Rect): Promise<Bitmap | null> =>
      this.#inTurn(() => this.#totals.liveBounds(band) && this.#read(band));
    yield* readInBands(this, readBand, options);
  }

  async read(wanted: Rect): Promise<Bitmap> {
    const region = regionToRead(wanted, this);
    return this.#inTurn(() => this.#read(region));
  }

  async write(at: Point, cells: Bitmap, mode: WriteMode = 'copy'): Promise<void> {
    const region = regionToWrite(at, cells, mode, this);
    return this.#inTurn(() => this.#edit([region], () => this.#edits.stamp(region, cells, mode)));
  }

  async clear(options: FillOptions = {}): Promise<void> {
    const region = regionToFill(options, this);
    return this.#inTurn(async () => {
      options.signal?.throwIfAborted();
      const living = this.#totals.possiblyLiving();
      if (options.region) {
        const areas = areasAround([region], 0, this).flatMap((area) => clipAreas(living, area));
        await this.#edit(areas, () => this.#edits.seed(areas, NOTHING, options));
      } else {
        await this.#edit(living, () => this.#tiles.clear());
        this.#totals.noteEmpty();
        this.#stepper.noteEmpty();
      }
    });
  }

  async randomize(soup: Soup, options: FillOptions = {}): Promise<void> {
    checkSoup(soup);
    const region = regionToFill(options, this);
    return this.#inTurn(() => this.#edit([region], () => this.#edits.seed([region], soup, options)));
  }

  /** Takes the cells, rule and generation of another engine of this size and device, without leaving the GPU. */
  async copyFrom(source: GpuEngine, task?: TaskOptions): Promise<void> {
    const isAlike = isSameSize(source, this);
    if (source === this || !isAlike || source.#tiles.context !== this.#tiles.context) {
      throw new RangeError('Only another engine of the same size and device can be copied.');
    }
    const copy = async (): Promise<void> => {
      const living = [...this.#totals.possiblyLiving(), ...source.#totals.possiblyLiving()];
      const areas = new SectorSet(this.#tiles.layout).add(living).areas();
      await this.#edit(areas, () => this.#edits.copy(source.#tiles, areas, task));
      this.#totals.copyFrom(source.#totals);
      if (source.rule !== this.rule) this.#useRule(source.rule);
      this.generation = source.generation;
    };
    return this.#inTurn(() => source.#inTurn(copy));
  }

  /** The sectors whose cells differ four generations on: those with more than still lifes and blinkers in them. */
  activeAreas(options?: TaskOptions): Promise<Rect[]> {
    return this.#inTurn(async () => {
      const active = new SectorSet(this.#tiles.layout).add(await this.#stepper.findChangesAhead(options));
      const side = this.#tiles.layout.sectorSize;
      return active.areas().flatMap((area) => [...cutAlongGrid(area, { width: side, height: side })]);
    });
  }

  dispose(): void {
    this.isDisposed = true;
    this.#tiles.dispose();
  }

  /** Runs a task when those before it are done. It must not await another call of this engine, which would wait for it. */
  checkUsable(): void {
    this.#tiles.context.assertUsable();
    if (this.isDisposed) throw new TorusLifeError('This engine has been disposed.');
  }

  #inTurn<Result>(task: () => Result | Promise<Result>): Promise<Result> {
    return this.#queue.run(() => {
      this.checkUsable();
      return task();
    });
  }

  #useRule(rule: Rule): void {
    this.#stepper.setRule(rule, this.#totals.possiblyLiving());
    this.#counter.noteNewRule();
    this.rule = rule;
    this.#tiles.holdsGenerationBefore = false;
  }

  #read(region: Rect): Promise<Bitmap> {
    return readCells(this.#tiles, region, (area) => this.#totals.liveBounds(area));
  }

  async #edit(regions: readonly Rect[], change: () => Promise<void>): Promise<void> {
    this.#noteChange(regions);
    this.#stepper.noteEdit(regions);
    this.#tiles.holdsGenerationBefore = false;
    try {
      await change();
    } finally {
      this.#tiles.revision++;
    }
  }

  #watchChanges(): ChangeWatch {
    const { layout } = this.#tiles;
    const changed = new SectorSet(layout).add(this.#totals.possiblyLiving());
    this.#watched.add(changed);
    return {
      areas: ({ reach, withAllLife } = {}) => {
        const living = withAllLife ? this.#totals.possiblyLiving() : [];
        return new SectorSet(layout).add(changed.areas(), reach).add(living).areas();
      },
      clear: () => changed.clear(),
      stop: () => void this.#watched.delete(changed),
    };
  }

  #noteChange(regions: readonly Rect[]): void {
    this.#totals.noteChange(regions);
    for (const changed of this.#watched) changed.add(regions);
  }
}
