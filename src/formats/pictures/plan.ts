import { checkRegion, checkWholeNumber } from '../../core/checks.ts';
import { densityPalette } from '../../core/density.ts';
import { InputError } from '../../core/errors.ts';
import { type Rect, type Size, wholeRect } from '../../core/geometry.ts';
import { formatCount, formatSize } from '../../core/text.ts';
import { type Rgb, THEMES, type Theme, type ThemeId } from '../../core/themes.ts';

export const PICTURE_FORMATS = ['png', 'gif', 'webm'] as const;
export type PictureFormat = (typeof PICTURE_FORMATS)[number];

export interface AnimationOptions {
  /** How far an animation runs. It shows the first generation and the last. */
  readonly generations?: number;
  /** Generations from one frame to the next, 1 if left out. */
  readonly stride?: number;
  /** Milliseconds from one frame to the next, 100 if left out. */
  readonly delay?: number;
}

export interface PictureOptions extends AnimationOptions {
  /** It may cross the board's edges. The whole board if left out. */
  readonly region?: Rect;
  /** Pixels a cell, 1 if left out. Below 1, each pixel is shaded by the density of its cells. */
  readonly scale?: number;
  /** Black on white if left out. */
  readonly theme?: ThemeId | Theme;
}

/** A file that is known to be within the limits. Its size is in pixels. */
export interface FilePlan extends Size, Required<AnimationOptions> {
  readonly format: PictureFormat;
  readonly frames: number;
}

/** An exact picture of cells. */
export interface PicturePlan extends FilePlan {
  readonly region: Rect;
  readonly scale: number;
  readonly palette: readonly Rgb[];
  readonly bitsPerPixel: 1 | 8;
}

/** A frame in full colour, as an `ImageData` holds it: red, green, blue and a byte that is ignored. */
export type ColorFrame = Uint8ClampedArray;

export const DEFAULT_DELAY = 100;
/** Browsers slow down a GIF that asks for less. */
export const SHORTEST_DELAY = 20;
export const LONGEST_DELAY = 60_000;
const MAX_SCALE = 256;
export const MAX_FRAMES = 10_001;

interface PictureLimits {
  readonly name: string;
  readonly side: number;
  readonly framePixels: number;
  readonly allPixels: number;
}

/** A PNG is streamed by the row and a GIF by the frame. A WebM stays in memory, at up to a byte a pixel. */
const LIMITS: Readonly<Record<PictureFormat | 'shadedPng', PictureLimits>> = {
  png: { name: 'PNG', side: 2 ** 20, framePixels: 2 ** 34, allPixels: 2 ** 34 },
  shadedPng: { name: 'reduced PNG', side: 2 ** 20, framePixels: 2 ** 30, allPixels: 2 ** 30 },
  gif: { name: 'GIF', side: 16_384, framePixels: 2 ** 24, allPixels: 2 ** 33 },
  webm: { name: 'WebM', side: 4096, framePixels: 2 ** 24, allPixels: 2 ** 30 },
};

/** A scale such as 1/3 is not exact in binary. Without this slack, rounding would be off by a pixel. */
const ROUNDING_SLACK = 1e-7;

/** Fills in the defaults, and refuses bad options or a size past the limits. It needs no engine, and does no work. */
export function planPicture(format: PictureFormat, board: Size, options: PictureOptions = {}): PicturePlan {
  const { region = wholeRect(board), scale = 1, theme = 'light' } = options;
  checkRegion(region, board);
  if (region.width === 0 || region.height === 0) throw new InputError('The region of a picture cannot be empty.');
  if (!(scale > 0 && scale <= MAX_SCALE)) {
    throw new InputError(`The scale must be above 0 and at most ${MAX_SCALE} pixels a cell, not ${scale}.`);
  }

  const colors = typeof theme === 'string' ? THEMES[theme] : theme;
  const isShaded = scale < 1;
  const toPixels = (cells: number): number => (isShaded ? pixelOfCell(cells - 1, scale) + 1 : firstPixel(cells, scale));
  const plan: PicturePlan = {
    format,
    region,
    scale,
    width: toPixels(region.width),
    height: toPixels(region.height),
    palette: isShaded ? densityPalette(colors) : [colors.dead, colors.alive],
    bitsPerPixel: isShaded ? 8 : 1,
    ...planAnimation(format, options),
  };
  checkLimits(plan, LIMITS[format === 'png' && isShaded ? 'shadedPng' : format], 'a smaller region or scale');
  return plan;
}

/** Like `planPicture`, for frames that the caller draws. An animation of no generations has `framesAtRest`. */
export function planColorPicture(
  format: PictureFormat,
  { width, height }: Size,
  options: AnimationOptions = {},
  framesAtRest = 1,
): FilePlan {
  const animation = planAnimation(format, options);
  const isAtRest = format !== 'png' && animation.generations === 0;
  const plan = { format, width, height, ...animation, frames: isAtRest ? framesAtRest : animation.frames };
  checkLimits(plan, LIMITS[format], 'a lower resolution');
  return plan;
}

/** How many generations after the first frame this one comes. The last stride may be short. */
export function generationsBefore(frame: number, { stride, generations }: FilePlan): number {
  return Math.min(frame * stride, generations);
}

function planAnimation(format: PictureFormat, options: AnimationOptions): Omit<FilePlan, 'format' | keyof Size> {
  const { generations = 0, stride = 1, delay = DEFAULT_DELAY } = format === 'png' ? {} : options;
  checkWholeNumber('The number of generations', generations);
  checkWholeNumber('The stride', stride, 1);
  checkWholeNumber('The frame delay, in milliseconds,', delay, SHORTEST_DELAY, LONGEST_DELAY);
  return { generations, stride, delay, frames: 1 + Math.ceil(generations / stride) };
}

/** The pixel in which the top left corner of a cell falls. */
export function pixelOfCell(cell: number, scale: number): number {
  return Math.floor(cell * scale + ROUNDING_SLACK);
}

/** In an enlarged picture, the first pixel that shows a cell. */
export function firstPixel(cell: number, scale: number): number {
  return Math.ceil(cell * scale - ROUNDING_SLACK);
}

function checkLimits(plan: FilePlan, { name, side, framePixels, allPixels }: PictureLimits, smaller: string): void {
  const { width, height, frames } = plan;
  const refuse = (subject: string, limit: string, remedy: string): never => {
    throw new InputError(`A ${name} of ${subject} is past the limit of ${limit}. Choose ${remedy}.`);
  };
  const size = `${formatSize(plan)} pixels`;
  const shorter = plan.generations > 0 ? 'fewer generations or a longer stride' : 'or fewer frames';
  if (Math.max(width, height) > side) refuse(size, `${formatCount(side)} pixels a side`, smaller);
  if (width * height > framePixels) refuse(size, `${formatCount(framePixels)} pixels`, smaller);
  if (frames > MAX_FRAMES) refuse(`${formatCount(frames)} frames`, `${formatCount(MAX_FRAMES)} frames`, shorter);
  if (width * height * frames > allPixels) {
    refuse(
      `${formatCount(frames)} frames of ${size}`,
      `${formatCount(allPixels)} pixels in all`,
      `${smaller}, ${shorter}`,
    );
  }
}
