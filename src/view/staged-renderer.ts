import type { Engine } from '../core/engine.ts';
import { isSameSize } from '../core/geometry.ts';
import { isCancellation } from '../core/task.ts';
import type { Camera } from './camera.ts';
import { DEFAULT_DISPLAY, type Display } from './display.ts';
import { Frames } from './frames.ts';
import { type OffscreenStages, StagedRecording } from './recording.ts';
import type { Recording, Renderer, UpdateOptions } from './renderer.ts';
import { windowFor } from './ruler.ts';
import { OVERVIEW_LEVEL, type SampleWindow } from './samples.ts';
import type { BoardOverview, DrawnEngine, Subject } from './subject.ts';
import type { TorusPose } from './torus-pose.ts';
import { needsTraces } from './traces.ts';

/** The most of a run's time that frames may take. The overview may take as much again while the frames show it. */
const SHARE_AT_SET_SPEED = 1 / 2;
/** An overview that serves only the minimap and the contrast gets less time, and is refreshed less often. */
const BACKGROUND = { share: 1 / 25, periodMs: 200 };
/** A new board's first frame waits this long for its overview, so that a small board never flashes up without one. */
const FIRST_OVERVIEW_WAIT_MS = 150;

export interface RendererOptions {
  /** Hears of frames that fail. */
  readonly onError: (error: unknown) => void;
}

/**
 * What the renderers share: when to draw, and when to count the whole board again.
 *
 * A frame is made in stages. The cells in view are counted into samples, from the board when close and from the
 * overview when far. The samples are coloured, and then spread over the pixels. A subclass supplies the stages, and
 * keeps each until what it depends on changes, so that a short pan redraws only the last.
 */
export abstract class StagedRenderer<Drawn extends DrawnEngine, Overview extends BoardOverview> implements Renderer {
  beforeFrame = (): void => {};
  /** The share of the time that frames may take from a run that wants all it can get. */
  protected abstract readonly shareAtFullSpeed: number;
  protected readonly frames = new Frames(
    () => this.#drawFrame(),
    () => this.beforeFrame(),
  );
  readonly #onError: (error: unknown) => void;
  readonly #listeners = new Set<() => void>();
  /** From `shownFrom` on, the board is drawn even without an overview. */
  #board: { readonly engine: Drawn; readonly overview: Overview; readonly shownFrom: number } | undefined;
  #display = DEFAULT_DISPLAY;
  #camera: Camera | undefined;
  #run = { isRunning: false, isFullSpeed: false };
  #lineage: object = this;
  #updatedGeneration = 0;
  #isDisposed = false;

  constructor({ onError }: RendererOptions) {
    this.#onError = onError;
  }

  setDisplay(display: Display): void {
    const hasNewColoring = display.coloring !== this.#display.coloring;
    this.#display = display;
    if (hasNewColoring) this.#refreshOverview().catch(this.#onError);
    this.frames.request();
    this.#announce();
  }

  setCamera(camera: Camera): void {
    this.#camera = camera;
    this.frames.request();
  }

  abstract setTorus(pose: TorusPose | null, rolled?: number): void;

  onChange(listener: () => void): void {
    this.#listeners.add(listener);
  }

  async update(engine: Engine, options: UpdateOptions = {}): Promise<void> {
    const { isRunning = false, isFullSpeed = false, lineage = engine, signal } = options;
    const drawn = this.accept(engine);
    if (!this.isUsable || drawn.isDisposed) return;
    this.#run = { isRunning, isFullSpeed };
    const isNextGeneration = drawn.generation === this.#updatedGeneration + 1;
    this.#updatedGeneration = drawn.generation;
    const overview = this.#adopt(drawn, lineage);
    if (!isRunning || overview.version === 0) {
      this.frames.request();
      await this.#refreshOverview(signal);
      // Trails fade even on a board that no longer changes.
      if (await this.#followTraces()) this.frames.request();
      return;
    }

    const share = isFullSpeed ? this.shareAtFullSpeed : SHARE_AT_SET_SPEED;
    const showsOverview = this.#camera && this.showsOverview(this.windowFor(this.#camera), this.#display);
    const waitMs = showsOverview
      ? Math.max(overview.time.waitMs(share), this.frames.waitMs(share))
      : overview.time.waitMs(BACKGROUND.share, BACKGROUND.periodMs);
    if (waitMs === 0 && !document.hidden) await this.#refreshOverview(signal, false);
    // A generation counts towards ages and trails even if there is no time to draw it.
    if (isNextGeneration || !isFullSpeed) await this.#followTraces();
    // A frame that shows the overview waits for a new one. With the old one it would either look the same, or put
    // the colours of activity where the cells no longer are.
    if (waitMs === 0 || !showsOverview) await this.frames.offer(share);
  }

  async picture(camera: Camera, changes: Partial<Display> = {}): Promise<ImageData | null> {
    const subject = this.#subjectFor(camera);
    if (!subject || subject.overview.version === 0) return null;
    const wanted = { ...subject.display, ...changes };
    const coloring = wanted.coloring === 'age' ? 'plain' : wanted.coloring;
    const display = { ...wanted, coloring, hasTrails: false, isLowFlicker: false };
    try {
      return await this.drawPicture({ ...subject, display }, camera);
    } catch (error) {
      if (this.#isShown(subject.engine)) throw error;
      return null;
    }
  }

  record(changes: Partial<Display> = {}): Recording {
    return new StagedRecording({
      stages: this.createOffscreen(),
      lineage: this.#lineage,
      display: { ...this.#display, ...changes },
      accept: (engine) => this.accept(engine),
      createOverview: (engine) => this.createOverview(engine),
    });
  }

  dispose(): void {
    this.#isDisposed = true;
    this.frames.cancel();
    this.#listeners.clear();
    this.#board?.overview.dispose();
  }

  /** Throws if the engine is of a kind that this renderer cannot draw. */
  protected abstract accept(engine: Engine): Drawn;
  protected abstract createOverview(engine: Drawn): Overview;
  /** Stages that begin with the canvas's ages and trails. */
  protected abstract createOffscreen(): OffscreenStages<Drawn, Overview>;
  /** Resolves when the frame is finished, to whether it still has some of an earlier generation in it. */
  protected abstract drawOnCanvas(subject: Subject<Drawn, Overview>, camera: Camera): Promise<boolean>;
  /** Carries the canvas's ages and trails on to the present board, without drawing. */
  protected abstract trace(subject: Subject<Drawn, Overview>, window: SampleWindow): void | Promise<void>;
  protected abstract drawPicture(subject: Subject<Drawn, Overview>, camera: Camera): Promise<ImageData>;

  protected get isUsable(): boolean {
    return !this.#isDisposed;
  }

  /** The samples that the canvas shows. */
  protected windowFor(camera: Camera): SampleWindow {
    return windowFor(camera);
  }

  /** Whether a frame takes its samples, or a part of them, from the overview. */
  protected showsOverview(window: SampleWindow, _display: Display): boolean {
    return window.level >= OVERVIEW_LEVEL;
  }

  #adopt(engine: Drawn, lineage: object): Overview {
    this.#lineage = lineage;
    if (this.#board?.engine !== engine) {
      const overview = this.createOverview(engine);
      this.#board?.overview.dispose();
      this.#board = { engine, overview, shownFrom: performance.now() + FIRST_OVERVIEW_WAIT_MS };
    }
    return this.#board.overview;
  }

  /** Work on a board that has since been freed or replaced may fail, and that is no error. */
  #isShown(engine: Drawn): boolean {
    return this.isUsable && this.#board?.engine === engine && !engine.isDisposed;
  }

  #subjectFor(camera: Camera): Subject<Drawn, Overview> | null {
    if (!this.#board) return null;
    const { engine, overview } = this.#board;
    if (!this.#isShown(engine) || !isSameSize(engine, camera.board)) return null;
    return { engine, overview, lineage: this.#lineage, display: this.#display, isRunning: this.#run.isRunning };
  }

  async #refreshOverview(signal?: AbortSignal, thenDraws = true): Promise<void> {
    if (!this.#board) return;
    const { engine, overview } = this.#board;
    const { version } = overview;
    try {
      await overview.refresh(this.#display.coloring === 'activity', signal);
    } catch (error) {
      if (!isCancellation(error) && this.#isShown(engine)) throw error;
    }
    if (overview.version === version) return;
    if (thenDraws) this.frames.request();
    this.#announce();
  }

  /** Resolves to whether there are any. */
  async #followTraces(): Promise<boolean> {
    const camera = this.#camera;
    const subject = camera && needsTraces(this.#display) && this.#subjectFor(camera);
    if (!subject) return false;
    try {
      await this.trace(subject, this.windowFor(camera));
    } catch (error) {
      if (this.#isShown(subject.engine)) throw error;
    }
    return true;
  }

  #announce(): void {
    for (const listener of this.#listeners) listener();
  }

  async #drawFrame(): Promise<void> {
    const camera = this.#camera;
    const subject = camera && this.#subjectFor(camera);
    if (!subject) return;
    const waitMs = subject.overview.version === 0 ? (this.#board?.shownFrom ?? 0) - performance.now() : 0;
    if (waitMs > 0 && this.windowFor(camera).level > 0) return this.frames.requestWithin(waitMs);

    try {
      const isFading = await this.drawOnCanvas(subject, camera);
      if (isFading && !this.#run.isFullSpeed) this.frames.request();
    } catch (error) {
      if (this.#isShown(subject.engine)) this.#onError(error);
    }
  }
}
