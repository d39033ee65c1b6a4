/** Spreads painted samples over the pixels, with the grid and the seam, as shaders/view/present.frag does. */
import { THEMES, toPixel } from '../../core/themes.ts';
import type { Camera } from '../camera.ts';
import type { Display } from '../display.ts';
import { FLOATS_PER_MARK, rulerFor } from '../ruler.ts';
import type { PaintedSamples } from './painter.ts';

const SEAM_OPACITY = 0.5;
/** Every tenth grid line has a strength above 1, which tints it with the seam's colour. */
const MAJOR_LINE_TINT = 0.12;
/** The weight with which `mix` gives all of its second colour. */
const FULL = 256;

/** A ruler's mark, with its shares as weights for `mix`. */
interface Mark {
  readonly sample: number;
  readonly nextSample: number;
  readonly line: number;
  readonly tint: number;
  readonly dimming: number;
  readonly seam: number;
}

type Inks = Readonly<Record<'grid' | 'accent' | 'dead', number>>;

/** `painting` must hold the samples that this camera sees, and `target` must have the size of its pixels. */
export function drawFlat(target: ImageData, painting: PaintedSamples, camera: Camera, display: Display): void {
  const { width } = target;
  const pixels = new Int32Array(target.data.buffer);
  const columns = marksOf(rulerFor('x', camera, painting.window, display));
  const rows = marksOf(rulerFor('y', camera, painting.window, display));
  const allColumns = columns.map((_, x) => x);
  const inkedColumns = columns.flatMap((column, x) => (hasInk(column) ? [x] : []));
  const { grid, accent, dead } = THEMES[display.theme];
  const inks = { grid: toPixel(grid) | 0, accent: toPixel(accent) | 0, dead: toPixel(dead) | 0 };
  const between = new Int32Array(painting.window.width);

  for (const [y, row] of rows.entries()) {
    // Close up, most rows of pixels are the same as the one above.
    if (isSameMark(row, rows[y - 1])) {
      pixels.copyWithin(y * width, (y - 1) * width, y * width);
    } else {
      const line = pixels.subarray(y * width, (y + 1) * width);
      spread(line, samplesAt(painting, row, between), columns);
      addInk(line, hasInk(row) ? allColumns : inkedColumns, columns, row, inks);
    }
  }
}

function marksOf(ruler: Float32Array): Mark[] {
  const weight = (share: number): number => Math.round(share * FULL);
  return Array.from({ length: ruler.length / FLOATS_PER_MARK }, (_, pixel) => {
    const [position = 0, line = 0, seam = 0, dimming = 0] = ruler.subarray(pixel * FLOATS_PER_MARK);
    return {
      sample: Math.floor(position),
      nextSample: weight(position % 1),
      line: weight(Math.min(line, 1)),
      tint: weight(Math.max(line - 1, 0) * MAJOR_LINE_TINT),
      dimming: weight(dimming),
      seam: weight(seam * SEAM_OPACITY),
    };
  });
}

function hasInk({ line, dimming, seam }: Mark): boolean {
  return line + dimming + seam > 0;
}

function isSameMark(a: Mark, b: Mark | undefined): boolean {
  return b !== undefined && (Object.keys(a) as (keyof Mark)[]).every((key) => a[key] === b[key]);
}

/** The row of samples under a row of pixels. If that lies across two, they are mixed into `between`. */
function samplesAt({ colors, window: { width } }: PaintedSamples, row: Mark, between: Int32Array): Int32Array {
  const start = row.sample * width;
  if (row.nextSample === 0) return colors.subarray(start, start + width);
  for (let x = 0; x < width; x++)
    between[x] = mix(colors[start + x] ?? 0, colors[start + width + x] ?? 0, row.nextSample);
  return between;
}

function spread(line: Int32Array, samples: Int32Array, columns: readonly Mark[]): void {
  let x = 0;
  for (const { sample, nextSample } of columns) {
    const color = samples[sample] ?? 0;
    line[x++] = nextSample === 0 ? color : mix(color, samples[sample + 1] ?? 0, nextSample);
  }
}

function addInk(line: Int32Array, places: readonly number[], columns: readonly Mark[], row: Mark, inks: Inks): void {
  for (const x of places) {
    const column = columns[x] ?? row;
    let color = mix(line[x] ?? 0, inks.grid, Math.max(column.line, row.line));
    color = mix(color, inks.accent, Math.max(column.tint, row.tint));
    color = mix(color, inks.dead, Math.max(column.dimming, row.dimming));
    line[x] = mix(color, inks.accent, Math.max(column.seam, row.seam));
  }
}

/** Mixes two pixels, two channels at a time: each has a byte to spare beside it for the product. */
function mix(from: number, to: number, weight: number): number {
  if (weight === 0) return from;
  const rest = FULL - weight;
  const even = Math.imul(from & 0xff00ff, rest) + Math.imul(to & 0xff00ff, weight) + 0x800080;
  const odd = Math.imul((from >>> 8) & 0xff00ff, rest) + Math.imul((to >>> 8) & 0xff00ff, weight) + 0x800080;
  return ((even >>> 8) & 0xff00ff) | (odd & ~0xff00ff);
}
