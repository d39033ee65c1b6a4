/** Lets the mouse, a pen or one finger use the tool in hand, where the viewer by itself would pan. */
import type { Point } from '../../core/geometry.ts';
import type { Observable } from '../../core/observable.ts';
import type { Camera } from '../../view/camera.ts';
import { type Gesture, hasStrayed, MIDDLE_BUTTON, type Press, RIGHT_BUTTON } from '../../view/navigation.ts';
import type { App } from '../app.ts';
import { holdRun } from './hold-run.ts';
import { type Drag, type Tool, worksAt } from './tool.ts';

/** The second finger of a pinch lands a little after the first, which must not have drawn by then. */
const SECOND_FINGER_MS = 120;
const ZOOM_PER_CLICK = 4;

export function useToolsWithPointer(app: App): void {
  const { viewer, tools, escapeStack, notices } = app;
  const { canvas, camera, navigation } = viewer;
  navigation.startGesture = (press: Press): Gesture | null => {
    // The fingers of a pinch seldom lift together, and the last must not draw.
    if (press.followsPinch) return null;
    // A touch would leave the focus in a field, where it keeps the shortcuts from working.
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    const tool = press.button === RIGHT_BUTTON ? tools.eraser : tools.current.value;
    const gesture = press.button === MIDDLE_BUTTON ? navigation.panGesture(press) : toolGesture(app, press, tool);
    const leaveEscape = escapeStack.push(() => navigation.cancelGesture());
    const finish = (work: () => unknown): Promise<void> => {
      leaveEscape();
      return notices.attempt(work);
    };
    return {
      move: gesture.move,
      end: (isReleased) => finish(() => gesture.end(isReleased)),
      cancel: () => finish(gesture.cancel),
    };
  };

  const showCursor = (): void => {
    const tool = tools.current.value;
    canvas.style.cursor = worksAt(tool, camera.value) ? tool.cursor : 'zoom-in';
  };
  camera.onChange(showCursor);
  tools.current.watch(showCursor);
}

function toolGesture({ viewer, simulation }: App, press: Press, tool: Tool): Gesture {
  const { camera, navigation } = viewer;
  const { start, pointerType } = press;
  if (!worksAt(tool, camera.value)) {
    return navigation.panGesture(press, () => (camera.value = camera.value.zoomBy(ZOOM_PER_CLICK, start)));
  }
  const cellAt = cellTracker(camera, start);
  const first = cellAt(start);
  const click = (): unknown => tool.click?.(first, pointerType);
  if (!tool.drag) return navigation.panGesture(press, click);

  const release = holdRun(simulation);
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
    end(isReleased: boolean): Promise<void> {
      return release(() => {
        if (!isDrag) return isReleased && click();
        follow();
        return drag?.end?.();
      });
    },
    cancel: () => release(() => drag?.cancel?.()),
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
