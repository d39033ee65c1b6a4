import { isSameSize } from '../core/geometry.ts';
import type { Observable } from '../core/observable.ts';
import type { Theme } from '../core/themes.ts';
import type { Camera } from './camera.ts';
import { type Display, paletteOf } from './display.ts';

/** Draws in CSS pixels, on a context that is put back as it was afterwards. */
export type Mark = (context: CanvasRenderingContext2D, camera: Camera, theme: Theme) => void;

/** A 2D canvas for selections, cursors and other marks. A page that wants them lays it over the board's canvas. */
export class Overlay {
  readonly canvas = Object.assign(document.createElement('canvas'), { hidden: true });
  readonly #camera: Observable<Camera>;
  readonly #display: Observable<Display>;
  readonly #marks = new Set<Mark>();
  #frame = 0;

  constructor(camera: Observable<Camera>, display: Observable<Display>) {
    this.#camera = camera;
    this.#display = display;
    camera.onChange(() => this.redraw());
    display.onChange(() => this.redraw());
  }

  /** Shows a mark until the returned function is called. Without any marks, the overlay costs nothing. */
  add(mark: Mark): () => void {
    this.#marks.add(mark);
    this.redraw();
    return () => {
      this.#marks.delete(mark);
      this.redraw();
    };
  }

  /** Paints before the next frame. Call it when a mark has something new to show. */
  redraw(): void {
    if (this.#frame === 0 && (this.#marks.size > 0 || !this.canvas.hidden)) {
      this.#frame = requestAnimationFrame(() => this.#paint());
    }
  }

  #paint(): void {
    this.#frame = 0;
    this.canvas.hidden = this.#marks.size === 0;
    const context = this.canvas.getContext('2d');
    if (this.canvas.hidden || !context) return;
    const camera = this.#camera.value;
    const { pixels, viewport } = camera;
    if (!isSameSize(this.canvas, pixels)) Object.assign(this.canvas, pixels);
    context.setTransform(pixels.width / viewport.width, 0, 0, pixels.height / viewport.height, 0, 0);
    context.clearRect(0, 0, viewport.width, viewport.height);
    for (const mark of this.#marks) {
      context.save();
      mark(context, camera, paletteOf(this.#display.value));
      context.restore();
    }
  }
}
