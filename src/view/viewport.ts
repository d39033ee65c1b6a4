import type { Viewport } from './camera.ts';

/** Tells `listener` the size of `canvas`, which CSS must set: at once, and after every change until `signal` is aborted. */
export function watchViewport(
  canvas: HTMLCanvasElement,
  signal: AbortSignal,
  listener: (viewport: Viewport) => void,
): void {
  let told = '';
  const measure = (): void => {
    const { width, height } = canvas.getBoundingClientRect();
    const viewport = { width, height, pixelRatio: devicePixelRatio };
    if (JSON.stringify(viewport) === told) return;
    told = JSON.stringify(viewport);
    listener(viewport);
  };
  const resizes = new ResizeObserver(measure);
  resizes.observe(canvas);
  signal.addEventListener('abort', () => resizes.disconnect());

  // Moving to a screen of another density changes the pixel ratio without any resize.
  const followRatio = (): void => {
    measure();
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', followRatio, { once: true, signal });
  };
  followRatio();
}
