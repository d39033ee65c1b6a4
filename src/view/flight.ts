/**
 * The path of a flight, after van Wijk and Nuij, "Smooth and efficient zooming and panning" (2003). Think of the camera
 * as hovering at a height that is in step with how many cells it sees. The way that moves the picture least is then an
 * arc of a circle: it climbs until both ends are in sight, crosses, and comes down. So the time that a flight takes
 * grows only with the logarithm of its distance.
 */
import { nearestCopy, type Size } from '../core/geometry.ts';
import type { Aim } from './aim.ts';

export interface FlightPath {
  readonly durationMs: number;
  /** `progress` goes from 0 to 1. */
  at(progress: number): Aim;
}

const DURATION_MS = { least: 250, perLength: 130, most: 2000 };
/** In cells. A pure zoom is flown as a very steep arc. */
const LEAST_DISTANCE = 1e-6;

/** The short way round the torus. `viewSide` is the shorter side of the view, in CSS pixels. */
export function flightPath(from: Aim, to: Aim, board: Size, viewSide: number): FlightPath {
  const end = nearestCopy(to, from, board);
  const distance = Math.max(Math.hypot(end.x - from.x, end.y - from.y), LEAST_DISTANCE);
  const [startHeight, endHeight] = [viewSide / from.zoom / 2, viewSide / to.zoom / 2];
  // The circle's centre lies on the board, this far along the way. A place on the arc is given by a hyperbolic angle,
  // because equal steps of that angle move the picture equally.
  const centre = (distance ** 2 + endHeight ** 2 - startHeight ** 2) / (2 * distance);
  const startAngle = Math.asinh(-centre / startHeight);
  const length = Math.asinh((distance - centre) / endHeight) - startAngle;
  return {
    durationMs: Math.min(DURATION_MS.least + DURATION_MS.perLength * length, DURATION_MS.most),
    at(progress: number): Aim {
      const angle = startAngle + progress * length;
      const covered = (startHeight * Math.sinh(progress * length)) / Math.cosh(angle) / distance;
      return {
        x: from.x + covered * (end.x - from.x),
        y: from.y + covered * (end.y - from.y),
        zoom: (from.zoom * Math.cosh(angle)) / Math.cosh(startAngle),
      };
    },
  };
}

/** How far a flight has come after a share of its time. It starts and stops gently. */
export function ease(time: number): number {
  return time * time * (3 - 2 * time);
}
