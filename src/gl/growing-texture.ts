import type { Size } from '../core/geometry.ts';
import type { GlContext } from './context.ts';
import type { Texture, TextureSpec } from './texture.ts';

/** Sizes are rounded up to this, so that zooming or resizing does not make a texture for every frame. */
const GROWTH_STEP = 128;

/** A texture that grows to whatever it is asked to hold, losing its content when it does. */
export class GrowingTexture {
  readonly #context: GlContext;
  readonly #spec: Omit<TextureSpec, keyof Size>;
  #texture: Texture | undefined;

  constructor(context: GlContext, spec: Omit<TextureSpec, keyof Size>) {
    this.#context = context;
    this.#spec = spec;
  }

  holding({ width, height }: Size): Texture {
    const old = this.#texture;
    if (old && old.width >= width && old.height >= height) return old;
    const grown = (needed: number, had = 0): number =>
      needed <= GROWTH_STEP ? Math.max(needed, had) : Math.max(Math.ceil(needed / GROWTH_STEP) * GROWTH_STEP, had);
    const size = { width: grown(width, old?.width), height: grown(height, old?.height) };
    this.#texture = this.#context.createTexture({ ...this.#spec, ...size });
    old?.dispose();
    return this.#texture;
  }

  dispose(): void {
    this.#texture?.dispose();
    this.#texture = undefined;
  }
}
