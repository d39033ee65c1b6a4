/** Spreads painted samples over the pixels, with the grid and the seam, as shaders/view/present.frag does. */
import { type Theme, toPixel } from '../../core/themes.ts';
import type { Camera } from '../camera.ts';
import { type Display, paletteOf } from '../display.ts';
import { FLOATS_PER_MARK, rulerFor } from '../ruler.ts';
import type { PaintedSamples } from './painter.ts';

const SEAM_OPACITY = 0.5;
/** Every tenth grid line has a strength above 1, which tints it with the seam's colour. */
const MAJOR_LINE_TINT = 0.12;
/** The weight with which `mix` gives all of its second colour. */
const FULL = 256;

/** The numbers of a ruler's mark. */
const [POSITION, LINE, SEAM, DIMMING] = [0, 1, 2, 3];

/** For each column or row of pixels, the sample in which it starts, and the weight of the next one. */
interface Places {
  readonly samples: Int32Array;
  readonly weights: Int32Array;
}

/** A colour that is laid over whole columns and rows of pixels. Where two cross, the greater weight counts. */
interface Ink {
  readonly color: number;
  readonly columns: Int32Array;
  readonly rows: Int32Array;
  /** The columns whose weight is not 0. */
  readonly inkedColumns: Int32Array;
}

/** `painting` must hold the samples that this camera sees, and `target` must have the size of its pixels. */
export function drawFlat(target: ImageData, painting: PaintedSamples, camera: Camera, display: Display): void {
  const { width, height } = target;
  const pixels = new Int32Array(target.data.buffer);
  const across = rulerFor('x', camera, painting.window, display);
  const down = rulerFor('y', camera, painting.window, display);
  const [columns, rows] = [placesOn(across), placesOn(down)];
  const inks = inksFor(across, down, paletteOf(display));
  const rowTraits = [rows.samples, rows.weights, ...inks.map((ink) => ink.rows)];
  const between = new Int32Array(painting.window.width);

  for (let y = 0; y < height; y++) {
    // Close up, most rows of pixels are the same as the one above.
    if (rowTraits.every((trait) => trait[y] === trait[y - 1])) {
      pixels.copyWithin(y * width, (y - 1) * width, y * width);
    } else {
      const line = pixels.subarray(y * width, (y + 1) * width);
      spread(line, samplesAt(painting, rows.samples[y] ?? 0, rows.weights[y] ?? 0, between), columns);
      for (const ink of inks) addInk(line, ink, ink.rows[y] ?? 0);
    }
  }
}

/** One number of each mark, converted. */
function readRuler(ruler: Float32Array, field: number, convert: (value: number) => number): Int32Array {
  const values = new Int32Array(ruler.length / FLOATS_PER_MARK);
  return values.map((_, pixel) => convert(ruler[pixel * FLOATS_PER_MARK + field] ?? 0));
}

function placesOn(ruler: Float32Array): Places {
  return {
    samples: readRuler(ruler, POSITION, Math.floor),
    weights: readRuler(ruler, POSITION, (position) => Math.round((position % 1) * FULL)),
  };
}

/** In the order in which they are laid on. */
function inksFor(across: Float32Array, down: Float32Array, theme: Theme): Ink[] {
  const ink = (role: 'grid' | 'accent' | 'dead', field: number, shareOf: (value: number) => number): Ink => {
    const weightOf = (value: number): number => Math.round(shareOf(value) * FULL);
    const columns = readRuler(across, field, weightOf);
    const inkedColumns = columns.map((_, x) => x).filter((x) => columns[x] !== 0);
    return { color: toPixel(theme[role]) | 0, columns, rows: readRuler(down, field, weightOf), inkedColumns };
  };
  return [
    ink('grid', LINE, (line) => Math.min(line, 1)),
    ink('accent', LINE, (line) => Math.max(line - 1, 0) * MAJOR_LINE_TINT),
    ink('dead', DIMMING, (dimming) => dimming),
    ink('accent', SEAM, (seam) => seam * SEAM_OPACITY),
  ];
}

/** The row of samples under a row of pixels. If that lies across two, they are mixed into `between`. */
function samplesAt({ colors }: PaintedSamples, row: number, weight: number, between: Int32Array): Int32Array {
  const width = between.length;
  const start = row * width;
  if (weight === 0) return colors.subarray(start, start + width);
  for (let x = 0; x < width; x++) between[x] = mix(colors[start + x] ?? 0, colors[start + width + x] ?? 0, weight);
  return between;
}

function spread(line: Int32Array, colors: Int32Array, { samples, weights }: Places): void {
  for (let x = 0; x < line.length; x++) {
    const sample = samples[x] ?? 0;
    const weight = weights[x] ?? 0;
    const color = colors[sample] ?? 0;
    line[x] = weight === 0 ? color : mix(color, colors[sample + 1] ?? 0, weight);
  }
}

function addInk(line: Int32Array, { color, columns, inkedColumns }: Ink, rowWeight: number): void {
  if (rowWeight > 0) {
    for (let x = 0; x < line.length; x++) line[x] = mix(line[x] ?? 0, color, Math.max(columns[x] ?? 0, rowWeight));
    return;
  }
  for (let index = 0; index < inkedColumns.length; index++) {
    const x = inkedColumns[index] ?? 0;
    line[x] = mix(line[x] ?? 0, color, columns[x] ?? 0);
  }
}

/** It takes two of a pixel's channels at a time. Each has a byte to spare beside it, so one product serves both. */
function mix(from: number, to: number, weight: number): number {
  const even = from & 0xff00ff;
  const odd = (from >>> 8) & 0xff00ff;
  const evenSum = ((even << 8) + Math.imul((to & 0xff00ff) - even, weight) + 0x800080) | 0;
  const oddSum = ((odd << 8) + Math.imul(((to >>> 8) & 0xff00ff) - odd, weight) + 0x800080) | 0;
  return ((evenSum >>> 8) & 0xff00ff) | (oddSum & ~0xff00ff);
}
