import { intersect, type Point, type Rect, wholeRect, wrap } from '../../../core/geometry.ts';
import { cssColor, type Theme, toPixel } from '../../../core/themes.ts';
import type { Camera } from '../../../view/camera.ts';
import { paintFrame } from '../../../view/marks.ts';
import type { Clip } from './clip.ts';

/** A longer clip is pictured with several cells a pixel. */
const LONGEST_SIDE = 2048;
/** From this many CSS pixels a cell, lines part the ghost's cells so that they can be counted. */
const LEAST_RULED_CELL = 8;

/** A clip drawn once, so that moving it costs the same however many cells it has. */
export class GhostPicture {
  readonly clip: Clip;
  readonly theme: Theme;
  readonly #canvas = document.createElement('canvas');

  constructor(clip: Clip, theme: Theme) {
    this.clip = clip;
    this.theme = theme;
    const width = Math.min(clip.width, LONGEST_SIDE);
    const height = Math.min(clip.height, LONGEST_SIDE);
    const image = new ImageData(width, height);
    const pixels = new Uint32Array(image.data.buffer);
    const live = toPixel(theme.accent);
    clip.forEachCell((x, y) => {
      pixels[Math.floor((y * height) / clip.height) * width + Math.floor((x * width) / clip.width)] = live;
    });
    Object.assign(this.#canvas, { width, height }).getContext('2d')?.putImageData(image, 0, 0);
  }

  /** `hidesBoard` veils the cells beneath, which a paste in copy mode will kill. */
  paint(context: CanvasRenderingContext2D, camera: Camera, at: Point, hidesBoard: boolean): void {
    const cells = { x: at.x, y: at.y, width: this.clip.width, height: this.clip.height };
    context.fillStyle = cssColor(this.theme.dead, hidesBoard ? 0.9 : 0.45);
    for (const copy of camera.screenRects(cells)) {
      const { x, y, width, height } = copy;
      context.fillRect(x, y, width, height);
      context.imageSmoothingEnabled = width < this.#canvas.width;
      context.drawImage(this.#canvas, x, y, width, height);
      if (camera.cellSize >= LEAST_RULED_CELL) ruleCells(context, camera, copy);
    }
    paintFrame(context, camera, cells, this.theme);
  }
}

/** Draws the lines between cells, in the current fill, over the part of `area` that is in view. */
function ruleCells(context: CanvasRenderingContext2D, { cellSize, viewport }: Camera, area: Rect): void {
  const seen = intersect(area, wholeRect(viewport));
  if (!seen) return;
  for (let x = seen.x + wrap(area.x - seen.x, cellSize); x < seen.x + seen.width; x += cellSize) {
    context.fillRect(x, seen.y, 1, seen.height);
  }
  for (let y = seen.y + wrap(area.y - seen.y, cellSize); y < seen.y + seen.height; y += cellSize) {
    context.fillRect(seen.x, y, seen.width, 1);
  }
}
