/**
 * The one place that listens to the mouse, fingers and wheel on a picture of a board. The flat board, the 3D torus and
 * the two sides of a comparison differ only in their `Steering`. Points are in CSS pixels from the element's top left.
 */
import type { Point } from '../core/geometry.ts';
import type { Observable } from '../core/observable.ts';
import type { Camera } from './camera.ts';
import { ARROWS, type Steering, steerCamera } from './steering.ts';

/** A pointer going down. */
export interface Press {
  readonly start: Point;
  readonly pointerType: string;
  readonly button: number;
  /** Whether this is the finger that stayed down when the other finger of a pinch was lifted. */
  readonly followsPinch?: boolean;
}

/** What a press does until the pointer comes up. A second finger cancels it. */
export interface Gesture {
  move(point: Point): void;
  /** `isReleased` is false if the pointer was lost while still down. What was dragged stands, but it is no click. */
  end(isReleased: boolean): unknown;
  cancel(): unknown;
}

export interface NavigationOptions {
  /** Told where the mouse or a lone finger is, and null when it has left. */
  readonly onPoint?: (point: Point | null) => void;
  /** Told where a click, a tap or a drag of the left button has ended, before its gesture is. */
  readonly onRelease?: (point: Point) => void;
  /**
   * For a picture in a page that scrolls. The plain wheel, one finger and the other buttons are left to the page, and
   * the picture takes only the left button, two fingers, and the wheel with Ctrl or ⌘.
   */
  readonly sharesInput?: boolean;
  /** Aborting it stops the listening. */
  readonly signal?: AbortSignal;
}

export const LEFT_BUTTON = 0;
export const MIDDLE_BUTTON = 1;
export const RIGHT_BUTTON = 2;

/** No hand is quite still: a press that strays less than this is a click. */
const SLOP = { touch: 10, other: 3 };
/** By `WheelEvent.deltaMode`: pixels, lines, pages. */
const PIXELS_PER_WHEEL_UNIT = [1, 33, 400];
/** In pixels. Where a mouse's wheel needs Ctrl too, only the size of its turns tells it from a pinch. */
const LEAST_WHEEL_NOTCH = 50;

export class Navigation {
  /** Decides what a press does, if anything. Replace it to let a press draw or select instead of panning. */
  startGesture = (press: Press): Gesture | null => this.panGesture(press);

  readonly #element: HTMLElement;
  readonly #steering: () => Steering;
  readonly #options: NavigationOptions;
  /** Where each pointer that is down was last seen. */
  readonly #down = new Map<number, Point>();
  #gesture: Gesture | null = null;
  /** Where two fingers were when they began to move. */
  #pinchStart: Fingers | null = null;
  readonly #onBlur = (): void => this.breakOffGesture();

  constructor(element: HTMLElement, steering: () => Steering, options: NavigationOptions = {}) {
    const { signal, sharesInput } = options;
    this.#element = element;
    this.#steering = steering;
    this.#options = options;
    element.style.touchAction = sharesInput ? 'pan-x pan-y' : 'none';
    const on = <Type extends keyof HTMLElementEventMap>(
      type: Type,
      listener: (event: HTMLElementEventMap[Type]) => unknown,
    ): void => element.addEventListener(type, listener, { passive: false, signal });
    on('pointerdown', (event) => this.#onDown(event));
    on('pointermove', (event) => this.#onMove(event));
    on('pointerup', (event) => this.#onUp(event));
    on('pointercancel', (event) => this.#down.delete(event.pointerId) && this.cancelGesture());
    on('lostpointercapture', (event) => this.#down.delete(event.pointerId) && this.breakOffGesture());
    on('pointerleave', () => options.onPoint?.(null));
    on('wheel', (event) => this.#onWheel(event));
    on('touchmove', (event) => (!sharesInput || event.targetTouches.length > 1) && preventFling(event));
    if (sharesInput) return;
    on('contextmenu', (event) => event.preventDefault());
    // The middle button would otherwise start the browser's own scrolling.
    on('mousedown', (event) => event.button === MIDDLE_BUTTON && event.preventDefault());
  }

  /** Drags the picture. If the pointer comes up without having strayed, it calls `onClick` instead. */
  panGesture(press: Press, onClick?: () => unknown): Gesture {
    let last = press.start;
    let isDrag = false;
    return {
      move: (point: Point): void => {
        isDrag ||= hasStrayed(press, point);
        if (!isDrag) return;
        this.#steering().drag(point.x - last.x, point.y - last.y);
        last = point;
      },
      end: (isReleased) => isReleased && !isDrag && onClick?.(),
      cancel: () => undefined,
    };
  }

  cancelGesture(): void {
    this.#takeGesture()?.cancel();
  }

  /** Ends the gesture where it is, without waiting for a release that may never come. */
  breakOffGesture(): void {
    this.#takeGesture()?.end(false);
  }

  #onDown(event: PointerEvent): void {
    if (event.button > (this.#options.sharesInput ? LEFT_BUTTON : RIGHT_BUTTON)) return;
    const start = pointIn(this.#element, event);
    this.#element.setPointerCapture(event.pointerId);
    // The mouse or a first finger is alone, so any pointer still listed has lost its release.
    if (event.isPrimary) this.#down.clear();
    this.#down.set(event.pointerId, start);
    this.#pinchStart = null;
    this.cancelGesture();
    const isAlone = this.#down.size === 1;
    this.#options.onPoint?.(isAlone ? start : null);
    if (isAlone) this.#begin({ start, pointerType: event.pointerType, button: event.button });
  }

  #onUp({ pointerId, pointerType, button }: PointerEvent): void {
    const point = this.#down.get(pointerId);
    if (!point) return;
    this.#down.delete(pointerId);
    if (this.#gesture && button === LEFT_BUTTON) {
      this.#options.onRelease?.(point);
      if (pointerType !== 'touch') this.#options.onPoint?.(point);
    }
    this.#takeGesture()?.end(true);
    const [start, ...others] = this.#down.values();
    if (start && others.length === 0) this.#begin({ start, pointerType, button: LEFT_BUTTON, followsPinch: true });
  }

  #onMove(event: PointerEvent): void {
    const point = pointIn(this.#element, event);
    const isDown = this.#down.has(event.pointerId);
    const [a, b] = this.#down.values();
    if (isDown) this.#down.set(event.pointerId, point);
    const [movedA, movedB] = this.#down.values();
    if (a && b && movedA && movedB) {
      this.#pinch([a, b], [movedA, movedB]);
      return;
    }
    // Safari before 18.2 has no coalesced events.
    const steps = isDown ? [...(event.getCoalescedEvents?.() ?? []), event] : [];
    for (const step of steps.map((each) => pointIn(this.#element, each))) this.#gesture?.move(step);
    if (this.#gesture || event.pointerType !== 'touch') this.#options.onPoint?.(point);
  }

  /** Zooms and moves so that what was under two fingers stays under them. */
  #pinch(before: Fingers, after: Fingers): void {
    const [from, to] = [halfwayBetween(before), halfwayBetween(after)];
    this.#steering().pinch(Math.max(distance(...after), 1) / Math.max(distance(...before), 1), from);
    this.#pinchStart ??= before;
    this.#steering()[isPan(this.#pinchStart, after) ? 'drag' : 'drift'](to.x - from.x, to.y - from.y);
  }

  #onWheel(event: WheelEvent): void {
    const { sharesInput } = this.#options;
    if (sharesInput && !event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const pixels = event.deltaY * (PIXELS_PER_WHEEL_UNIT[event.deltaMode] ?? 1);
    // A trackpad's pinch arrives as small turns of the wheel with Ctrl held.
    const isPinch = event.ctrlKey && !(sharesInput && Math.abs(pixels) >= LEAST_WHEEL_NOTCH);
    this.#steering().scroll(pixels, pointIn(this.#element, event), isPinch);
  }

  /** The window is listened to only during a gesture, or it would keep every discarded picture in memory. */
  #begin(press: Press): void {
    if (this.#options.sharesInput && press.pointerType === 'touch' && !press.followsPinch) return;
    this.#gesture = this.startGesture(press);
    if (this.#gesture) addEventListener('blur', this.#onBlur, { signal: this.#options.signal });
  }

  #takeGesture(): Gesture | null {
    removeEventListener('blur', this.#onBlur);
    const gesture = this.#gesture;
    this.#gesture = null;
    return gesture;
  }
}

/** Less than on the whole page, since these pictures are small. */
const PIXELS_PER_ARROW = 48;
const ZOOM_KEYS: Readonly<Record<string, number>> = { '+': 2, '=': 2, ']': 2, '-': 1 / 2, '[': 1 / 2 };

/** Lets keys move `camera` while `element` has the focus, for a picture that the page's shortcuts do not serve. */
export function navigateByKeys(element: HTMLElement, camera: Observable<Camera>): void {
  element.addEventListener('keydown', (event) => {
    if (event.ctrlKey || event.metaKey) return;
    const [arrow, zoom] = [ARROWS[event.key], ZOOM_KEYS[event.key]];
    if (arrow) steerCamera(camera, PIXELS_PER_ARROW).nudge(arrow);
    else if (zoom) camera.value = camera.value.zoomBy(zoom);
    else if (event.key.toLowerCase() === 'f') camera.value = camera.value.fit();
    else return;
    event.preventDefault();
  });
}

export function pointIn(element: HTMLElement, { clientX, clientY }: MouseEvent): Point {
  const { left, top } = element.getBoundingClientRect();
  return { x: clientX - left, y: clientY - top };
}

export function hasStrayed({ start, pointerType }: Press, point: Point): boolean {
  return distance(start, point) > (pointerType === 'touch' ? SLOP.touch : SLOP.other);
}

/** Chrome takes a quick stroke for a fling, even where nothing scrolls, and spends the next tap on stopping it. */
export function preventFling(event: TouchEvent): void {
  if (event.cancelable) event.preventDefault();
}

type Fingers = readonly [Point, Point];

function halfwayBetween([a, b]: Fingers): Point {
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
}

/** Whether two fingers have slid together by clearly more than they have parted or closed. */
function isPan(start: Fingers, now: Fingers): boolean {
  const spread = Math.abs(distance(...now) - distance(...start));
  return distance(halfwayBetween(start), halfwayBetween(now)) > spread + 2 * SLOP.touch;
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
