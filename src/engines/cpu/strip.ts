import { Bitmap, CELLS_PER_WORD, hasLife, type WriteMode } from '../../core/bitmap.ts';
import { areaOf, type Patch } from '../../core/board.ts';
import { intersect, isSameSize, type Rect, translate } from '../../core/geometry.ts';
import { hashBands } from '../../core/hash.ts';
import type { Soup } from '../../core/soup.ts';
import { Breather, type TaskOptions } from '../../core/task.ts';
import { type StripLayout, slabWidth } from './layout.ts';
import { soupCells } from './soup.ts';
import { LOOK_AHEAD, SquareCounter, type SquareQuery } from './squares.ts';
import { type PassCounts, type SlabRows, Workbench } from './workbench.ts';

/** The generation that the board is at, or the one from which the last pass started. */
type When = 'current' | 'before';

/** A strip's first and last rows, as wide as a slab: the margins of the strips next to it. Null is without life. */
export interface Edges {
  readonly top: Bitmap | null;
  readonly bottom: Bitmap | null;
}

/** What decides a strip's future, beside its own cells and the kernel. */
export interface Surroundings {
  readonly above: Bitmap | null;
  readonly below: Bitmap | null;
  readonly fillsEmptySpace: boolean;
}

export interface Pass extends Surroundings {
  readonly generations: number;
  readonly isCounted: boolean;
}

export interface PassResult {
  readonly edges: Edges;
  readonly counts: PassCounts | null;
  /** The time that each slab took, or 0 if there was no life near it. */
  readonly slabMs: readonly number[];
}

/** A slab's cells are null while it has no life. */
type Slab = { readonly area: Rect } & Record<When, Bitmap | null>;

/**
 * The rows of a board that one thread holds. Every method may be called from another thread, so each takes the call's
 * task first, and otherwise only plain data. Places are on the board, and areas lie within the strip.
 */
export class Strip {
  #slabs: readonly Slab[];
  readonly #boardWidth: number;
  readonly #edgeHeight: number;
  #workbench: Workbench | undefined;

  constructor({ area, slabs }: StripLayout, edgeHeight: number) {
    this.#slabs = slabs.map((slab) => ({ area: slab, current: null, before: null }));
    this.#boardWidth = area.width;
    this.#edgeHeight = edgeHeight;
  }

  async loadKernel(_task: TaskOptions, kernel: Uint8Array<ArrayBuffer>): Promise<void> {
    this.#workbench = await Workbench.load(kernel);
  }

  edges(_task: TaskOptions, when: When): Edges {
    const edge = (words: SlabRows): Bitmap | null =>
      words && new Bitmap(slabWidth(this.#boardWidth), this.#edgeHeight, words.slice());
    return {
      top: edge(firstRows(this.#slabs[0]?.[when], this.#edgeHeight)),
      bottom: edge(lastRows(this.#slabs.at(-1)?.[when], this.#edgeHeight)),
    };
  }

  /** Works out a later generation, in place of the one before. The board stays as it is until `finishPass`. */
  async preparePass(task: TaskOptions, pass: Pass): Promise<PassResult> {
    const counts = pass.isCounted ? { populations: [], births: [] } : null;
    const slabMs: number[] = [];
    const breather = new Breather(task);
    for (const [index, slab] of this.#slabs.entries()) {
      await breather.breathe(index / this.#slabs.length);
      const start = performance.now();
      const words = this.#workbench && this.#advance(this.#workbench, slab, pass.generations, pass, counts);
      if (words && hasLife(words)) this.#cellsOf(slab, 'before').words.set(words);
      else slab.before = null;
      slabMs.push(words ? performance.now() - start : 0);
    }
    return { edges: this.edges(task, 'before'), counts, slabMs };
  }

  finishPass(): void {
    for (const slab of this.#slabs) [slab.current, slab.before] = [slab.before, slab.current];
  }

  /** The first so many slabs, or with a negative count the last, for another strip to take over. */
  slabsAtEnd(_task: TaskOptions, count: number): Slab[] {
    const slabs = count < 0 ? this.#slabs.slice(count) : this.#slabs.slice(0, count);
    return slabs.map((slab) => ({ ...slab, before: null }));
  }

  /** Takes over the `added` slabs, and drops those that lie outside its new area. */
  holdOnly(_task: TaskOptions, area: Rect, added: readonly Slab[]): void {
    const slabs = [...this.#slabs, ...added].filter((slab) => intersect(slab.area, area));
    this.#slabs = slabs.sort((one, other) => one.area.y - other.area.y);
  }

  async population(task: TaskOptions): Promise<number> {
    let population = 0;
    for await (const { cells } of this.#patches(task)) population += cells.population();
    return population;
  }

  hash(task: TaskOptions): Promise<string> {
    return hashBands(this.#patches(task));
  }

  /** The counts as bytes, which can cross between threads. `ahead` is for the kinds of cell that look ahead. */
  async count(
    task: TaskOptions,
    query: SquareQuery,
    ahead: (Surroundings & { readonly kernel: Uint8Array<ArrayBuffer> }) | null,
  ): Promise<Uint8Array> {
    const workbench = ahead && (await Workbench.load(ahead.kernel));
    // Only a board of under four rows has margins too thin. An even number still leaves its blinkers as they are.
    const generations = this.#edgeHeight >= LOOK_AHEAD ? LOOK_AHEAD : Math.min(this.#edgeHeight, 2);
    const counter = new SquareCounter(query, slabWidth(this.#boardWidth) / CELLS_PER_WORD);
    const breather = new Breather(task);
    for (const [slab, part] of this.#partsOf(query.area)) {
      await breather.breathe((part.y - query.area.y) / query.area.height);
      const other = workbench ? this.#advance(workbench, slab, generations, ahead) : slab.before?.words;
      counter.addSlab(slab.area, slab.current?.words ?? null, other ?? null);
    }
    return new Uint8Array(counter.counts.buffer);
  }

  /** Null if the area is known to have no life. */
  read(_task: TaskOptions, area: Rect): Bitmap | null {
    let cells: Bitmap | null = null;
    for (const [slab] of this.#partsOf(area)) {
      const source = slab.current;
      if (!source) continue;
      cells ??= new Bitmap(area.width, area.height);
      cells.write({ x: -area.x, y: slab.area.y - area.y }, source);
    }
    return cells;
  }

  write(_task: TaskOptions, patch: Patch, mode: WriteMode): void {
    for (const [slab] of this.#partsOf(areaOf(patch))) {
      if (slab.current || !patch.cells.isEmpty()) this.#writeInto(slab, patch, mode);
    }
  }

  /** With no soup, it clears the area. */
  async fill(task: TaskOptions, area: Rect, soup: Soup | null): Promise<void> {
    const breather = new Breather(task);
    for (const [slab, part] of this.#partsOf(area)) {
      await breather.breathe((part.y - area.y) / area.height);
      if (soup) this.#writeInto(slab, { ...part, cells: soupCells(soup, part) }, 'copy');
      else if (isSameSize(part, slab.area)) slab.current = null;
      else if (slab.current) this.#writeInto(slab, { ...part, cells: new Bitmap(part.width, part.height) }, 'copy');
    }
  }

  /** A slab's words so many generations on, until the workbench is next used. Null if no life can be there. */
  #advance(
    workbench: Workbench,
    slab: Slab,
    generations: number,
    { above, below, fillsEmptySpace }: Surroundings,
    counts?: PassCounts | null,
  ): SlabRows {
    const slabs = this.#slabs;
    const index = slabs.indexOf(slab);
    const rows = [
      lastRows(index > 0 ? slabs[index - 1]?.current : above, generations),
      slab.current?.words ?? null,
      firstRows(index < slabs.length - 1 ? slabs[index + 1]?.current : below, generations),
    ] as const;
    if (!fillsEmptySpace && rows.every((some) => some === null)) return null;
    return workbench.advance({ boardWidth: this.#boardWidth, height: slab.area.height, generations, rows, counts });
  }

  #writeInto(slab: Slab, patch: Patch, mode: WriteMode): void {
    this.#cellsOf(slab, 'current').write(translate(areaOf(patch), 0, -slab.area.y), patch.cells, mode);
  }

  #cellsOf(slab: Slab, when: When): Bitmap {
    slab[when] ??= new Bitmap(slabWidth(this.#boardWidth), slab.area.height);
    return slab[when];
  }

  *#partsOf(area: Rect): Generator<[Slab, Rect]> {
    for (const slab of this.#slabs) {
      const part = intersect(slab.area, area);
      if (part) yield [slab, part];
    }
  }

  async *#patches(task: TaskOptions): AsyncGenerator<Patch> {
    const breather = new Breather(task);
    for (const [index, { area, current }] of this.#slabs.entries()) {
      await breather.breathe(index / this.#slabs.length);
      if (current) yield { ...area, cells: current };
    }
  }
}

function firstRows(cells: Bitmap | null | undefined, count: number): SlabRows {
  return cells ? nullIfDead(cells.words.subarray(0, count * cells.wordsPerRow)) : null;
}

function lastRows(cells: Bitmap | null | undefined, count: number): SlabRows {
  return cells ? nullIfDead(cells.words.subarray(-count * cells.wordsPerRow)) : null;
}

function nullIfDead(words: Uint32Array): SlabRows {
  return hasLife(words) ? words : null;
}
