import type { Point } from '../../../core/geometry.ts';
import type { Observable } from '../../../core/observable.ts';
import type { Camera } from '../../../view/camera.ts';
import { preventFlings } from '../../dom.ts';
import { pinch, wheelZoomFactor } from '../../input/gestures.ts';
import { ARROWS } from '../../input/view-keys.ts';

const PIXELS_PER_ARROW = 48;
const ZOOM_KEYS: Readonly<Record<string, number>> = { '+': 2, '=': 2, ']': 2, '-': 1 / 2, '[': 1 / 2 };

/** Lets the mouse, fingers and keys on `canvas` move `camera`. */
export function navigate(canvas: HTMLCanvasElement, camera: Observable<Camera>): void {
  const down = new Map<number, Point>();
  const pointOf = ({ offsetX, offsetY }: MouseEvent): Point => ({ x: offsetX, y: offsetY });

  preventFlings(canvas);
  canvas.addEventListener('pointerdown', (event) => {
    canvas.setPointerCapture(event.pointerId);
    down.set(event.pointerId, pointOf(event));
  });
  for (const ending of ['pointerup', 'pointercancel'] as const) {
    canvas.addEventListener(ending, (event) => down.delete(event.pointerId));
  }
  canvas.addEventListener('pointermove', (event) => {
    const from = down.get(event.pointerId);
    if (!from) return;
    const to = pointOf(event);
    const [, other] = [...down].find(([id]) => id !== event.pointerId) ?? [];
    down.set(event.pointerId, to);
    camera.value = other
      ? pinch(camera.value, [from, other], [to, other])
      : camera.value.dragBy(to.x - from.x, to.y - from.y);
  });

  const onWheel = (event: WheelEvent): void => {
    event.preventDefault();
    camera.value = camera.value.zoomBy(wheelZoomFactor(event), pointOf(event));
  };
  canvas.addEventListener('wheel', onWheel, { passive: false });

  canvas.addEventListener('keydown', (event) => {
    const moved = event.ctrlKey || event.metaKey ? undefined : afterKey(camera.value, event.key);
    if (!moved) return;
    event.preventDefault();
    camera.value = moved;
  });
}

function afterKey(camera: Camera, key: string): Camera | undefined {
  const [arrow, zoom] = [ARROWS[key], ZOOM_KEYS[key]];
  if (arrow) return camera.dragBy(-arrow.x * PIXELS_PER_ARROW, -arrow.y * PIXELS_PER_ARROW);
  if (zoom) return camera.zoomBy(zoom);
  return key.toLowerCase() === 'f' ? camera.fit() : undefined;
}
