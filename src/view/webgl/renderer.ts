import type { Engine } from '../../core/engine.ts';
import { isSameSize, wholeRect } from '../../core/geometry.ts';
import { isCancellation } from '../../core/task.ts';
import { hasTextures, type TexturedBoard } from '../../engines/gpu/board-textures.ts';
import type { GpuDevice } from '../../engines/gpu/device.ts';
import type { GlContext } from '../../gl/context.ts';
import { GrowingTexture } from '../../gl/growing-texture.ts';
import type { Camera } from '../camera.ts';
import { DEFAULT_DISPLAY, type Display } from '../display.ts';
import { Frames } from '../frames.ts';
import type { Renderer, UpdateOptions } from '../renderer.ts';
import type { TorusPose } from '../torus-pose.ts';
import { FlatPass } from './flat-pass.ts';
import { Overview } from './overview.ts';
import { SamplePainter, type Subject } from './painter.ts';
import { windowFor } from './ruler.ts';
import { OVERVIEW_LEVEL, type SampleWindow } from './samples.ts';
import { drawTorus, windowForTorus } from './torus-pass.ts';

/** The most of a run's time that frames may take. The overview may take as much again while the frames show it. */
const SHARE = { atFullSpeed: 1 / 6, atSetSpeed: 1 / 2 };
/** An overview that serves only the minimap and the contrast gets less time, and is refreshed less often. */
const BACKGROUND = { share: 1 / 25, periodMs: 200 };
/** A new board's first frame waits this long for its overview, so that a small board never flashes up without one. */
const FIRST_OVERVIEW_WAIT_MS = 150;

interface ShownBoard {
  readonly engine: TexturedBoard;
  readonly overview: Overview;
  /** From this time on, it is drawn even without an overview. */
  readonly shownFrom: number;
}

/**
 * Draws a GPU engine's board on its device's canvas, on demand.
 *
 * A frame is made in stages. The cells in view are counted into samples (gather.ts), from the tiles when close and from
 * the overview (overview.ts) when far. The samples are coloured (painter.ts), and then spread over the pixels, flat
 * (flat-pass.ts) or round a torus (torus-pass.ts). Each stage is kept until what it depends on changes, so a short
 * pan redraws only the last.
 */
export class WebGlRenderer implements Renderer {
  readonly #context: GlContext;
  readonly #onError: (error: unknown) => void;
  readonly #frames = new Frames(() => this.#drawFrame());
  readonly #listeners = new Set<() => void>();
  /** The canvas and `picture` each keep their own stages, so that neither throws away what the other has drawn. */
  readonly #main: { readonly painter: SamplePainter; readonly flat: FlatPass };
  readonly #offscreen: { readonly painter: SamplePainter; readonly flat: FlatPass; readonly target: GrowingTexture };
  #board: ShownBoard | undefined;
  #display = DEFAULT_DISPLAY;
  #camera: Camera | undefined;
  #torus: TorusPose | null = null;
  #run = { isRunning: false, isFullSpeed: false };
  #isDisposed = false;

  constructor({ context }: GpuDevice, { onError }: { readonly onError: (error: unknown) => void }) {
    this.#context = context;
    this.#onError = onError;
    this.#main = { painter: new SamplePainter(context), flat: new FlatPass(context) };
    const target = new GrowingTexture(context, { name: 'picture', format: 'RGBA8' });
    this.#offscreen = { painter: new SamplePainter(context), flat: new FlatPass(context), target };
  }

  setDisplay(display: Display): void {
    const hasNewColoring = display.coloring !== this.#display.coloring;
    this.#display = display;
    if (hasNewColoring) this.#refreshOverview().catch(this.#onError);
    this.#frames.request();
    this.#announce();
  }

  setCamera(camera: Camera): void {
    this.#camera = camera;
    this.#context.rightOfWay = this.#frames.requestAndWait();
  }

  setTorus(pose: TorusPose | null): void {
    this.#torus = pose;
    this.#context.rightOfWay = this.#frames.requestAndWait();
  }

  onChange(listener: () => void): void {
    this.#listeners.add(listener);
  }

  async update(engine: Engine, { isRunning = false, isFullSpeed = false, signal }: UpdateOptions = {}): Promise<void> {
    if (!hasTextures(engine)) throw new TypeError('The WebGL renderer draws only GPU engines.');
    if (!this.#isUsable || engine.isDisposed) return;
    this.#run = { isRunning, isFullSpeed };
    const { overview } = this.#adopt(engine);
    if (!isRunning || overview.version === 0) {
      this.#frames.request();
      return this.#refreshOverview(signal);
    }

    const share = isFullSpeed ? SHARE.atFullSpeed : SHARE.atSetSpeed;
    const isActivity = this.#display.coloring === 'activity';
    const showsOverview = isActivity || (this.#window?.level ?? 0) >= OVERVIEW_LEVEL;
    const waitMs = showsOverview
      ? Math.max(overview.time.waitMs(share), this.#frames.waitMs(share))
      : overview.time.waitMs(BACKGROUND.share, BACKGROUND.periodMs);
    if (waitMs === 0 && !document.hidden) await this.#refreshOverview(signal, false);
    // A frame that shows the overview waits for a new one. With the old one it would either look the same, or put
    // the colours of activity where the cells no longer are.
    if (waitMs === 0 || !showsOverview) await this.#frames.offer(share);
  }

  async picture(camera: Camera, changes: Partial<Display> = {}): Promise<ImageData | null> {
    const subject = this.#subjectFor(camera);
    if (!subject || subject.overview.version === 0) return null;
    const { painter, flat, target } = this.#offscreen;
    const display = { ...subject.display, ...changes, isLowFlicker: false };
    try {
      const texture = target.holding(camera.pixels);
      flat.draw(texture, painter.paint({ ...subject, display }, windowFor(camera)), camera, display);
      const colors = await this.#context.readColors(texture, wholeRect(camera.pixels));
      return new ImageData(colors, camera.pixels.width, camera.pixels.height);
    } catch (error) {
      if (this.#isUsable) throw error;
      return null;
    }
  }

  dispose(): void {
    this.#isDisposed = true;
    this.#frames.cancel();
    this.#listeners.clear();
    this.#board?.overview.dispose();
    for (const part of [...Object.values(this.#main), ...Object.values(this.#offscreen)]) part.dispose();
  }

  /** The engine reports a lost context to whoever runs it, so the renderer need only stop drawing. */
  get #isUsable(): boolean {
    return !this.#isDisposed && !this.#context.isLost;
  }

  get #window(): SampleWindow | undefined {
    return this.#camera && (this.#torus ? windowForTorus(this.#camera, this.#torus) : windowFor(this.#camera));
  }

  #adopt(engine: TexturedBoard): ShownBoard {
    if (this.#board?.engine !== engine) {
      const overview = new Overview(engine);
      this.#board?.overview.dispose();
      this.#board = { engine, overview, shownFrom: performance.now() + FIRST_OVERVIEW_WAIT_MS };
    }
    return this.#board;
  }

  #subjectFor({ board }: Camera): Subject | null {
    if (!this.#board || !this.#isUsable) return null;
    const { engine, overview } = this.#board;
    if (engine.isDisposed || !isSameSize(engine, board)) return null;
    return { engine, overview, display: this.#display, isRunning: this.#run.isRunning };
  }

  async #refreshOverview(signal?: AbortSignal, thenDraws = true): Promise<void> {
    const board = this.#board;
    if (!board) return;
    const { engine, overview } = board;
    const { version } = overview;
    try {
      await overview.refresh(this.#display.coloring === 'activity', signal);
    } catch (error) {
      if (!isCancellation(error) && this.#isUsable && this.#board === board && !engine.isDisposed) throw error;
    }
    if (overview.version === version) return;
    if (thenDraws) this.#frames.request();
    this.#announce();
  }

  #announce(): void {
    for (const listener of this.#listeners) listener();
  }

  async #drawFrame(): Promise<void> {
    const camera = this.#camera;
    const window = this.#window;
    const subject = camera && this.#subjectFor(camera);
    if (!subject || !window) return;
    const waitMs = subject.overview.version === 0 ? (this.#board?.shownFrom ?? 0) - performance.now() : 0;
    if (waitMs > 0 && window.level > 0) return this.#frames.requestWithin(waitMs);

    try {
      const { canvas } = this.#context;
      const { pixels } = camera;
      if (!isSameSize(canvas, pixels)) Object.assign(canvas, pixels);
      const { painter, flat } = this.#main;
      const painting = painter.paint(subject, window);
      if (this.#torus) drawTorus(this.#context, painting, { camera, display: subject.display, pose: this.#torus });
      else flat.draw(null, painting, camera, subject.display);
      await this.#context.finish();
      if (painter.isFading && !this.#run.isFullSpeed) this.#frames.request();
    } catch (error) {
      if (this.#isUsable) this.#onError(error);
    }
  }
}
