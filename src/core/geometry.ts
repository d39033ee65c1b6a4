/** A cell's position. (0, 0) is the top left; x grows rightwards and y downwards. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Rect extends Point, Size {}

/** The remainder that is never negative: where `value` lands on a circle of `length` cells. */
export function wrap(value: number, length: number): number {
  return value >= 0 && value < length ? value : ((value % length) + length) % length;
}

/** Of a point's copies on the plane that a torus tiles, the one nearest to `other`. */
export function nearestCopy(point: Point, other: Point, { width, height }: Size): Point {
  return {
    x: point.x + Math.round((other.x - point.x) / width) * width,
    y: point.y + Math.round((other.y - point.y) / height) * height,
  };
}

/** Where a cell lies from the top left of a region that may wrap; null if it lies outside. */
export function placeIn(region: Rect, { x, y }: Point, torus: Size): Point | null {
  const place = { x: wrap(x - region.x, torus.width), y: wrap(y - region.y, torus.height) };
  return place.x < region.width && place.y < region.height ? place : null;
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(value, most));
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function greatestCommonDivisor(a: number, b: number): number {
  return b === 0 ? a : greatestCommonDivisor(b, a % b);
}

export function isSameSize(a: Size, b: Size): boolean {
  return a.width === b.width && a.height === b.height;
}

export function wholeRect({ width, height }: Size): Rect {
  return { x: 0, y: 0, width, height };
}

export function translate(rect: Rect, dx: number, dy: number): Rect {
  return { x: rect.x + dx, y: rect.y + dy, width: rect.width, height: rect.height };
}

/** Adds a margin on every side, or with a negative one takes it off. */
export function grow({ x, y, width, height }: Rect, margin: number): Rect {
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}

export function intersect(a: Rect, b: Rect): Rect | null {
  const x = Math.max(a.x, b.x);
  const y = Math.max(a.y, b.y);
  const width = Math.min(a.x + a.width, b.x + b.width) - x;
  const height = Math.min(a.y + a.height, b.y + b.height) - y;
  return width > 0 && height > 0 ? { x, y, width, height } : null;
}

export function totalArea(areas: readonly Rect[]): number {
  return sum(areas.map(({ width, height }) => width * height));
}

/** The parts of the areas that lie inside `frame`. */
export function clipAreas(areas: readonly Rect[], frame: Rect): Rect[] {
  return areas.flatMap((area) => intersect(area, frame) ?? []);
}

/** The smallest rectangle that holds them all; null if there are none. */
export function boundingRect(rects: readonly Rect[]): Rect | null {
  if (rects.length === 0) return null;
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, width, height } of rects) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x + width);
    bottom = Math.max(bottom, y + height);
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** Cuts `rect` along a grid of `cell`-sized squares that starts at (0, 0), row by row. */
export function* cutAlongGrid(rect: Rect, cell: Size): Generator<Rect> {
  const right = rect.x + rect.width;
  const bottom = rect.y + rect.height;
  for (let y = rect.y, height = 0; y < bottom; y += height) {
    height = Math.min(bottom - y, cell.height - wrap(y, cell.height));
    for (let x = rect.x, width = 0; x < right; x += width) {
      width = Math.min(right - x, cell.width - wrap(x, cell.width));
      yield { x, y, width, height };
    }
  }
}

/** Cuts an area into pieces of at most `size`, starting from its own corner. */
export function cutIntoPieces(area: Rect, size: Size): Rect[] {
  return [...cutAlongGrid(wholeRect(area), size)].map((piece) => translate(piece, area.x, area.y));
}

/** The columns and rows that an area touches, in a grid that starts at (0, 0) and has the given spacing. */
export function gridUnder(area: Rect, spacing: Size): Rect {
  const x = Math.floor(area.x / spacing.width);
  const y = Math.floor(area.y / spacing.height);
  const width = Math.ceil((area.x + area.width) / spacing.width) - x;
  return { x, y, width, height: Math.ceil((area.y + area.height) / spacing.height) - y };
}

/**
 * Nothing travels faster than a cell a generation, so a window with a margin of N cells holds all that decides the
 * window's next N generations. This adds such a margin, or with a negative one gives the part that is still known that
 * many generations on. Along an axis on which the result goes right round the torus, it is one lap and has no edges.
 */
export function withMargin(window: Rect, margin: number, torus: Size): Rect {
  const along = (start: number, length: number, lap: number): [start: number, length: number] =>
    length < lap && length + 2 * margin < lap ? [start - margin, length + 2 * margin] : [0, lap];
  const [x, width] = along(window.x, window.width, torus.width);
  const [y, height] = along(window.y, window.height, torus.height);
  return { x, y, width, height };
}

/** A part of a rectangle that does not cross the torus's edges. */
export interface TorusPiece {
  readonly onBoard: Rect;
  /** Where the part starts, from the top left of the whole rectangle. */
  readonly offset: Point;
}

/** Cuts a rectangle, which may lie anywhere and lap the torus, at the torus's edges. */
export function* cutAtEdges(rect: Rect, torus: Size): Generator<TorusPiece> {
  for (const piece of cutAlongGrid(rect, torus)) {
    yield {
      onBoard: { ...piece, x: wrap(piece.x, torus.width), y: wrap(piece.y, torus.height) },
      offset: { x: piece.x - rect.x, y: piece.y - rect.y },
    };
  }
}
