/** Paints both engines' cells for one camera. It uses no shader, since the GPU is what is in doubt. */
import type { Moment, WindowPair } from '../../../analysis/comparison/moment.ts';
import { CELLS_PER_WORD, countBits, lowBits } from '../../../core/bitmap.ts';
import { type Point, wrap } from '../../../core/geometry.ts';
import type { Rgb, Theme } from '../../../core/themes.ts';
import { densityPalette, shadeOf } from '../../../formats/pictures/shades.ts';
import type { Camera } from '../../../view/camera.ts';

export const SIDES = ['gpu', 'cpu'] as const;
export type Side = (typeof SIDES)[number];

/** A differing cell that this engine has alive, and one that it has dead. */
export const MARKS = { alive: [255, 45, 95], dead: [255, 176, 32] } as const satisfies Record<string, Rgb>;

export interface Painting extends Record<Side, ImageData> {
  /** The pixels that show a difference. Where nothing was checked, the pictures are transparent. */
  readonly marked: Point[];
}

/** The cells of a window, `from` up to `to`, that fall in one row or column of pixels. */
interface Span {
  readonly pixel: number;
  readonly from: number;
  readonly to: number;
}

/** For each pixel: the checked cells in it, how many are alive on each engine, and how many on that engine alone. */
type Tallies = Record<'cells' | Side | `${Side}Only`, Uint32Array>;

export function paintMoment(moment: Moment, camera: Camera, theme: Theme): Painting {
  const { width, height } = camera.pixels;
  const zeros = (): Uint32Array => new Uint32Array(width * height);
  const tallies: Tallies = { cells: zeros(), gpu: zeros(), cpu: zeros(), gpuOnly: zeros(), cpuOnly: zeros() };
  for (const window of moment.windows) tally(window, camera, tallies);

  const shades = densityPalette(theme).map(toPixel);
  const [markAlive, markDead] = [toPixel(MARKS.alive), toPixel(MARKS.dead)];
  const marked: Point[] = [];
  const paint = (live: Uint32Array, onlyHere: Uint32Array, onlyThere: Uint32Array): ImageData => {
    const pixels = zeros();
    for (let at = 0; at < pixels.length; at++) {
      const cells = tallies.cells[at];
      if (!cells) continue;
      if (onlyHere[at]) {
        pixels[at] = markAlive;
        marked.push({ x: at % width, y: Math.floor(at / width) });
      } else {
        pixels[at] = onlyThere[at] ? markDead : (shades[shadeOf(live[at] ?? 0, cells)] ?? 0);
      }
    }
    return new ImageData(new Uint8ClampedArray(pixels.buffer as ArrayBuffer), width, height);
  };
  const { gpu, cpu, gpuOnly, cpuOnly } = tallies;
  return { gpu: paint(gpu, gpuOnly, cpuOnly), cpu: paint(cpu, cpuOnly, gpuOnly), marked };
}

function tally({ x, y, gpu, cpu }: WindowPair, camera: Camera, tallies: Tallies): void {
  const columns = spans(camera, 'x', x, gpu.width);
  for (const row of spans(camera, 'y', y, gpu.height)) {
    for (const { pixel, from, to } of columns) {
      let [gpuLive, cpuLive, bothLive] = [0, 0, 0];
      for (let left = from & ~31; left < to; left += CELLS_PER_WORD) {
        const inside = lowBits(to - left) & ~lowBits(from - left);
        for (let line = row.from; line < row.to; line++) {
          const index = line * gpu.wordsPerRow + (left >> 5);
          const gpuWord = (gpu.words[index] ?? 0) & inside;
          const cpuWord = (cpu.words[index] ?? 0) & inside;
          if ((gpuWord | cpuWord) === 0) continue;
          gpuLive += countBits(gpuWord);
          cpuLive += countBits(cpuWord);
          bothLive += countBits(gpuWord & cpuWord);
        }
      }
      const at = row.pixel * camera.pixels.width + pixel;
      add(tallies.cells, at, (to - from) * (row.to - row.from));
      add(tallies.gpu, at, gpuLive);
      add(tallies.cpu, at, cpuLive);
      add(tallies.gpuOnly, at, gpuLive - bothLive);
      add(tallies.cpuOnly, at, cpuLive - bothLive);
    }
  }
}

function add(counts: Uint32Array, at: number, amount: number): void {
  counts[at] = (counts[at] ?? 0) + amount;
}

/** Along one axis, for a window of `length` cells from `start`. A pixel that lies across the seam gets two spans. */
function spans({ origin, scale, pixels, board }: Camera, axis: 'x' | 'y', start: number, length: number): Span[] {
  const side = axis === 'x' ? 'width' : 'height';
  const cellAt = (pixel: number): number => Math.floor((origin[axis] + pixel + 0.5) / scale);
  const found: Span[] = [];
  for (let pixel = 0; pixel < pixels[side]; pixel++) {
    const first = wrap(cellAt(pixel) - start, board[side]);
    const count = Math.min(Math.max(cellAt(pixel + 1) - cellAt(pixel), 1), board[side]);
    for (const unclipped of [first, first - board[side]]) {
      const [from, to] = [Math.max(unclipped, 0), Math.min(unclipped + count, length)];
      if (from < to) found.push({ pixel, from, to });
    }
  }
  return found;
}

function toPixel(colour: Rgb): number {
  return new Uint32Array(Uint8Array.from([...colour, 255]).buffer)[0] ?? 0;
}
