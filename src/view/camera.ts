import { nearestCopy, type Point, type Rect, type Size, wrap } from '../core/geometry.ts';

/** The size of the canvas that shows the board, in CSS pixels. */
export interface Viewport extends Size {
  readonly pixelRatio: number;
}

/** What a link or an autosave keeps of a camera: the centre in cells, and CSS pixels a cell. */
export interface CameraPose extends Point {
  readonly zoom: number;
}

const MAX_ZOOM = 160;
/** Zoomed right out, the board repeats this often along the view's tighter side. */
const MAX_REPEATS = 3;
/** From this many device pixels a cell, cells are a whole number of pixels: all alike, with sharp edges. */
const CRISP_SCALE = 4;
export const FIT_SHARE = 0.94;

/**
 * Where a viewport looks on the endless plane that the torus tiles. Immutable.
 *
 * Screen points are in CSS pixels from the viewport's top left. The picture only ever moves by whole device pixels,
 * so panning shifts it without changing it, and drawing and picking share one pixel grid.
 */
export class Camera implements CameraPose {
  readonly board: Size;
  readonly viewport: Viewport;
  readonly x: number;
  readonly y: number;
  /** CSS pixels a cell as asked for, so that small steps add up. `cellSize` is what is drawn. */
  readonly zoom: number;
  /** The canvas's size in device pixels. */
  readonly pixels: Size;
  /** Device pixels a cell. */
  readonly scale: number;
  /** The top left of the view, in whole device pixels from the top left of the board. */
  readonly origin: Point;

  /** Without a pose, the whole board is in view. */
  constructor(board: Size, viewport: Viewport, pose?: CameraPose) {
    const { pixelRatio } = viewport;
    this.board = { width: board.width, height: board.height };
    this.viewport = { width: Math.max(viewport.width, 1), height: Math.max(viewport.height, 1), pixelRatio };
    this.pixels = {
      width: Math.max(Math.round(this.viewport.width * pixelRatio), 1),
      height: Math.max(Math.round(this.viewport.height * pixelRatio), 1),
    };
    const fitting = fittingZoom(board, this.viewport);
    const { x, y, zoom } = pose ?? { x: board.width / 2, y: board.height / 2, zoom: fitting };
    this.x = wrap(x, board.width);
    this.y = wrap(y, board.height);
    this.zoom = Math.min(Math.max(zoom, fitting / MAX_REPEATS), MAX_ZOOM);
    this.scale = snapScale(this.zoom * pixelRatio, Math.round);
    this.origin = {
      x: Math.round(this.x * this.scale - this.pixels.width / 2),
      y: Math.round(this.y * this.scale - this.pixels.height / 2),
    };
  }

  get pose(): CameraPose {
    return { x: this.x, y: this.y, zoom: this.zoom };
  }

  /** CSS pixels a cell, as drawn. */
  get cellSize(): number {
    return this.scale / this.viewport.pixelRatio;
  }

  /** The part of the plane in view, in fractions of cells. It may start off the board and lap it. */
  get visibleArea(): Rect {
    const { origin, pixels, scale } = this;
    return { x: origin.x / scale, y: origin.y / scale, width: pixels.width / scale, height: pixels.height / scale };
  }

  /** The board's extent as a share of the view's, along the tighter axis: up to 1, all of it shows. */
  get boardShare(): number {
    return this.scale * Math.max(this.board.width / this.pixels.width, this.board.height / this.pixels.height);
  }

  /** The cell drawn at a screen point. */
  cellAt(point: Point): Point {
    const { x, y } = this.planeCellAt(point);
    return { x: wrap(x, this.board.width), y: wrap(y, this.board.height) };
  }

  /** The same cell before wrapping, so that a drag across the seam stays a straight line. */
  planeCellAt(point: Point): Point {
    const pixel = this.#toPixels(point);
    return {
      x: Math.floor((this.origin.x + Math.floor(pixel.x) + 0.5) / this.scale),
      y: Math.floor((this.origin.y + Math.floor(pixel.y) + 0.5) / this.scale),
    };
  }

  /** Of a cell's copies on the plane, the one nearest to `other`. */
  copyNearest(cell: Point, other: Point): Point {
    return nearestCopy(cell, other, this.board);
  }

  /** Where a point of the plane is on the screen. A cell's coordinates give its top left corner. */
  toScreen(point: Point): Point {
    return {
      x: ((point.x * this.scale - this.origin.x) * this.viewport.width) / this.pixels.width,
      y: ((point.y * this.scale - this.origin.y) * this.viewport.height) / this.pixels.height,
    };
  }

  /** Every place on the screen where a rectangle of cells shows. Copies under a pixel apart are merged. */
  screenRects(cells: Rect): Rect[] {
    const area = this.visibleArea;
    const columns = repeats([cells.x, cells.width], this.board.width, [area.x, area.width], this.scale);
    const rows = repeats([cells.y, cells.height], this.board.height, [area.y, area.height], this.scale);
    return rows.flatMap(([y, height]) =>
      columns.map(([x, width]) => {
        const start = this.toScreen({ x, y });
        const end = this.toScreen({ x: x + width, y: y + height });
        return { ...start, width: end.x - start.x, height: end.y - start.y };
      }),
    );
  }

  /** Moves the picture by so many CSS pixels, as a drag does. */
  dragBy(dx: number, dy: number): Camera {
    const shift = this.#toPixels({ x: dx, y: dy });
    return this.withPose({ x: this.x - shift.x / this.scale, y: this.y - shift.y / this.scale });
  }

  /** Magnifies by `factor`, keeping what is at `point` (by default the middle) where it is. */
  zoomBy(factor: number, point?: Point): Camera {
    const zoomed = this.withPose({ zoom: this.zoom * factor });
    if (!point) return zoomed;
    const pixel = this.#toPixels(point);
    const change = 1 / this.scale - 1 / zoomed.scale;
    return zoomed.withPose({
      x: this.x + (pixel.x - this.pixels.width / 2) * change,
      y: this.y + (pixel.y - this.pixels.height / 2) * change,
    });
  }

  /** Shows all of `area`, by default the board, as large as it fits. */
  fit(area: Rect = { x: 0, y: 0, ...this.board }): Camera {
    const zoom = fittingZoom(area, this.viewport);
    return this.withPose({ x: area.x + area.width / 2, y: area.y + area.height / 2, zoom });
  }

  withPose({ x = this.x, y = this.y, zoom = this.zoom }: Partial<CameraPose>): Camera {
    return new Camera(this.board, this.viewport, { x, y, zoom });
  }

  withViewport(viewport: Viewport): Camera {
    return new Camera(this.board, viewport, this);
  }

  withBoard(board: Size): Camera {
    return new Camera(board, this.viewport, this);
  }

  /** The canvas is stretched over the viewport, so the true ratio differs a little from `pixelRatio`. */
  #toPixels({ x, y }: Point): Point {
    return { x: (x * this.pixels.width) / this.viewport.width, y: (y * this.pixels.height) / this.viewport.height };
  }
}

export function middleOf({ x, y, width, height }: Rect): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

function snapScale(scale: number, round: (scale: number) => number): number {
  return scale >= CRISP_SCALE ? round(scale) : scale;
}

function fittingZoom(area: Size, viewport: Viewport): number {
  const zoom = Math.min(FIT_SHARE * Math.min(viewport.width / area.width, viewport.height / area.height), MAX_ZOOM);
  return snapScale(zoom * viewport.pixelRatio, Math.floor) / viewport.pixelRatio;
}

type Span = readonly [start: number, length: number];

/** The copies of a span, `period` apart, that overlap `view`. */
function repeats([start, length]: Span, period: number, view: Span, scale: number): Span[] {
  if (period * scale < 1) return [view];
  const [viewStart, viewLength] = view;
  const first = Math.floor((viewStart - start - length) / period) + 1;
  const end = Math.ceil((viewStart + viewLength - start) / period);
  return Array.from({ length: end - first }, (_, index) => [start + (first + index) * period, length]);
}
