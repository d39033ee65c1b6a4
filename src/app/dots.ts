import type { Point } from '../core/geometry.ts';
import { cssColor, type Theme } from '../core/themes.ts';
import { type Camera, middleOf } from '../view/camera.ts';

/** In CSS pixels. Many dots are smaller, or they would hide the board. */
const RADIUS = { few: 3.5, many: 1.5 };
const FEW = 100;

/** Marks cells that are too small to see, on the board or the minimap. */
export function paintDots(
  context: CanvasRenderingContext2D,
  camera: Camera,
  cells: readonly Point[],
  theme: Theme,
): void {
  const radius = cells.length <= FEW ? RADIUS.few : RADIUS.many;
  context.beginPath();
  for (const copy of cells.flatMap((cell) => camera.screenRects({ ...cell, width: 1, height: 1 }))) {
    const { x, y } = middleOf(copy);
    context.moveTo(x + radius, y);
    context.arc(x, y, radius, 0, 2 * Math.PI);
  }
  Object.assign(context, { strokeStyle: cssColor(theme.dead), lineWidth: 2 }).stroke();
  Object.assign(context, { fillStyle: cssColor(theme.born) }).fill();
}
