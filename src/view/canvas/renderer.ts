import type { Engine } from '../../core/engine.ts';
import { DeviceError } from '../../core/errors.ts';
import { isSameSize } from '../../core/geometry.ts';
import { type CpuBoard, hasCells } from '../../engines/cpu/board-cells.ts';
import type { Camera } from '../camera.ts';
import type { OffscreenStages } from '../recording.ts';
import type { UpdateOptions } from '../renderer.ts';
import { windowFor } from '../ruler.ts';
import type { SampleWindow } from '../samples.ts';
import { type RendererOptions, StagedRenderer } from '../staged-renderer.ts';
import type { TorusPose } from '../torus-pose.ts';
import { drawFlat } from './flat-pass.ts';
import { Overview } from './overview.ts';
import { type CountedSubject, type PaintedSamples, SamplePainter } from './painter.ts';

/**
 * Draws a CPU engine's board on a 2D canvas, on demand. It has no 3D view.
 *
 * The engine's own threads count the samples (gather.ts, overview.ts), so the page's thread only does work that grows
 * with the canvas and not with the board: it colours them (painter.ts) and spreads them over the pixels (flat-pass.ts).
 */
export class CanvasRenderer extends StagedRenderer<CpuBoard, Overview> {
  /** A frame costs more here than on a GPU, and with less a run would look like a slide show. */
  protected readonly shareAtFullSpeed = 1 / 4;
  readonly #context: CanvasRenderingContext2D;
  readonly #painter = new SamplePainter();
  #image = new ImageData(1, 1);
  #drawn: { readonly painting: PaintedSamples; readonly camera: Camera } | undefined;

  constructor(canvas: HTMLCanvasElement, options: RendererOptions) {
    super(options);
    // This keeps the canvas off the GPU, which may be the very thing that has failed.
    const context = canvas.getContext('2d', { willReadFrequently: true });
    if (!context) throw new DeviceError('This browser lets the page draw neither with WebGL2 nor in 2D.');
    this.#context = context;
  }

  setTorus(pose: TorusPose | null): void {
    refuseTorus(pose);
  }

  override update(engine: Engine, options?: UpdateOptions): Promise<void> {
    this.#painter.isDue = true;
    return super.update(engine, options);
  }

  protected accept(engine: Engine): CpuBoard {
    if (!hasCells(engine)) throw new TypeError('The 2D renderer draws only CPU engines.');
    return engine;
  }

  protected createOverview(engine: CpuBoard): Overview {
    return new Overview(engine);
  }

  protected async drawOnCanvas(subject: CountedSubject, camera: Camera): Promise<boolean> {
    const painting = await this.#painter.paint(subject, windowFor(camera));
    if (this.#drawn?.painting === painting && this.#drawn.camera === camera) return false;
    this.#drawn = { painting, camera };
    const { canvas } = this.#context;
    const { pixels } = camera;
    if (!isSameSize(canvas, pixels)) Object.assign(canvas, pixels);
    if (!isSameSize(this.#image, pixels)) this.#image = new ImageData(pixels.width, pixels.height);
    drawFlat(this.#image, painting, camera, subject.display);
    this.#context.putImageData(this.#image, 0, 0);
    return this.#painter.isFading;
  }

  protected createOffscreen(): OffscreenStages<CpuBoard, Overview> {
    const painter = this.#painter.branch();
    return {
      windowFor,
      draw: (subject, camera, torus): Promise<ImageData> => {
        refuseTorus(torus);
        return imageOf(painter, subject, camera);
      },
      dispose: (): void => {},
    };
  }

  protected trace(subject: CountedSubject, window: SampleWindow): Promise<void> {
    return this.#painter.follow(subject, window);
  }

  protected drawPicture(subject: CountedSubject, camera: Camera): Promise<ImageData> {
    return imageOf(new SamplePainter(), subject, camera);
  }
}

function refuseTorus(pose: TorusPose | null): void {
  if (pose) throw new TypeError('The 2D renderer has no 3D view.');
}

async function imageOf(painter: SamplePainter, subject: CountedSubject, camera: Camera): Promise<ImageData> {
  const painting = await painter.paint(subject, windowFor(camera));
  const image = new ImageData(camera.pixels.width, camera.pixels.height);
  drawFlat(image, painting, camera, subject.display);
  return image;
}
