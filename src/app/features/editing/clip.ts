import { Bitmap, forEachLiveCell } from '../../../core/bitmap.ts';
import { type Patch, readRegionInBands } from '../../../core/board.ts';
import type { Engine } from '../../../core/engine.ts';
import { InputError } from '../../../core/errors.ts';
import type { Point, Rect, Size } from '../../../core/geometry.ts';
import type { TaskOptions } from '../../../core/task.ts';
import { formatCount } from '../../../core/text.ts';

export const MAX_CLIP_CELLS = 2_000_000;
const PATCH_SIDE = 256;

export type Turn = 'clockwise' | 'anticlockwise' | 'flipX' | 'flipY';

/** A rectangle of cells on its way to being pasted. It lists the live ones, so that empty space is free. Immutable. */
export class Clip implements Size {
  readonly width: number;
  readonly height: number;
  readonly #xs: Uint32Array;
  readonly #ys: Uint32Array;

  private constructor({ width, height }: Size, xs: Uint32Array, ys: Uint32Array) {
    this.width = width;
    this.height = height;
    this.#xs = xs;
    this.#ys = ys;
  }

  /** From patches that lie within `size` and share no live cell. Stops reading as soon as they pass the limit. */
  static async gather(size: Size, patches: AsyncIterable<Patch> | Iterable<Patch>): Promise<Clip> {
    const xs: number[] = [];
    const ys: number[] = [];
    for await (const { x: left, y: top, cells } of patches) {
      if (xs.length + cells.population() > MAX_CLIP_CELLS) {
        throw new InputError(
          `A copy or a move holds at most ${formatCount(MAX_CLIP_CELLS)} live cells. Select fewer, or save the board.`,
        );
      }
      forEachLiveCell(cells, (x, y) => {
        xs.push(left + x);
        ys.push(top + y);
      });
    }
    return new Clip(size, Uint32Array.from(xs), Uint32Array.from(ys));
  }

  /** Band by band, so that a region with too many live cells is refused early, however large it is. */
  static read(engine: Engine, region: Rect, task: TaskOptions): Promise<Clip> {
    return Clip.gather(region, readRegionInBands(engine, region, task));
  }

  static of(size: Size, cells: readonly Point[]): Clip {
    return new Clip(
      size,
      Uint32Array.from(cells, ({ x }) => x),
      Uint32Array.from(cells, ({ y }) => y),
    );
  }

  get population(): number {
    return this.#xs.length;
  }

  forEachCell(visit: (x: number, y: number) => void): void {
    for (let index = 0; index < this.population; index++) visit(this.#xs[index] ?? 0, this.#ys[index] ?? 0);
  }

  turned(turn: Turn): Clip {
    const mirroredXs = (): Uint32Array => this.#xs.map((x) => this.width - 1 - x);
    const mirroredYs = (): Uint32Array => this.#ys.map((y) => this.height - 1 - y);
    const sideways = { width: this.height, height: this.width };
    switch (turn) {
      case 'clockwise':
        return new Clip(sideways, mirroredYs(), this.#xs);
      case 'anticlockwise':
        return new Clip(sideways, this.#ys, mirroredXs());
      case 'flipX':
        return new Clip(this, mirroredXs(), this.#ys);
      case 'flipY':
        return new Clip(this, this.#xs, mirroredYs());
    }
  }

  /** The squares of a grid that hold life, row by row, as they lie when the clip's top left is `at`. */
  *patches(at: Point, square: Size = { width: PATCH_SIDE, height: PATCH_SIDE }): Generator<Patch> {
    const columns = Math.ceil(this.width / square.width);
    const area = square.width * square.height;
    const places = new Float64Array(this.population);
    let count = 0;
    this.forEachCell((x, y) => {
      const number = Math.floor(y / square.height) * columns + Math.floor(x / square.width);
      places[count++] = number * area + (y % square.height) * square.width + (x % square.width);
    });
    places.sort();

    for (let index = 0; index < count; ) {
      const number = Math.floor((places[index] ?? 0) / area);
      const left = (number % columns) * square.width;
      const top = Math.floor(number / columns) * square.height;
      const cells = new Bitmap(Math.min(square.width, this.width - left), Math.min(square.height, this.height - top));
      for (; index < count && (places[index] ?? 0) < (number + 1) * area; index++) {
        const place = (places[index] ?? 0) - number * area;
        cells.set(place % square.width, Math.floor(place / square.width));
      }
      yield { x: at.x + left, y: at.y + top, cells };
    }
  }
}
