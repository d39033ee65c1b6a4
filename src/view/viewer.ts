import type { Engine } from '../core/engine.ts';
import { isSameSize, type Point, type Rect, wholeRect } from '../core/geometry.ts';
import { Observable } from '../core/observable.ts';
import { type Aim, aimOf, comfortableAim, fittingAim, withAim } from './aim.ts';
import { Autopilot } from './autopilot.ts';
import { Camera, middleOf } from './camera.ts';
import { Chase, steerChase } from './chase.ts';
import { DEFAULT_DISPLAY, type Display } from './display.ts';
import { type MotionClock, SCREEN_CLOCK } from './motion.ts';
import { Navigation, type NavigationOptions } from './navigation.ts';
import { Overlay } from './overlay.ts';
import { Pointing } from './pointing.ts';
import type { Renderer, UpdateOptions } from './renderer.ts';
import { RollUp } from './roll-up.ts';
import { type Steering, steerCamera, steerTorus } from './steering.ts';
import { FIRST_TORUS_POSE, facingPoint, type TorusPose, withFacingPoint } from './torus-pose.ts';
import { watchViewport } from './viewport.ts';

export interface ViewerOptions {
  readonly canvas: HTMLCanvasElement;
  /** It draws on that canvas, or on one of its own that covers it exactly. Whoever made it disposes of it. */
  readonly renderer: Renderer;
  /** Measures the part of the canvas that controls leave clear, in CSS pixels. By default that is all of it. */
  readonly clearing?: () => Rect;
  readonly navigation?: NavigationOptions;
  /** Times the flights, and the rolling up of the torus. */
  readonly clock?: MotionClock;
  /** Aborting it ends the viewer. */
  readonly signal: AbortSignal;
}

/**
 * A board on a canvas, which the user can pan, zoom and turn. The canvas may have any size and lie anywhere in a page.
 * The viewer decides what is in view and its renderer draws that, so it works with any engine that has a renderer.
 */
export class Viewer {
  readonly canvas: HTMLCanvasElement;
  /** Replace it to carry on with the same view on another device. */
  readonly renderer: Observable<Renderer>;
  /** Set it to move. */
  readonly camera = new Observable(new Camera({ width: 1, height: 1 }, { width: 1, height: 1, pixelRatio: 1 }));
  readonly display = new Observable(DEFAULT_DISPLAY);
  /** Whether the 3D torus stands in the flat board's place. It opens facing the flat view's middle. */
  readonly showsTorus = new Observable(false);
  readonly torusPose = new Observable<TorusPose>(FIRST_TORUS_POSE);
  readonly pointing: Pointing;
  readonly overlay = new Overlay(this.camera, this.display);
  readonly navigation: Navigation;
  readonly clearing: () => Rect;
  readonly autopilot: Autopilot;
  /** Starts as the 3D view opens. Only the canvas shows it: a recording always has the finished torus. */
  readonly rollUp: RollUp;

  readonly #signal: AbortSignal;

  constructor({ canvas, renderer, clearing, navigation, clock = SCREEN_CLOCK, signal }: ViewerOptions) {
    this.canvas = canvas;
    this.renderer = new Observable(renderer);
    this.clearing = clearing ?? (() => wholeRect(this.camera.value.viewport));
    this.#signal = signal;
    this.autopilot = new Autopilot(this, clock);
    this.rollUp = new RollUp(clock);
    this.rollUp.isUnderWay.onChange((isRolling) => canvas.toggleAttribute('data-rolling', isRolling));
    this.pointing = new Pointing(this.camera, this.clearing, this.autopilot.isFlying);
    signal.addEventListener('abort', () => this.autopilot.release());
    signal.addEventListener('abort', () => this.rollUp.finish());
    // The board must not slide away under a stroke.
    canvas.addEventListener('pointerdown', () => this.autopilot.isFlying.value && this.autopilot.release(), { signal });
    this.navigation = new Navigation(canvas, () => this.steering, {
      ...navigation,
      onPoint: (point) => this.pointing.hover(point),
      onRelease: (point) => this.pointing.pin(this.camera.value.cellAt(point)),
      signal,
    });
    watchViewport(canvas, signal, (viewport) => {
      this.camera.value = this.camera.value.withViewport(viewport);
      this.reframe();
    });

    const tellRenderer = (source: Pick<Observable<unknown>, 'onChange'>, tell: (to: Renderer) => void): void => {
      for (const each of [source, this.renderer]) each.onChange(() => signal.aborted || tell(this.renderer.value));
      tell(renderer);
    };
    tellRenderer(this.camera, (to) => to.setCamera(this.camera.value));
    tellRenderer(this.display, (to) => to.setDisplay(this.display.value));
    for (const source of [this.torusPose, this.rollUp.progress]) {
      tellRenderer(source, (to) =>
        to.setTorus(this.showsTorus.value ? this.torusPose.value : null, this.rollUp.progress.value),
      );
    }
    // A frame may be drawn at any generation of a batch, so only then is it known where a chase has got to.
    this.renderer.watch((to) => {
      to.beforeFrame = (): unknown => this.autopilot.course.value instanceof Chase && this.autopilot.refresh();
    });
    this.showsTorus.onChange((isShown) => {
      if (isShown) this.rollUp.start();
      else this.rollUp.finish();
      this.navigation.breakOffGesture();
      // A course that turns the torus would take any other turn for the user's, and end.
      if (isShown && !this.autopilot.course.value?.turnsTorus) this.faceFlatView();
      else this.#frameTorus();
      this.autopilot.refresh();
    });
  }

  /** What a drag, the wheel and the arrows do now. */
  get steering(): Steering {
    if (this.showsTorus.value) return steerTorus(this.torusPose, () => this.rollUp.finish());
    const [course, usual] = [this.autopilot.course.value, steerCamera(this.camera)];
    return course instanceof Chase ? steerChase(course, this.autopilot, this.camera.value, usual) : usual;
  }

  /** The middle of the clearing, as a point of the canvas. */
  get middle(): Point {
    return middleOf(this.clearing());
  }

  /** Where the user is looking. In the 3D view that is the point which faces them. */
  get aim(): Aim {
    const aim = aimOf(this.camera.value, this.clearing());
    return this.showsTorus.value ? { ...aim, ...facingPoint(this.torusPose.value, this.camera.value.board) } : aim;
  }

  /** The camera's zoom, or during a flight the one at which it will land. */
  get chosenZoom(): number {
    return (this.autopilot.course.value?.aim() ?? this.camera.value).zoom;
  }

  /**
   * Shows an engine's board. Call it again after every change, and await it between a run's batches.
   * A board of a new size is fitted into view.
   */
  async show(engine: Engine, options?: UpdateOptions): Promise<void> {
    if (this.#signal.aborted) return;
    const { board } = this.camera.value;
    if (!isSameSize(engine, board)) {
      this.camera.value = this.camera.value.withBoard(engine);
      this.fit();
    }
    await this.renderer.value.update(engine, options);
  }

  setDisplay(changes: Partial<Display>): void {
    this.display.value = { ...this.display.value, ...changes };
  }

  /** Shows all of `area`, by default the board, in the clearing. The fit is kept up until the camera is moved. */
  fit(area: Rect = wholeRect(this.camera.value.board)): void {
    this.autopilot.jump({
      aim: (clearing = this.clearing()) => fittingAim(area, this.camera.value, clearing),
      turnsTorus: false,
    });
  }

  /** Flies until `area`, which may reach across the seam, is in the middle of the clearing with some room round it. */
  flyTo(area: Rect): void {
    this.autopilot.fly({
      aim: (clearing = this.clearing()) => comfortableAim(area, this.camera.value, clearing),
      turnsTorus: true,
    });
  }

  /** Like `fit`, by a flight, and in the 3D view too. */
  flyToFit(area: Rect): void {
    this.autopilot.fly({
      aim: (clearing = this.clearing()) => fittingAim(area, this.camera.value, clearing),
      turnsTorus: true,
    });
  }

  /** A zoom that is out of the camera's range is brought into it. */
  flyToAim(aim: Aim): void {
    this.autopilot.fly({ aim: () => this.camera.value.withPose(aim).pose, turnsTorus: true });
  }

  /** Flies to a cell, in the flat view, and zooms in if cells are smaller than `leastZoom` CSS pixels. */
  flyToCell({ x, y }: Point, leastZoom: number): void {
    this.showsTorus.value = false;
    this.flyToAim({ x: x + 0.5, y: y + 0.5, zoom: Math.max(this.chosenZoom, leastZoom) });
  }

  /** Brings a cell to the middle of the clearing at once, in the flat view. `zoom` is in CSS pixels a cell. */
  centreOn(cell: Point, zoom = this.camera.value.zoom): void {
    this.autopilot.release();
    this.showsTorus.value = false;
    this.camera.value = withAim(this.camera.value, { x: cell.x + 0.5, y: cell.y + 0.5, zoom }, this.clearing());
  }

  /** Gives the 3D torus its first tilt, and turns it until the middle of the flat view faces the user. */
  faceFlatView(): void {
    const [camera, frame] = [this.camera.value, this.clearing()];
    this.torusPose.value = withFacingPoint({ ...FIRST_TORUS_POSE, frame }, aimOf(camera, frame), camera.board);
  }

  /** Call it when the clearing has moved or changed its size. */
  reframe(): void {
    if (this.#signal.aborted) return;
    const { x, y } = this.middle;
    const { width, height } = this.camera.value.viewport;
    this.setDisplay({ focus: { x: x / width, y: y / height } });
    this.autopilot.refresh();
    if (this.showsTorus.value) this.#frameTorus();
  }

  #frameTorus(): void {
    this.torusPose.value = { ...this.torusPose.value, frame: this.clearing() };
  }
}
