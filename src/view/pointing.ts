import type { Point } from '../core/geometry.ts';
import { Observable } from '../core/observable.ts';
import type { Camera } from './camera.ts';

/** Where the user is pointing: under the mouse, at the last touch, or with the keyboard's cursor. */
export class Pointing {
  /** Wrapped onto the board. Null while the mouse is elsewhere. */
  readonly cell = new Observable<Point | null>(null);

  readonly #camera: Observable<Camera>;
  #point: Point | null = null;

  constructor(camera: Observable<Camera>) {
    this.#camera = camera;
    camera.onChange(() => this.pointAt(this.#point));
  }

  /** The same place on the screen, in CSS pixels. */
  get point(): Point | null {
    return this.#point;
  }

  pointAt(point: Point | null): void {
    this.#point = point;
    const cell = point && this.#camera.value.cellAt(point);
    if (cell?.x !== this.cell.value?.x || cell?.y !== this.cell.value?.y) this.cell.value = cell;
  }
}
