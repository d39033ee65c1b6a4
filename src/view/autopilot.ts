import { nearestCopy, type Point, type Rect } from '../core/geometry.ts';
import { Observable } from '../core/observable.ts';
import { type Aim, aimOf, withAim } from './aim.ts';
import type { Camera } from './camera.ts';
import { ease, flightPath } from './flight.ts';
import type { MotionClock } from './motion.ts';
import { facingPoint, type TorusPose, withFacingPoint } from './torus-pose.ts';

/** What the view is to keep in sight. */
export interface Course {
  /** Asked again whenever the answer may have changed: the clearing has another size, or a spaceship has moved on. */
  aim(otherClearing?: Rect): Aim;
  /** Whether the 3D torus turns to show that point too. */
  readonly turnsTorus: boolean;
}

/** The parts of a viewer that an autopilot moves. */
export interface PilotedView {
  readonly camera: Observable<Camera>;
  readonly torusPose: Observable<TorusPose>;
  readonly showsTorus: Observable<boolean>;
  readonly clearing: () => Rect;
}

interface Flight {
  readonly startMs: number;
  readonly durationMs: number;
  readonly from: Aim;
  /** The point of the 3D torus that faced the user at the start. */
  readonly fromFacing: Point;
}

/** Takes the view to a course and holds it there, until anything else moves the view. */
export class Autopilot {
  readonly course = new Observable<Course | null>(null);
  readonly isFlying = new Observable(false);

  readonly #view: PilotedView;
  readonly #clock: MotionClock;
  #flight: Flight | null = null;
  /** The camera and the torus as last seen or set, against which a move by someone else shows. */
  #camera: Camera;
  #torusPose: TorusPose;

  constructor(view: PilotedView, clock: MotionClock) {
    this.#view = view;
    this.#clock = clock;
    this.#camera = view.camera.value;
    this.#torusPose = view.torusPose.value;
    view.camera.onChange((camera) => {
      const isResized = !isAlike(camera.viewport, this.#camera.viewport);
      const isMoved = !isResized && !isAlike(camera.pose, this.#camera.pose);
      this.#camera = camera;
      if (isMoved) this.release();
    });
    view.torusPose.onChange((pose) => {
      const isTurned = !isAlike([pose.front, pose.tilt], [this.#torusPose.front, this.#torusPose.tilt]);
      this.#torusPose = pose;
      if (isTurned && this.course.value?.turnsTorus) this.release();
    });
  }

  jump(course: Course): void {
    this.#setFlight(null);
    this.course.value = course;
    this.refresh();
  }

  fly(course: Course): void {
    if (this.#clock.prefersReducedMotion()) {
      this.jump(course);
      return;
    }
    const { camera, torusPose, clearing } = this.#view;
    const from = aimOf(camera.value, clearing());
    const { durationMs } = flightPath(from, course.aim(), camera.value.board, this.#viewSide);
    const fromFacing = facingPoint(torusPose.value, camera.value.board);
    const flight = { startMs: this.#clock.now(), durationMs, from, fromFacing };
    const onFrame = (): void => {
      if (this.#flight !== flight) return;
      this.refresh();
      this.#clock.onNextFrame(onFrame);
    };
    this.#setFlight(flight);
    this.course.value = course;
    this.#clock.onNextFrame(onFrame);
  }

  /** Leaves the view where it is. */
  release(): void {
    this.#setFlight(null);
    this.course.value = null;
  }

  /** Puts the view where its course, and the flight to it, say that it should be now. */
  refresh(): void {
    const course = this.course.value;
    if (!course) return;
    const flight = this.#flight;
    const aim = course.aim();
    const time = flight ? (this.#clock.now() - flight.startMs) / flight.durationMs : 1;
    if (!flight || time >= 1) {
      this.#move(aim, course.turnsTorus ? aim : null);
      this.#setFlight(null);
      return;
    }
    const { board } = this.#view.camera.value;
    const progress = ease(time);
    // The torus cannot zoom out, so it turns evenly.
    const facing = partWay(flight.fromFacing, nearestCopy(aim, flight.fromFacing, board), progress);
    this.#move(flightPath(flight.from, aim, board, this.#viewSide).at(progress), course.turnsTorus ? facing : null);
  }

  get #viewSide(): number {
    const { width, height } = this.#view.clearing();
    return Math.max(Math.min(width, height), 1);
  }

  #setFlight(flight: Flight | null): void {
    this.#flight = flight;
    this.isFlying.value = flight !== null;
  }

  #move(aim: Aim, facing: Point | null): void {
    const { camera, torusPose, showsTorus, clearing } = this.#view;
    const aimed = withAim(camera.value, aim, clearing());
    if (!isAlike(aimed.pose, camera.value.pose)) camera.value = this.#camera = aimed;
    if (!facing || !showsTorus.value) return;
    const turned = withFacingPoint(torusPose.value, facing, aimed.board);
    if (!isAlike(turned.front, torusPose.value.front)) torusPose.value = this.#torusPose = turned;
  }
}

function partWay(from: Point, to: Point, share: number): Point {
  return { x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) };
}

function isAlike<Value>(a: Value, b: Value): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}
