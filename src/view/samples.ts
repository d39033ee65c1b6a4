import { gridUnder, type Rect, type Size } from '../core/geometry.ts';

/**
 * A sample sums up a square of 2^level cells a side; shaders/view/samples.glsl says what it holds.
 * A window is a rectangle of the board's samples at one level. It is measured in samples, and may wrap.
 */
export interface SampleWindow extends Rect {
  readonly level: number;
}

/** The finest level of the overview. Finer samples are counted straight from the board. */
export const OVERVIEW_LEVEL = 5;

/** From this level on, a pattern that is alone gets a glow. */
export const GLOW_LEVEL = 4;

/** The board's size in samples. The last column and row may be thin. */
export function sizeInSamples(board: Size, level: number): Size {
  return { width: Math.ceil(board.width / 2 ** level), height: Math.ceil(board.height / 2 ** level) };
}

/** The samples that some cells touch. */
export function samplesUnder(cells: Rect, level: number): Rect {
  return gridUnder(cells, { width: 2 ** level, height: 2 ** level });
}

/** The cells that some of the board's samples sum up. */
export function cellsUnder(samples: Rect, level: number, board: Size): Rect {
  const side = 2 ** level;
  const [x, y] = [samples.x * side, samples.y * side];
  const width = Math.min(samples.width * side, board.width - x);
  return { x, y, width, height: Math.min(samples.height * side, board.height - y) };
}
