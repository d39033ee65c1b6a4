import type { Point } from '../core/geometry.ts';
import type { Aim } from './aim.ts';
import type { Autopilot, Course } from './autopilot.ts';
import type { Camera } from './camera.ts';
import { type Steering, steerWithZoom } from './steering.ts';

/** A course after something that moves as the board runs. A viewer asks for its aim again just before each frame. */
export class Chase implements Course {
  readonly turnsTorus = true;
  zoom: number;
  /** Where the quarry is at any generation, for a film of it. */
  readonly placeAt: (generation: number) => Point;
  readonly #locate: () => Point;

  /** `locate` gives the quarry's place in the cells that the engine holds at that very moment. */
  constructor(locate: () => Point, placeAt: (generation: number) => Point, zoom: number) {
    this.placeAt = placeAt;
    this.#locate = locate;
    this.zoom = zoom;
  }

  aim(): Aim {
    return { ...this.#locate(), zoom: this.zoom };
  }
}

/** During a chase, zooming keeps the quarry in the middle. Panning is as ever, and so ends the chase. */
export function steerChase(chase: Chase, autopilot: Autopilot, camera: Camera, usual: Steering): Steering {
  const zoomBy = (factor: number): void => {
    chase.zoom = camera.withPose({ zoom: chase.zoom * factor }).zoom;
    autopilot.refresh();
  };
  return { ...usual, ...steerWithZoom(zoomBy), drift: (): void => {} };
}
