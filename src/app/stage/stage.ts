import { type Point, type Rect, wholeRect } from '../../core/geometry.ts';
import { Observable } from '../../core/observable.ts';
import type { ThemeId } from '../../core/themes.ts';
import { GpuDevice } from '../../engines/gpu/device.ts';
import type { GpuEngine } from '../../engines/gpu/engine.ts';
import type { Simulation } from '../../simulation/simulation.ts';
import { Camera, type Viewport } from '../../view/camera.ts';
import { DEFAULT_DISPLAY, type Display } from '../../view/display.ts';
import { WebGlRenderer } from '../../view/webgl/renderer.ts';
import { find } from '../dom.ts';
import type { Layout } from '../services/layout.ts';
import { Overlay } from './overlay.ts';

export interface StageParts {
  readonly canvas: HTMLCanvasElement;
  readonly device: GpuDevice;
  readonly simulation: Simulation<GpuEngine>;
  readonly layout: Layout;
  readonly theme: Observable<ThemeId>;
  readonly onError: (error: unknown) => void;
  /** Aborting it frees the GPU. */
  readonly signal: AbortSignal;
}

/** A run that reaches less than this share of the speed asked for wants all the time it can get. */
const KEEPING_UP = 0.8;

/** Keeps the picture of the board in step with the simulation, the camera and the window. */
export class Stage {
  readonly canvas: HTMLCanvasElement;
  readonly theme: Observable<ThemeId>;
  /** Set it to move. When the board's size changes, it shows the whole new board. */
  readonly camera: Observable<Camera>;
  /** Replaced along with the device. */
  readonly view: Observable<WebGlRenderer>;
  readonly overlay: Overlay;

  readonly #parts: StageParts;
  #device: GpuDevice;
  /** The last fit, which is kept up as the room for it changes, until the camera is moved. */
  #fitted: { readonly area: Rect; readonly pose: string } | null = null;

  constructor(parts: StageParts) {
    const { canvas, device, simulation, theme, onError, signal } = parts;
    this.#parts = parts;
    this.#device = device;
    this.canvas = canvas;
    this.theme = theme;
    this.camera = new Observable(new Camera(simulation.state, viewportOf(canvas)));
    this.view = new Observable(new WebGlRenderer(device, { onError }));
    this.overlay = new Overlay(find<HTMLCanvasElement>('#overlay'), this.camera);

    theme.onChange(() => this.overlay.redraw());
    this.camera.watch((camera) => {
      if (signal.aborted) return;
      canvas.dataset.view = poseOf(camera);
      this.view.value.setCamera(camera);
      this.overlay.redraw();
    });
    this.#followSimulation();
    this.#followWindow();
    signal.addEventListener('abort', () => {
      this.#release();
      // The canvas's own buffers are on the GPU too.
      Object.assign(canvas, { width: 1, height: 1 });
    });
  }

  get device(): GpuDevice {
    return this.#device;
  }

  /** After a lost context has been restored: a new device and view on the same canvas. */
  remakeDevice(): GpuDevice {
    this.#release();
    this.#device = new GpuDevice({ canvas: this.canvas });
    const view = new WebGlRenderer(this.#device, { onError: this.#parts.onError });
    view.setCamera(this.camera.value);
    this.view.value = view;
    this.#focusView();
    return this.#device;
  }

  /** Shows all of `area`, by default the board, clear of the panel. */
  fit(area: Rect = wholeRect(this.camera.value.board)): void {
    const { board, viewport } = this.camera.value;
    const { width, height } = this.#parts.layout.clearing;
    const { zoom } = new Camera(board, { ...viewport, width, height }).fit(area);
    this.#centre({ x: area.x + area.width / 2, y: area.y + area.height / 2 }, zoom);
    this.#fitted = { area, pose: poseOf(this.camera.value) };
  }

  /** Brings a cell to the middle of what the panel leaves clear. `zoom` is in CSS pixels a cell. */
  centreOn(cell: Point, zoom = this.camera.value.zoom): void {
    this.#centre({ x: cell.x + 0.5, y: cell.y + 0.5 }, zoom);
  }

  /** The middle of what the panel leaves clear, as a point of the screen. */
  get middle(): Point {
    const { x, y, width, height } = this.#parts.layout.clearing;
    return { x: x + width / 2, y: y + height / 2 };
  }

  #centre(point: Point, zoom: number): void {
    const camera = this.camera.value.withPose({ ...point, zoom });
    const { x, y } = this.middle;
    this.camera.value = camera.dragBy(x - camera.viewport.width / 2, y - camera.viewport.height / 2);
  }

  async #draw(signal?: AbortSignal): Promise<void> {
    const { engine, isRunning, isLost, speed, generationsPerSecond } = this.#parts.simulation.state;
    if (isLost || this.#parts.signal.aborted) return;
    const isFullSpeed = generationsPerSecond < KEEPING_UP * speed;
    await this.view.value.update(engine, { isRunning, isFullSpeed, signal });
  }

  #followSimulation(): void {
    const { simulation, onError } = this.#parts;
    simulation.observe({ afterBatch: ({ signal }) => this.#draw(signal) });
    simulation.subscribe((state, previous) => {
      if (state.width !== previous.width || state.height !== previous.height) {
        this.camera.value = this.camera.value.withBoard(state);
        this.fit();
      }
      const isOtherBoard = state.engine !== previous.engine || state.revision !== previous.revision;
      if (isOtherBoard || state.isRunning !== previous.isRunning) this.#draw().catch(onError);
    });
  }

  #followWindow(): void {
    const { signal, layout } = this.#parts;
    const measure = (): void => {
      this.camera.value = this.camera.value.withViewport(viewportOf(this.canvas));
    };
    // Moving to a screen of another density changes the pixel ratio without any resize.
    const followRatio = (): void => {
      measure();
      matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', followRatio, {
        once: true,
        signal,
      });
    };
    addEventListener('resize', measure, { signal });
    followRatio();
    layout.onClearingChange(() => {
      if (signal.aborted) return;
      this.#focusView();
      if (this.#fitted?.pose === poseOf(this.camera.value)) this.fit(this.#fitted.area);
    });
  }

  #focusView(): void {
    const { x, y } = this.middle;
    const { width, height } = viewportOf(this.canvas);
    this.setDisplay({ focus: { x: x / width, y: y / height } });
  }

  display = DEFAULT_DISPLAY;

  setDisplay(changes: Partial<Display>): void {
    this.display = { ...this.display, ...changes };
    this.view.value.setDisplay(this.display);
  }

  #release(): void {
    this.view.value.dispose();
    this.#device.dispose();
  }
}

function poseOf({ x, y, zoom }: Camera): string {
  return [x, y, zoom].join();
}

function viewportOf(canvas: HTMLCanvasElement): Viewport {
  const { width, height } = canvas.getBoundingClientRect();
  return { width, height, pixelRatio: devicePixelRatio };
}
