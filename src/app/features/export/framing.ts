import type { Rect, Size } from '../../../core/geometry.ts';
import type { Camera } from '../../../view/camera.ts';

/** The longer side that an automatic scale aims for, in pixels. */
const AUTOMATIC_SIDE = 2048;
const LARGEST_AUTOMATIC_SCALE = 16;

/** The cells that show, even in part. Where the view laps the torus, the board is taken once, from its own edge. */
export function cellsInView({ visibleArea, board }: Camera): Rect {
  const span = (start: number, length: number, boardLength: number): [start: number, length: number] => {
    const cells = Math.ceil(start + length) - Math.floor(start);
    return cells < boardLength ? [Math.floor(start), cells] : [0, boardLength];
  };
  const [x, width] = span(visibleArea.x, visibleArea.width, board.width);
  const [y, height] = span(visibleArea.y, visibleArea.height, board.height);
  return { x, y, width, height };
}

/** The nearest scale to the screen's at which all cells come out alike. */
export function scaleOfView({ cellSize }: Camera): number {
  return cellSize >= 1 ? Math.round(cellSize) : 1 / Math.round(1 / cellSize);
}

/** The power of two that makes a picture of a handy size. */
export function handyScale({ width, height }: Size): number {
  return Math.min(2 ** Math.floor(Math.log2(AUTOMATIC_SIDE / Math.max(width, height, 1))), LARGEST_AUTOMATIC_SCALE);
}
