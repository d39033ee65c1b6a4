/** The two shaders that the real one is measured against. */
import textbookSource from '../../shaders/bench/textbook.frag';
import copySource from '../../shaders/sim/copy.frag';
import type { Bitmap } from '../core/bitmap.ts';
import { wholeRect } from '../core/geometry.ts';
import type { TaskOptions } from '../core/task.ts';
import type { BlockUniforms } from '../engines/gpu/passes/rewrite.ts';
import type { Tiles } from '../engines/gpu/tiles.ts';
import type { GlContext } from '../gl/context.ts';
import { Shader } from '../gl/shader.ts';
import { SliceSizer, Slices } from '../gl/slices.ts';
import type { Texture } from '../gl/texture.ts';

const TEXTBOOK = new Shader<{ board: Texture; cellSize: number[] }>({ name: 'textbook', fragment: textbookSource });

/** One cell a texel of RGBA8. */
export class TextbookLife {
  current: Texture;
  #other: Texture;
  readonly #context: GlContext;
  readonly #sizer = new SliceSizer(2 ** 18);

  constructor(context: GlContext, cells: Bitmap) {
    const { width, height } = cells;
    const data = new Uint8Array(4 * width * height);
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) if (cells.get(x, y)) data[4 * (y * width + x)] = 255;
    }
    this.#context = context;
    this.current = context.createTexture({ name: 'textbook board', width, height, format: 'RGBA8', data });
    this.#other = context.createTexture({ name: 'textbook board', width, height, format: 'RGBA8' });
  }

  async step(generations: number, task?: TaskOptions): Promise<void> {
    const slices = new Slices(this.#context, this.#sizer, task);
    const cellSize = [1 / this.current.width, 1 / this.current.height];
    for (let generation = 0; generation < generations; generation++) {
      const uniforms = { board: this.current, cellSize };
      await slices.draw(TEXTBOOK, { target: this.#other, areas: [wholeRect(this.current)], uniforms });
      [this.current, this.#other] = [this.#other, this.current];
    }
    await slices.finish();
  }

  dispose(): void {
    this.current.dispose();
    this.#other.dispose();
  }
}

/** Reads and writes a packed board once a "generation", and nothing else: no one-generation pass can be faster. */
export async function copyBoardRepeatedly(
  tiles: Tiles,
  sizer: SliceSizer,
  passes: number,
  task?: TaskOptions,
): Promise<void> {
  const shader = tiles.shader<BlockUniforms>('copy', copySource);
  const slices = new Slices(tiles.context, sizer, task);
  for (let pass = 0; pass < passes; pass++) {
    for (const { current, other } of tiles.all) {
      const uniforms = { tile: current, firstBlock: [0, 0] };
      await slices.draw(shader, { target: other, areas: [wholeRect(other)], uniforms });
    }
    tiles.swap();
  }
  await slices.finish();
}
