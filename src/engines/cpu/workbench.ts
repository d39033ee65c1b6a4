/**
 * Advances one slab by several generations. The slab and its margins are copied into WebAssembly's memory, and the
 * result is copied out. Boards thus live in ordinary arrays: they are not bound by that memory's 4 GiB, and any number
 * of them share the one memory of their thread.
 */
import type { Kernel } from './kernel.ts';
import { slabWidth } from './layout.ts';

const BYTES_PER_PAGE = 2 ** 16;
/** `wrap` writes just before a row, so the first does not start at address 0. */
const FIRST_ADDRESS = 64;
/** How far one generation goes ahead before the next one follows it. */
const ROWS_PER_TURN = 32;

/** The rows above a slab, its own, and those below, as a slab's `words`. Null is rows without life. */
export type SlabRows = Uint32Array | null;

export interface SlabPass {
  readonly boardWidth: number;
  readonly height: number;
  /** Each margin has a row for each generation. */
  readonly generations: number;
  readonly rows: readonly [above: SlabRows, own: SlabRows, below: SlabRows];
  /** If given, the slab's counts are added to it. */
  readonly counts?: PassCounts | null;
}

/** For the generation at which a pass starts, and for each one that it makes. */
export interface PassCounts {
  readonly populations: number[];
  readonly births: number[];
}

let memory: WebAssembly.Memory | undefined;
let latest: { readonly kernel: Uint8Array; readonly workbench: Promise<Workbench> } | undefined;

export class Workbench {
  readonly #kernel: Kernel;
  readonly #memory: WebAssembly.Memory;

  private constructor(kernel: Kernel, shared: WebAssembly.Memory) {
    this.#kernel = kernel;
    this.#memory = shared;
  }

  /** The latest kernel is kept, since it is slow again each time that it is loaded, until the optimiser has seen it run. */
  static load(kernel: Uint8Array<ArrayBuffer>): Promise<Workbench> {
    if (latest && (latest.kernel === kernel || latest.kernel.join() === kernel.join())) return latest.workbench;
    const shared = memory ?? new WebAssembly.Memory({ initial: 0 });
    const workbench = WebAssembly.instantiate(kernel, { workbench: { memory: shared } }).then(
      ({ instance }) => new Workbench(instance.exports as unknown as Kernel, shared),
    );
    memory = shared;
    latest = { kernel, workbench };
    return workbench;
  }

  /** Gives the slab's new words, which the next call overwrites. */
  advance({ boardWidth, height, generations, rows, counts }: SlabPass): Uint32Array {
    const kernel = this.#kernel;
    const stride = slabWidth(boardWidth) / 8;
    const allRows = height + 2 * generations;
    const addressOf = (generation: number, row: number): number =>
      FIRST_ADDRESS + ((generation % 2) * allRows + row) * stride;
    const words = this.#wordsUpTo(addressOf(1, allRows));
    const wordsOf = (generation: number, top: number, count: number): Uint32Array =>
      words.subarray(addressOf(generation, top) / 4, addressOf(generation, top + count) / 4);
    const count = (generation: number, from: number, to: number): void => {
      const [top, bottom] = [Math.max(from, generations), Math.min(to, generations + height)];
      if (!counts || top >= bottom) return;
      const address = addressOf(generation, top);
      kernel.trim(address, bottom - top, stride, boardWidth);
      const [population, births] = kernel.tally(address, bottom - top, stride, addressOf(generation + 1, top));
      counts.populations[generation] = (counts.populations[generation] ?? 0) + population;
      counts.births[generation] = (counts.births[generation] ?? 0) + births;
    };

    copyRows(rows[0], wordsOf(0, 0, generations));
    copyRows(rows[1], wordsOf(0, generations, height));
    copyRows(rows[2], wordsOf(0, generations + height, generations));
    count(0, 0, allRows);

    // All the generations go down the slab together, each one row behind the one before, so a row is still in the cache
    // when it is next needed. Each generation knows one row fewer of each margin.
    for (let front = 0; front < allRows; front += ROWS_PER_TURN) {
      for (let generation = 1; generation <= generations; generation++) {
        const top = Math.max(front - generation, generation);
        const bottom = Math.min(front + ROWS_PER_TURN, allRows) - generation;
        if (top >= bottom) break;
        kernel.wrap(addressOf(generation - 1, top - 1), bottom - top + 2, stride, boardWidth);
        kernel.step(addressOf(generation - 1, top), bottom - top, stride, addressOf(generation, top));
        count(generation, top, bottom);
      }
    }
    kernel.trim(addressOf(generations, generations), height, stride, boardWidth);
    return wordsOf(generations, generations, height);
  }

  #wordsUpTo(address: number): Uint32Array {
    const missing = address - this.#memory.buffer.byteLength;
    if (missing > 0) this.#memory.grow(Math.ceil(missing / BYTES_PER_PAGE));
    return new Uint32Array(this.#memory.buffer);
  }
}

function copyRows(rows: SlabRows, target: Uint32Array): void {
  if (rows) target.set(rows);
  else target.fill(0);
}
