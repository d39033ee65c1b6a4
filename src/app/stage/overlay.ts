import type { Camera } from '../../view/camera.ts';

/** Draws in CSS pixels, on a context that is put back as it was afterwards. */
export type Painter = (context: CanvasRenderingContext2D, camera: Camera) => void;

/** A 2D canvas above the board, for selections, cursors and other marks. */
export class Overlay {
  readonly #canvas: HTMLCanvasElement;
  readonly #camera: { readonly value: Camera };
  readonly #painters = new Set<Painter>();
  #frame = 0;

  constructor(canvas: HTMLCanvasElement, camera: { readonly value: Camera }) {
    this.#canvas = canvas;
    this.#camera = camera;
  }

  /** Add a painter only while it has something to show: without any, the overlay costs nothing. Returns its remover. */
  add(painter: Painter): () => void {
    this.#painters.add(painter);
    this.redraw();
    return () => {
      this.#painters.delete(painter);
      this.redraw();
    };
  }

  /** Paints before the next frame. The stage calls it when the camera or the theme changes. */
  redraw(): void {
    if (this.#frame === 0 && (this.#painters.size > 0 || !this.#canvas.hidden)) {
      this.#frame = requestAnimationFrame(() => this.#paint());
    }
  }

  #paint(): void {
    this.#frame = 0;
    this.#canvas.hidden = this.#painters.size === 0;
    const context = this.#canvas.getContext('2d');
    if (this.#canvas.hidden || !context) return;
    const camera = this.#camera.value;
    const { pixels, viewport } = camera;
    if (this.#canvas.width !== pixels.width || this.#canvas.height !== pixels.height)
      Object.assign(this.#canvas, pixels);
    context.setTransform(pixels.width / viewport.width, 0, 0, pixels.height / viewport.height, 0, 0);
    context.clearRect(0, 0, viewport.width, viewport.height);
    for (const painter of this.#painters) {
      context.save();
      painter(context, camera);
      context.restore();
    }
  }
}
