import type { Point, Rect } from '../core/geometry.ts';
import { Camera, middleOf } from './camera.ts';

/**
 * Where the user is looking: the point of the board in the middle of the clearing, and CSS pixels a cell. Unlike a
 * camera's pose, it means the same whichever part of the canvas the controls cover.
 */
export interface Aim extends Point {
  readonly zoom: number;
}

/** An area that is flown to takes up to this share of the clearing, so that what lies round it shows too. */
const COMFORTABLE_SHARE = 0.8;
/** CSS pixels a cell. Any closer, and a small object is a few great squares. */
const CLOSEST_COMFORTABLE_ZOOM = 16;

export function aimOf(camera: Camera, clearing: Rect): Aim {
  const { x, y } = offCentre(camera, clearing);
  return camera.dragBy(-x, -y).pose;
}

export function withAim(camera: Camera, aim: Aim, clearing: Rect): Camera {
  const { x, y } = offCentre(camera, clearing);
  return camera.withPose(aim).dragBy(x, y);
}

/** Shows all of `area`, as large as it fits. */
export function fittingAim(area: Rect, { board, viewport }: Camera, { width, height }: Rect): Aim {
  return { ...middleOf(area), zoom: new Camera(board, { ...viewport, width, height }).fit(area).zoom };
}

/** Shows all of `area`, and some of its surroundings. */
export function comfortableAim(area: Rect, camera: Camera, clearing: Rect): Aim {
  const { x, y, zoom } = fittingAim(area, camera, clearing);
  return { x, y, zoom: Math.min(zoom * COMFORTABLE_SHARE, CLOSEST_COMFORTABLE_ZOOM) };
}

/** From the middle of the canvas to that of the clearing, in CSS pixels. */
function offCentre({ viewport }: Camera, clearing: Rect): Point {
  const { x, y } = middleOf(clearing);
  return { x: x - viewport.width / 2, y: y - viewport.height / 2 };
}
