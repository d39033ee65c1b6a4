/**
 * Which samples a camera sees, and where each pixel lies among them. The second is worked out here in doubles, as one
 * ruler for the columns and one for the rows, because a shader's floats cannot tell pixels apart on a large board.
 */
import { type Size, wrap } from '../core/geometry.ts';
import type { Camera } from './camera.ts';
import type { Display } from './display.ts';
import { type SampleWindow, sizeInSamples } from './samples.ts';

/** Windows start at multiples of this many samples, so that a short pan stays inside the one already gathered. */
const WINDOW_STEP = 32;
/** Spare samples on each side of a window. Painting and filtering read neighbours, and the seam's sample may be thin. */
const PADDING = 2;
/** How many samples a window can have beyond one for each pixel. */
const WINDOW_SLACK = WINDOW_STEP + 2 * PADDING + 1;

/** Grid lines fade in between these cell sizes, in CSS pixels. */
const GRID_FADE = { from: 4, to: 9 };
const MAJOR_LINE_EVERY = 10;
const MAJOR_LINE_STRENGTH = 1.7;
/** Seams closer than this many pixels would hide the board. */
const LEAST_SEAM_SPACING = 8;
/** Below a pixel a cell, a soup's grain would swallow the seam without a shadow along it. */
const SEAM_SHADOW = 0.6;
/** Once the whole board is in view, its repeats fade, so that one can tell where it ends. */
const REPEAT_FADE = { from: 1.15, to: 0.95 };
const REPEAT_DIMMING = 0.62;

/** A ruler has a mark for each pixel along it. */
export const FLOATS_PER_MARK = 4;

type Axis = 'x' | 'y';
const EXTENT = { x: 'width', y: 'height' } as const;

/** The finest grid of samples that are at least a pixel wide, over all that the camera sees. */
export function windowFor(camera: Camera): SampleWindow {
  const level = Math.max(Math.ceil(-Math.log2(camera.scale)), 0);
  const [x, width] = samplesAlong('x', camera, 2 ** level);
  const [y, height] = samplesAlong('y', camera, 2 ** level);
  return { level, x, y, width, height };
}

export function wholeWindow(board: Size, level: number): SampleWindow {
  const { width, height } = sizeInSamples(board, level);
  return { level, x: -PADDING, y: -PADDING, width: width + 2 * PADDING, height: height + 2 * PADDING };
}

function samplesAlong(axis: Axis, camera: Camera, side: number): [first: number, count: number] {
  const cells = camera.board[EXTENT[axis]];
  const lap = Math.ceil(cells / side);
  const needed = Math.ceil(camera.visibleArea[EXTENT[axis]] / side) + WINDOW_SLACK;
  if (needed >= lap + 2 * PADDING) return [-PADDING, lap + 2 * PADDING];
  const first = Math.floor(wrap(camera.visibleArea[axis], cells) / side);
  return [first - (first % WINDOW_STEP) - PADDING, needed];
}

/**
 * What each column (or row) of pixels shows: a position in the window, and how much grid line, seam and dimming.
 * The position's fraction is the share of the pixel that the next sample covers, so that linear filtering there is an
 * exact box filter.
 */
export function rulerFor(axis: Axis, camera: Camera, window: SampleWindow, display: Display): Float32Array {
  const { scale } = camera;
  const cells = camera.board[EXTENT[axis]];
  const side = 2 ** window.level;
  const lap = Math.ceil(cells / side);
  const lineWidth = Math.max(Math.floor(camera.viewport.pixelRatio), 1);
  const gridStrength = display.showsGrid ? progress(camera.cellSize, GRID_FADE) : 0;
  const showsSeam = display.showsSeam && cells * scale >= LEAST_SEAM_SPACING;
  const cellUnder = (pixel: number): number => Math.floor((camera.origin[axis] + pixel + 0.5) / scale);
  const hasSeamBetween = (from: number, to: number): boolean =>
    showsSeam && Math.floor(cellUnder(from) / cells) !== Math.floor(cellUnder(to) / cells);
  const dimming = display.showsSeam ? REPEAT_DIMMING * progress(camera.boardShare, REPEAT_FADE) : 0;
  const shadowStrength = camera.cellSize < 1 ? SEAM_SHADOW : 0;

  const pixels = camera.pixels[EXTENT[axis]];
  const brightCopy = Math.floor(cellUnder(pixels * display.focus[axis]) / cells);
  const marks = new Float32Array(pixels * FLOATS_PER_MARK);
  for (let pixel = 0; pixel < pixels; pixel++) {
    const start = wrap((camera.origin[axis] + pixel) / scale, cells);
    const sample = Math.floor(start / side);
    const covered = (Math.min((sample + 1) * side, cells) - start) * scale;
    const position = wrap(sample - window[axis] - PADDING, lap) + PADDING + Math.max(1 - covered, 0);

    const [cell, cellBefore] = [cellUnder(pixel), cellUnder(pixel - lineWidth)];
    const weight = wrap(cell, cells) % MAJOR_LINE_EVERY === 0 ? MAJOR_LINE_STRENGTH : 1;
    const isNearSeam = hasSeamBetween(pixel - 2 * lineWidth, pixel + lineWidth);
    const line = Math.max(cell === cellBefore ? 0 : gridStrength * weight, isNearSeam ? shadowStrength : 0);
    const seam = Number(hasSeamBetween(pixel - lineWidth, pixel));
    marks.set([position, line, seam, Math.floor(cell / cells) === brightCopy ? 0 : dimming], pixel * FLOATS_PER_MARK);
  }
  return marks;
}

function progress(value: number, { from, to }: { readonly from: number; readonly to: number }): number {
  return Math.min(Math.max((value - from) / (to - from), 0), 1);
}
