import { checkOptions } from './arguments.ts';
import type { Bitmap } from './bitmap.ts';
import { cutAlongGrid, type Point, type Rect, type Size, translate, wholeRect } from './geometry.ts';
import type { Rule } from './rule.ts';
import { Breather, type TaskOptions } from './task.ts';

/** Some cells, and where their top left lies. */
export interface Patch extends Point {
  readonly cells: Bitmap;
}

export function areaOf({ x, y, cells }: Patch): Rect {
  return { x, y, width: cells.width, height: cells.height };
}

export const BAND_HEIGHT = 256;

/** A torus at one moment, read in bands because a large one does not fit in one array. */
export interface Board extends Size {
  readonly rule: Rule;
  readonly generation: number;
  /**
   * The cells from top to bottom. Each band is as wide as the board and 256 rows high (the last may be lower), and
   * starts at a multiple of 256. Bands without life are left out. The board must not change meanwhile.
   */
  bands(options?: TaskOptions): AsyncIterable<Patch>;
}

/** Implements `Board.bands` over a function that reads one band, or gives null where it knows the band is empty. */
export async function* readInBands(
  size: Size,
  read: (band: Rect) => Promise<Bitmap | null>,
  options?: TaskOptions,
): AsyncGenerator<Patch> {
  checkOptions(options);
  const breather = new Breather(options);
  for (const band of cutAlongGrid(wholeRect(size), { width: size.width, height: BAND_HEIGHT })) {
    await breather.breathe(band.y / size.height);
    const cells = await read(band);
    if (cells && !cells.isEmpty()) yield { x: 0, y: band.y, cells };
  }
}

/** The bands of one region of a board, placed as if the region were a board of its own. */
export function readRegionInBands(
  source: { read(region: Rect): Promise<Bitmap> },
  region: Rect,
  options?: TaskOptions,
): AsyncGenerator<Patch> {
  return readInBands(region, (band) => source.read(translate(band, region.x, region.y)), options);
}
