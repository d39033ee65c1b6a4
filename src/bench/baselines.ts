/** The two shaders that the real one is measured against. */
import textbookSource from '../../shaders/bench/textbook.frag';
import copySource from '../../shaders/sim/copy.frag';
import { type Bitmap, forEachLiveCell } from '../core/bitmap.ts';
import { wholeRect } from '../core/geometry.ts';
import type { TaskOptions } from '../core/task.ts';
import type { BoardTextures } from '../engines/gpu/board-textures.ts';
import type { GlContext } from '../gl/context.ts';
import { Shader } from '../gl/shader.ts';
import { Slices, sharedSizer } from '../gl/slices.ts';
import type { Texture } from '../gl/texture.ts';

const TEXTBOOK = new Shader({ name: 'textbook', fragment: textbookSource });

/** Life as tutorials write it, with one RGBA8 texel for each cell. */
export class TextbookLife {
  current: Texture;
  #other: Texture;
  readonly #context: GlContext;

  constructor(context: GlContext, cells: Bitmap) {
    const { width, height } = cells;
    const data = new Uint8Array(4 * width * height);
    forEachLiveCell(cells, (x, y) => {
      data[4 * (y * width + x)] = 255;
    });
    this.#context = context;
    this.current = context.createTexture({ name: 'textbook board', width, height, format: 'RGBA8', data });
    this.#other = context.createTexture({ name: 'textbook board', width, height, format: 'RGBA8' });
  }

  async step(generations: number, task?: TaskOptions): Promise<void> {
    const slices = new Slices(this.#context, sharedSizer(this.#context, 'textbook', 2 ** 18), task);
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

/**
 * Reads and writes a packed board once a "generation", and does nothing else: no pass of one generation can be faster.
 * It draws into an engine's own textures, which is harmless only because it copies the same cells to and fro.
 */
export function boardCopier(textures: BoardTextures): (generations: number, task?: TaskOptions) => Promise<void> {
  const shader = textures.shader('copy', copySource);
  const sizer = sharedSizer(textures.context, 'board copy');
  return async (generations, task) => {
    const slices = new Slices(textures.context, sizer, task);
    for (let generation = 0; generation < generations; generation++) {
      for (const { current, other } of textures.tiles) {
        const [tile, target] = generation % 2 === 0 ? [current, other] : [other, current];
        await slices.draw(shader, { target, areas: [wholeRect(target)], uniforms: { tile, firstBlock: [0, 0] } });
      }
    }
    await slices.finish();
  };
}
