import { cutAlongGrid, type Rect, type Size } from '../../core/geometry.ts';
import type { GlContext } from '../../gl/context.ts';
import type { Texture } from '../../gl/texture.ts';
import { SAMPLE_FORMAT, sizeInSamples } from './samples.ts';

/** What shaders/view/overview.glsl reads. */
export type OverviewUniforms = {
  readonly overview: Texture;
  readonly overviewSize: readonly [number, number];
  readonly foldShift: number;
};

/** Texels to draw, and what takes each to its sample on the board. */
export interface Strip {
  readonly areas: Rect[];
  readonly shift: readonly [number, number];
}

/** The samples of one size for a whole board. A level too long for a texture is folded into strips. */
export class OverviewLevel {
  readonly level: number;
  readonly size: Size;
  readonly texture: Texture;
  readonly uniforms: OverviewUniforms;
  readonly #fold: number;

  constructor(context: GlContext, board: Size, level: number, longestSide: number) {
    const foldShift = Math.floor(Math.log2(longestSide));
    const { width, height } = sizeInSamples(board, level);
    this.level = level;
    this.size = { width, height };
    // With strips both ways there is nothing to gain by folding.
    this.#fold = Math.min(width, height) > 2 ** foldShift ? 2 ** 30 : 2 ** foldShift;
    this.texture = context.createTexture({
      name: `overview level ${level}`,
      format: SAMPLE_FORMAT,
      width: Math.min(width, this.#fold) * Math.ceil(height / this.#fold),
      height: Math.min(height, this.#fold) * Math.ceil(width / this.#fold),
    });
    this.uniforms = { overview: this.texture, overviewSize: [width, height], foldShift: Math.log2(this.#fold) };
  }

  /** Where rectangles of samples lie in the texture. */
  strips(samples: readonly Rect[]): Strip[] {
    const fold = this.#fold;
    const strips = new Map<number, Strip>();
    for (const piece of samples.flatMap((rect) => [...cutAlongGrid(rect, { width: fold, height: fold })])) {
      const [across, down] = [Math.floor(piece.x / fold), Math.floor(piece.y / fold)];
      const shift = [across * fold - down * this.size.width, down * fold - across * this.size.height] as const;
      const strip = strips.get(across + down) ?? { areas: [], shift };
      strip.areas.push({ ...piece, x: piece.x - shift[0], y: piece.y - shift[1] });
      strips.set(across + down, strip);
    }
    return [...strips.values()];
  }
}
