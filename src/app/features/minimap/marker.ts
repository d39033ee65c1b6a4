import type { Point, Rect } from '../../../core/geometry.ts';
import { cssColor, FLAG_COLOR, type Rgb, type Theme } from '../../../core/themes.ts';
import type { Camera } from '../../../view/camera.ts';
import { paintDots } from '../../dots.ts';

/** A smaller frame could be missed, so it gets cross hairs too. In CSS pixels. */
const SMALL_FRAME = 10;
const LEAST_FRAME = 4;

/** Frames on the minimap's `canvas` what the camera `view` sees. `map` is the minimap's own camera. */
export function markView(canvas: HTMLCanvasElement, map: Camera, view: Camera, theme: Theme): void {
  Object.assign(canvas, map.pixels);
  const context = canvas.getContext('2d');
  const area = view.visibleArea;
  const lapsAcross = area.width >= view.board.width;
  const lapsDown = area.height >= view.board.height;
  if (!context || (lapsAcross && lapsDown)) return;

  // Along an axis where the view laps the board, the frame is a band without ends.
  const band = { x: -SMALL_FRAME, y: -SMALL_FRAME, width: 2 * map.viewport.width, height: 2 * map.viewport.height };
  const frames = map
    .screenRects({ ...area, ...(lapsAcross && { width: 1 }), ...(lapsDown && { height: 1 }) })
    .map((frame) => ({
      ...enlarged(frame),
      ...(lapsAcross && { x: band.x, width: band.width }),
      ...(lapsDown && { y: band.y, height: band.height }),
    }));

  const ink: Rgb = theme.isDark ? [255, 255, 255] : theme.accent;
  context.scale(map.viewport.pixelRatio, map.viewport.pixelRatio);
  context.fillStyle = cssColor(ink, 0.6);
  for (const { x, y, width, height } of frames) {
    context.rect(x, y, width, height);
    if (Math.max(width, height) >= SMALL_FRAME) continue;
    context.fillRect(0, y + height / 2 - 0.5, map.viewport.width, 1);
    context.fillRect(x + width / 2 - 0.5, 0, 1, map.viewport.height);
  }
  // A dark edge round a light line, or the reverse, shows on any board.
  Object.assign(context, { strokeStyle: cssColor(theme.dead, 0.75), lineWidth: 3.5 }).stroke();
  Object.assign(context, { strokeStyle: cssColor(ink), lineWidth: 1.5 }).stroke();
}

/** Marks areas over what `markView` has drawn. */
export function markFlagged(canvas: HTMLCanvasElement, map: Camera, areas: readonly Rect[]): void {
  const context = contextOf(canvas, map);
  if (!context) return;
  const marks = areas.flatMap((area) => map.screenRects(area)).map(enlarged);
  // A white edge sets the marks off from the red themes.
  context.fillStyle = 'white';
  for (const { x, y, width, height } of marks) context.fillRect(x - 1, y - 1, width + 2, height + 2);
  context.fillStyle = cssColor(FLAG_COLOR);
  for (const { x, y, width, height } of marks) context.fillRect(x, y, width, height);
}

/** Puts dots over what `markView` has drawn. */
export function markCells(canvas: HTMLCanvasElement, map: Camera, cells: readonly Point[], theme: Theme): void {
  const context = contextOf(canvas, map);
  if (context) paintDots(context, map, cells, theme);
}

/** One that draws in CSS pixels. */
function contextOf(canvas: HTMLCanvasElement, { viewport: { pixelRatio } }: Camera): CanvasRenderingContext2D | null {
  const context = canvas.getContext('2d');
  context?.setTransform(pixelRatio, 0, 0, pixelRatio, 0, 0);
  return context;
}

function enlarged(frame: Rect): Rect {
  const [width, height] = [Math.max(frame.width, LEAST_FRAME), Math.max(frame.height, LEAST_FRAME)];
  return { x: frame.x - (width - frame.width) / 2, y: frame.y - (height - frame.height) / 2, width, height };
}
