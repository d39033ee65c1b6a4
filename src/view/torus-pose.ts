import { type Point, type Rect, type Size, wrap } from '../core/geometry.ts';
import { middleOf } from './camera.ts';

/** How the 3D torus is turned, and where on the screen it lies. */
export interface TorusPose {
  /** The point of the board that faces outwards at the front, as shares of its width and height. */
  readonly front: Point;
  /** In radians: 0 is edge on, and a quarter turn looks down through the hole. */
  readonly tilt: number;
  /** The part of the viewport that it fills, in CSS pixels. */
  readonly frame: Rect;
}

/** In radii of the whole torus. */
export const TORUS_SHAPE = { RING_RADIUS: 0.69, TUBE_RADIUS: 0.31, EYE_DISTANCE: 4.5 };
/** The torus's radius, as a share of its frame's shorter side. */
const RADIUS_SHARE = 0.47;
const STEEPEST_TILT = Math.PI / 2;

/** It faces the board's middle. At this tilt both seams then show, on the far side of the hole. */
export const FIRST_TORUS_POSE: TorusPose = withFacingPoint(
  { front: { x: 0, y: 0 }, tilt: 0.62, frame: { x: 0, y: 0, width: 1, height: 1 } },
  { x: 0.5, y: 0.5 },
  { width: 1, height: 1 },
);

/**
 * Turns the torus as a drag right and down by so many radians would. Once it can tilt no further, the tube rolls
 * instead, so that one finger can bring every cell into view.
 */
export function turnTorus(pose: TorusPose, right: number, down: number): TorusPose {
  const tilt = Math.min(Math.max(pose.tilt + down, -STEEPEST_TILT), STEEPEST_TILT);
  const front = { x: wrap(pose.front.x - right / (2 * Math.PI), 1), y: pose.front.y };
  return rollTorus({ ...pose, front, tilt }, pose.tilt + down - tilt);
}

/** Rolls the tube, so that its outside moves down by so many radians. */
export function rollTorus(pose: TorusPose, down: number): TorusPose {
  return { ...pose, front: { x: pose.front.x, y: wrap(pose.front.y - down / (2 * Math.PI), 1) } };
}

/** The point of the board that looks straight at the user. It lies up the tube from `front` by as much as the tilt. */
export function facingPoint({ front, tilt }: TorusPose, board: Size): Point {
  return { x: front.x * board.width, y: wrap(front.y - tilt / (2 * Math.PI), 1) * board.height };
}

/** Turns the torus and rolls its tube until a point of the board looks straight at the user. The tilt stays. */
export function withFacingPoint(pose: TorusPose, { x, y }: Point, board: Size): TorusPose {
  return { ...pose, front: { x: wrap(x / board.width, 1), y: wrap(y / board.height + pose.tilt / (2 * Math.PI), 1) } };
}

/** Where on the screen the point that looks straight at the user is drawn. It agrees with shaders/view/torus.vert. */
export function facingPlace({ frame, tilt }: TorusPose): Point {
  const { RING_RADIUS, TUBE_RADIUS, EYE_DISTANCE } = TORUS_SHAPE;
  const depth = 1 - (RING_RADIUS * Math.cos(tilt) + TUBE_RADIUS) / EYE_DISTANCE;
  const { x, y } = middleOf(frame);
  return { x, y: y + (radiusIn(frame) * RING_RADIUS * Math.sin(tilt)) / depth };
}

/** In CSS pixels. */
export function radiusIn(frame: Size): number {
  return RADIUS_SHARE * Math.max(Math.min(frame.width, frame.height), 1);
}
