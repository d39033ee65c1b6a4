import copySource from '../../../../shaders/sim/copy.frag';
import { cutIntoPieces, type Rect, wholeRect } from '../../../core/geometry.ts';
import type { Shader, Uniforms } from '../../../gl/shader.ts';
import type { Slices } from '../../../gl/slices.ts';
import type { Texture } from '../../../gl/texture.ts';
import type { Tiles } from '../tiles.ts';

/** Changes part of a tile in place: draws its new blocks into a scratch texture, and copies them back. */
export class Rewriter {
  readonly copy: Shader;
  readonly #tiles: Tiles;

  constructor(tiles: Tiles) {
    this.#tiles = tiles;
    this.copy = tiles.shader('copy', copySource);
  }

  /** Cuts blocks into strips that fit a scratch texture. */
  strips(blocks: Rect): Rect[] {
    const { context, layout } = this.#tiles;
    const { width, height } = this.#scratchFor(blocks);
    // A stamp is uploaded with a row of texels for each row of cells, and that texture must fit too.
    const tallest = Math.floor(context.maxTextureSize / layout.block.height);
    return cutIntoPieces(blocks, { width, height: Math.min(height, tallest) });
  }

  /** `shader` is built on write-block.glsl, whose uniforms are added here. */
  async rewrite(slices: Slices, tile: Texture, strip: Rect, shader: Shader, uniforms: Uniforms): Promise<void> {
    const scratch = this.#scratchFor(strip);
    await slices.draw(shader, {
      target: scratch,
      areas: [wholeRect(strip)],
      uniforms: { ...uniforms, tile, firstBlock: [strip.x, strip.y] },
    });
    await slices.draw(this.copy, {
      target: tile,
      areas: [strip],
      uniforms: { tile: scratch, firstBlock: [-strip.x, -strip.y] },
    });
  }

  #scratchFor(blocks: Rect): Texture {
    const { wide, tall } = this.#tiles.scratch;
    return blocks.width <= tall.width ? tall : wide;
  }
}
