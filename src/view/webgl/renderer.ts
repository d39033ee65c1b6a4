import type { Engine } from '../../core/engine.ts';
import { isSameSize } from '../../core/geometry.ts';
import { hasTextures, type TexturedBoard } from '../../engines/gpu/board-textures.ts';
import type { GpuDevice } from '../../engines/gpu/device.ts';
import type { GlContext } from '../../gl/context.ts';
import type { Camera } from '../camera.ts';
import type { Display } from '../display.ts';
import { windowFor } from '../ruler.ts';
import type { SampleWindow } from '../samples.ts';
import { type RendererOptions, StagedRenderer } from '../staged-renderer.ts';
import type { TorusPose } from '../torus-pose.ts';
import { FlatPass } from './flat-pass.ts';
import { Offscreen } from './offscreen.ts';
import { Overview } from './overview.ts';
import { SamplePainter, type TexturedSubject } from './painter.ts';
import { drawTorus, RollUpPass, windowForTorus } from './torus-pass.ts';

/**
 * Draws a GPU engine's board on its device's canvas, on demand.
 *
 * The samples are counted (gather.ts) from the tiles or the overview (overview.ts), compared with the last
 * ones if ages or trails are shown (trace.ts), coloured (painter.ts), and then spread over the pixels, flat
 * (flat-pass.ts) or round a torus (torus-pass.ts).
 */
export class WebGlRenderer extends StagedRenderer<TexturedBoard, Overview> {
  protected readonly shareAtFullSpeed = 1 / 6;
  readonly #context: GlContext;
  /** The canvas and `picture` each keep their own stages, so that neither throws away what the other has drawn. */
  readonly #main: { readonly painter: SamplePainter; readonly flat: FlatPass };
  readonly #offscreen: Offscreen;
  readonly #rollUp: RollUpPass;
  #torus: TorusPose | null = null;
  #rolled = 1;

  constructor({ context }: GpuDevice, options: RendererOptions) {
    super(options);
    this.#context = context;
    this.#main = { painter: new SamplePainter(context), flat: new FlatPass(context) };
    this.#rollUp = new RollUpPass(context);
    this.#offscreen = new Offscreen(context, new SamplePainter(context));
  }

  override setCamera(camera: Camera): void {
    super.setCamera(camera);
    this.#context.rightOfWay = this.frames.requestAndWait();
  }

  setTorus(pose: TorusPose | null, rolled = 1): void {
    this.#torus = pose;
    this.#rolled = rolled;
    if (rolled === 1) this.#rollUp.dispose();
    this.#context.rightOfWay = this.frames.requestAndWait();
  }

  override dispose(): void {
    super.dispose();
    for (const part of [...Object.values(this.#main), this.#offscreen, this.#rollUp]) part.dispose();
  }

  /** The engine reports a lost context to whoever runs it, so the renderer need only stop drawing. */
  protected override get isUsable(): boolean {
    return super.isUsable && !this.#context.isLost;
  }

  protected override windowFor(camera: Camera): SampleWindow {
    return this.#torus ? windowForTorus(camera, this.#torus) : windowFor(camera);
  }

  /** At every level, it is the overview that tells which cells are active. */
  protected override showsOverview(window: SampleWindow, display: Display): boolean {
    return display.coloring === 'activity' || super.showsOverview(window, display);
  }

  protected accept(engine: Engine): TexturedBoard {
    if (!hasTextures(engine)) throw new TypeError('The WebGL renderer draws only GPU engines.');
    return engine;
  }

  protected createOverview(engine: TexturedBoard): Overview {
    return new Overview(engine);
  }

  protected async drawOnCanvas(subject: TexturedSubject, camera: Camera): Promise<boolean> {
    const { canvas } = this.#context;
    const { pixels } = camera;
    if (!isSameSize(canvas, pixels)) Object.assign(canvas, pixels);
    const { painter, flat } = this.#main;
    const painting = painter.paint(subject, this.windowFor(camera));
    const [{ display }, pose] = [subject, this.#torus];
    if (!pose) flat.draw(null, painting, camera, display);
    else if (this.#rolled < 1) this.#rollUp.draw(painting, { camera, display, pose }, this.#rolled);
    else drawTorus(this.#context, null, painting, { camera, display, pose });
    await this.#context.finish();
    return painter.isFading;
  }

  protected createOffscreen(): Offscreen {
    return new Offscreen(this.#context, this.#main.painter.branch());
  }

  protected trace(subject: TexturedSubject, window: SampleWindow): void {
    this.#main.painter.follow(subject, window);
  }

  protected drawPicture(subject: TexturedSubject, camera: Camera): Promise<ImageData> {
    return this.#offscreen.draw(subject, camera, null);
  }
}
