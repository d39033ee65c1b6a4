import { wholeRect } from '../../core/geometry.ts';
import type { TexturedBoard } from '../../engines/gpu/board-textures.ts';
import type { GlContext } from '../../gl/context.ts';
import { GrowingTexture } from '../../gl/growing-texture.ts';
import type { Camera } from '../camera.ts';
import type { OffscreenStages } from '../recording.ts';
import { windowFor } from '../ruler.ts';
import type { SampleWindow } from '../samples.ts';
import type { TorusPose } from '../torus-pose.ts';
import { FlatPass } from './flat-pass.ts';
import type { Overview } from './overview.ts';
import type { SamplePainter, TexturedSubject } from './painter.ts';
import { drawTorus, windowForTorus } from './torus-pass.ts';

/** Draws into a texture and reads that back. It disposes of the painter that it is given. */
export class Offscreen implements OffscreenStages<TexturedBoard, Overview> {
  readonly #context: GlContext;
  readonly #painter: SamplePainter;
  readonly #flat: FlatPass;
  readonly #target: GrowingTexture;

  constructor(context: GlContext, painter: SamplePainter) {
    this.#context = context;
    this.#painter = painter;
    this.#flat = new FlatPass(context);
    this.#target = new GrowingTexture(context, { name: 'picture', format: 'RGBA8' });
  }

  windowFor(camera: Camera, torus: TorusPose | null): SampleWindow {
    return torus ? windowForTorus(camera, torus) : windowFor(camera);
  }

  async draw(subject: TexturedSubject, camera: Camera, torus: TorusPose | null): Promise<ImageData> {
    const { display } = subject;
    const { pixels } = camera;
    const target = this.#target.holding(pixels);
    const painting = this.#painter.paint(subject, this.windowFor(camera, torus));
    if (torus) drawTorus(this.#context, target, painting, { camera, display, pose: torus });
    else this.#flat.draw(target, painting, camera, display);
    const image = new ImageData(await this.#context.readColors(target, wholeRect(pixels)), pixels.width, pixels.height);
    if (torus) reverseRows(image);
    return image;
  }

  dispose(): void {
    for (const part of [this.#painter, this.#flat, this.#target]) part.dispose();
  }
}

function reverseRows({ data, width, height }: ImageData): void {
  const rowBytes = 4 * width;
  for (let top = 0, bottom = (height - 1) * rowBytes; top < bottom; top += rowBytes, bottom -= rowBytes) {
    const row = data.slice(top, top + rowBytes);
    data.copyWithin(top, bottom, bottom + rowBytes);
    data.set(row, bottom);
  }
}
