import type { Point, Rect } from '../core/geometry.ts';
import { cssColor, type Theme } from '../core/themes.ts';
import type { Camera } from './camera.ts';
import type { Overlay } from './overlay.ts';

/** A frame stays this many pixels wide, however small its cells are. */
const LEAST_SIDE = 5;
/** Long enough to outlast the longest flight. */
const FLASH_MS = 4000;

/** Frames a square of an odd `side` round a cell for a moment, to show where the view has gone. */
export function flashFrame(overlay: Overlay, { x, y }: Point, side: number): void {
  const square = { x: x - (side >> 1), y: y - (side >> 1), width: side, height: side };
  const remove = overlay.add((context, camera, theme) => paintFrame(context, camera, square, theme));
  setTimeout(remove, FLASH_MS);
}

/** Tints and outlines a rectangle of cells wherever it shows. A dark edge keeps the line clear on a crowded board. */
export function paintFrame(context: CanvasRenderingContext2D, camera: Camera, cells: Rect, theme: Theme): void {
  const { viewport } = camera;
  context.beginPath();
  for (const { x, y, width, height } of camera.screenRects(cells)) {
    const left = Math.max(x, -LEAST_SIDE);
    const top = Math.max(y, -LEAST_SIDE);
    const right = Math.min(x + Math.max(width, LEAST_SIDE), viewport.width + LEAST_SIDE);
    const bottom = Math.min(y + Math.max(height, LEAST_SIDE), viewport.height + LEAST_SIDE);
    context.rect(left, top, right - left, bottom - top);
  }
  context.fillStyle = cssColor(theme.accent, 0.14);
  context.fill();
  context.lineWidth = 4;
  context.strokeStyle = cssColor(theme.dead, 0.7);
  context.stroke();
  context.lineWidth = 2;
  context.strokeStyle = cssColor(theme.accent);
  context.stroke();
}
