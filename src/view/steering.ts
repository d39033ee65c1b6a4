import { clamp, type Point } from '../core/geometry.ts';
import type { Observable } from '../core/observable.ts';
import type { Camera } from './camera.ts';
import { rollTorus, type TorusPose, turnTorus } from './torus-pose.ts';

/** What the moves of a hand do to a picture. Points and distances are on the screen, in CSS pixels. */
export interface Steering {
  drag(right: number, down: number): void;
  /** Two fingers have moved apart by `factor`. */
  pinch(factor: number, at: Point): void;
  /** Two fingers that are mainly pinching have also slid a little. */
  drift(right: number, down: number): void;
  /** The wheel has turned towards the user by so many pixels. A trackpad reports its pinches so too. */
  scroll(pixels: number, at: Point, isPinch: boolean): void;
  /** An arrow key has been pressed. */
  nudge(direction: Point): void;
}

export const ARROWS: Readonly<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowRight: { x: 1, y: 0 },
  ArrowDown: { x: 0, y: 1 },
};

const PIXELS_PER_DOUBLING = { wheel: 240, pinch: 70 };
/** The most that one event may zoom by, since some wheels report whole pages. */
const LARGEST_ZOOM_STEP = 16;

/** On the flat board, a drag and the arrows pan, and a pinch and the wheel zoom. */
export function steerCamera(camera: Observable<Camera>, pixelsPerArrow = 64): Steering {
  const drag = (right: number, down: number): void => {
    camera.value = camera.value.dragBy(right, down);
  };
  return {
    drag,
    drift: drag,
    nudge: ({ x, y }) => drag(-x * pixelsPerArrow, -y * pixelsPerArrow),
    ...steerWithZoom((factor, at) => (camera.value = camera.value.zoomBy(factor, at))),
  };
}

/** A pinch and the wheel, for a picture that they zoom. */
export function steerWithZoom(zoomBy: (factor: number, at: Point) => void): Pick<Steering, 'pinch' | 'scroll'> {
  const pinch = (factor: number, at: Point): void =>
    zoomBy(clamp(factor, 1 / LARGEST_ZOOM_STEP, LARGEST_ZOOM_STEP), at);
  return {
    pinch,
    scroll: (pixels, at, isPinch) => pinch(2 ** (-pixels / PIXELS_PER_DOUBLING[isPinch ? 'pinch' : 'wheel']), at),
  };
}

export const RADIANS_PER_ARROW = Math.PI / 24;
/** For a drag across the torus's whole frame. */
const RADIANS_PER_SWEEP = 3;
const RADIANS_PER_WHEEL_PIXEL = 0.003;

/** On the 3D torus, a drag and the arrows turn it, and the wheel rolls its tube. It always fills its frame. */
export function steerTorus(pose: Observable<TorusPose>, beforeMove = (): void => {}): Steering {
  const turn = (right: number, down: number, radians: number): void => {
    beforeMove();
    pose.value = turnTorus(pose.value, right * radians, down * radians);
  };
  const drag = (right: number, down: number): void => {
    const { width, height } = pose.value.frame;
    turn(right, down, RADIANS_PER_SWEEP / Math.max(Math.min(width, height), 1));
  };
  return {
    drag,
    drift: drag,
    pinch: (): void => {},
    scroll(pixels: number): void {
      beforeMove();
      pose.value = rollTorus(pose.value, -pixels * RADIANS_PER_WHEEL_PIXEL);
    },
    nudge: ({ x, y }) => turn(x, y, RADIANS_PER_ARROW),
  };
}
