/** What one press of a pointer does, from going down to coming up. Points are on the screen, in CSS pixels. */
import type { Point } from '../../core/geometry.ts';
import type { Observable } from '../../core/observable.ts';
import type { Camera } from '../../view/camera.ts';
import { type Drag, type Tool, worksAt } from './tool.ts';

export interface Gesture {
  move(point: Point): void;
  end(): unknown;
  cancel(): unknown;
}

export interface Press {
  readonly camera: Observable<Camera>;
  readonly start: Point;
  readonly pointerType: string;
}

/** No hand is quite still: a press that strays less than this is a click. */
const SLOP = { touch: 10, other: 3 };
/** The second finger of a pinch lands a little after the first, which must not have drawn by then. */
const SECOND_FINGER_MS = 120;
const ZOOM_PER_CLICK = 4;

function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

function hasStrayed({ start, pointerType }: Press, point: Point): boolean {
  return distance(start, point) > (pointerType === 'touch' ? SLOP.touch : SLOP.other);
}

export function panGesture(press: Press, onClick?: () => unknown): Gesture {
  const { camera } = press;
  let last = press.start;
  let isDrag = false;
  return {
    move(point: Point): void {
      isDrag ||= hasStrayed(press, point);
      if (!isDrag) return;
      camera.value = camera.value.dragBy(point.x - last.x, point.y - last.y);
      last = point;
    },
    end: () => !isDrag && onClick?.(),
    cancel: () => undefined,
  };
}

export function toolGesture(press: Press, tool: Tool): Gesture {
  const { camera, start, pointerType } = press;
  if (!worksAt(tool, camera.value)) {
    return panGesture(press, () => {
      camera.value = camera.value.zoomBy(ZOOM_PER_CLICK, start);
    });
  }
  const cellAt = cellTracker(camera, start);
  const first = cellAt(start);
  const click = (): unknown => tool.click?.(first, pointerType);
  if (!tool.drag) return panGesture(press, click);

  const drawsFrom = performance.now() + (pointerType === 'touch' ? SECOND_FINGER_MS : 0);
  const path: Point[] = [];
  let last = first;
  let isDrag = false;
  let drag: Drag | undefined;
  const follow = (): void => {
    drag ??= tool.drag?.(first);
    for (const cell of path.splice(0)) drag?.move(cell);
  };
  return {
    move(point: Point): void {
      const cell = cellAt(point);
      if (cell.x !== last.x || cell.y !== last.y) path.push(cell);
      last = cell;
      isDrag ||= hasStrayed(press, point) && (cell.x !== first.x || cell.y !== first.y);
      if (isDrag && performance.now() >= drawsFrom) follow();
    },
    end(): unknown {
      if (!isDrag) return click();
      follow();
      return drag?.end();
    },
    cancel: () => drag?.cancel(),
  };
}

/** Gives unwrapped cells that stay continuous even when the camera, moved during a drag, wraps round the torus. */
function cellTracker(camera: Observable<Camera>, start: Point): (point: Point) => Point {
  let last = { point: start, cell: camera.value.planeCellAt(start) };
  return (point: Point): Point => {
    const { board } = camera.value;
    const lastAgain = camera.value.planeCellAt(last.point);
    const { x, y } = camera.value.planeCellAt(point);
    const cell = {
      x: x + Math.round((last.cell.x - lastAgain.x) / board.width) * board.width,
      y: y + Math.round((last.cell.y - lastAgain.y) / board.height) * board.height,
    };
    last = { point, cell };
    return cell;
  };
}

type Fingers = readonly [Point, Point];

/** Moves and zooms so that what was under two fingers stays under them. */
export function pinch(camera: Camera, before: Fingers, after: Fingers): Camera {
  const middle = ([a, b]: Fingers): Point => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });
  const from = middle(before);
  const to = middle(after);
  const factor = Math.max(distance(...after), 1) / Math.max(distance(...before), 1);
  return camera.zoomBy(factor, from).dragBy(to.x - from.x, to.y - from.y);
}

/** By `WheelEvent.deltaMode`: pixels, lines, pages. */
const PIXELS_PER_WHEEL_UNIT = [1, 33, 400];
const WHEEL_PIXELS_PER_DOUBLING = 240;
/** A trackpad's pinch arrives as small turns of the wheel with Ctrl held. */
const PINCH_PIXELS_PER_DOUBLING = 70;
const MOST_DOUBLINGS = 4;

export function wheelZoomFactor({ deltaY, deltaMode, ctrlKey }: WheelEvent): number {
  const pixels = deltaY * (PIXELS_PER_WHEEL_UNIT[deltaMode] ?? 1);
  const doublings = -pixels / (ctrlKey ? PINCH_PIXELS_PER_DOUBLING : WHEEL_PIXELS_PER_DOUBLING);
  return 2 ** Math.min(Math.max(doublings, -MOST_DOUBLINGS), MOST_DOUBLINGS);
}
