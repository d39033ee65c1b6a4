import presentSource from '../../../shaders/view/present.frag';
import { wholeRect } from '../../core/geometry.ts';
import type { GlContext } from '../../gl/context.ts';
import { GrowingTexture } from '../../gl/growing-texture.ts';
import { Shader } from '../../gl/shader.ts';
import type { Texture } from '../../gl/texture.ts';
import type { Camera } from '../camera.ts';
import { type Display, paletteOf, unitColor } from '../display.ts';
import { FLOATS_PER_MARK, rulerFor } from '../ruler.ts';
import type { PaintedSamples } from './painter.ts';

const PRESENT = new Shader({ name: 'flat view', fragment: presentSource });

/** Draws a painting as a camera sees it, with the grid and the seam. */
export class FlatPass {
  readonly #context: GlContext;
  readonly #rulers: GrowingTexture;
  #ruled: { camera: Camera; display: Display } | undefined;

  constructor(context: GlContext) {
    this.#context = context;
    this.#rulers = new GrowingTexture(context, { name: 'rulers', format: 'RGBA32UI' });
  }

  /** `painting` must hold the samples that this camera sees. A null target is the canvas. */
  draw(target: Texture | null, painting: PaintedSamples, camera: Camera, display: Display): void {
    const { pixels } = camera;
    const rulers = this.#rulers.holding({ width: Math.max(pixels.width, pixels.height), height: 2 });
    if (this.#ruled?.camera !== camera || this.#ruled.display !== display) {
      const marks = new Float32Array(rulers.width * rulers.height * FLOATS_PER_MARK);
      marks.set(rulerFor('x', camera, painting.window, display));
      marks.set(rulerFor('y', camera, painting.window, display), rulers.width * FLOATS_PER_MARK);
      rulers.upload(new Uint32Array(marks.buffer));
      this.#ruled = { camera, display };
    }

    const theme = paletteOf(display);
    const uniforms = {
      painted: painting.texture,
      texelSize: [1 / painting.texture.width, 1 / painting.texture.height],
      rulers,
      rowOrder: target ? [0, 1] : [pixels.height - 1, -1],
      deadColor: unitColor(theme.dead),
      gridColor: unitColor(theme.grid),
      seamColor: unitColor(theme.accent),
    };
    this.#context.draw(PRESENT, { target, areas: [wholeRect(pixels)], uniforms });
  }

  dispose(): void {
    this.#rulers.dispose();
  }
}
