import type { Bitmap, WriteMode } from '../../core/bitmap.ts';
import type { Patch } from '../../core/board.ts';
import type { BoardSetup, Engine, FillOptions, Turnover } from '../../core/engine.ts';
import type { Point, Rect } from '../../core/geometry.ts';
import { CONWAY, type Rule } from '../../core/rule.ts';
import type { Soup } from '../../core/soup.ts';
import type { TaskOptions } from '../../core/task.ts';
import type { EngineFacts, EngineMethod, Handle } from '../headless/service.ts';
import type { Page } from './page.ts';

/** An engine that lives in the headless page. It lets files, pictures and the comparison stay in this process. */
export class RemoteEngine implements Engine {
  readonly kind = 'gpu';
  readonly renderer: string | null;
  readonly seams: readonly Point[];
  readonly width: number;
  readonly height: number;
  rule: Rule;
  generation: number;

  readonly #page: Page;
  readonly #handle: Handle<Engine>;

  constructor(page: Page, facts: EngineFacts, setup: BoardSetup) {
    this.#page = page;
    this.#handle = facts.handle;
    this.renderer = facts.renderer;
    this.seams = facts.seams;
    this.width = setup.width;
    this.height = setup.height;
    this.rule = setup.rule ?? CONWAY;
    this.generation = setup.generation ?? 0;
  }

  async setRule(rule: Rule): Promise<void> {
    await this.#call('setRule', [rule]);
    this.rule = rule;
  }

  async setGeneration(generation: number): Promise<void> {
    await this.#call('setGeneration', [generation]);
    this.generation = generation;
  }

  step(generations = 1, options?: TaskOptions): Promise<void> {
    return this.#advance(generations, this.#call('step', [generations], options));
  }

  stepAndCount(options?: TaskOptions): Promise<Turnover> {
    return this.#advance(1, this.#call('stepAndCount', [], options));
  }

  population(options?: TaskOptions): Promise<number> {
    return this.#call('population', [], options);
  }

  hash(options?: TaskOptions): Promise<string> {
    return this.#call('hash', [], options);
  }

  /** The page reads each band while the one before is being used here. */
  async *bands(options: TaskOptions = {}): AsyncGenerator<Patch> {
    const bands = await this.#page.call('openBands', options, this.#handle);
    let coming = this.#page.call('nextBand', options, bands);
    for (let band = await coming; !band.done; band = await coming) {
      coming = this.#page.call('nextBand', options, bands);
      // It may fail before it is awaited, or never be awaited.
      coming.catch(() => undefined);
      options.onProgress?.(band.value.y / this.height);
      yield band.value;
    }
  }

  read({ x, y, width, height }: Rect): Promise<Bitmap> {
    return this.#call('read', [{ x, y, width, height }]);
  }

  write({ x, y }: Point, cells: Bitmap, mode: WriteMode = 'copy'): Promise<void> {
    return this.#call('write', [{ x, y }, cells, mode]);
  }

  clear(options?: FillOptions): Promise<void> {
    return this.#call('clear', [], options);
  }

  randomize(soup: Soup, options?: FillOptions): Promise<void> {
    return this.#call('randomize', [soup], options);
  }

  dispose(): void {
    // If the page has gone, so has the board.
    this.#call('dispose', []).catch(() => undefined);
  }

  #call<Result>(method: EngineMethod, args: readonly unknown[], options: FillOptions = {}): Promise<Result> {
    return this.#page.call('useEngine', options, this.#handle, method, args, options.region ?? null) as Promise<Result>;
  }

  async #advance<Result>(generations: number, call: Promise<Result>): Promise<Result> {
    try {
      const result = await call;
      this.generation += generations;
      return result;
    } catch (error) {
      this.generation = await this.#page.call('generationOf', {}, this.#handle);
      throw error;
    }
  }
}
