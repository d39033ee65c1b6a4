/** Paints both engines' cells for one camera. It uses no shader, since the GPU is what is in doubt. */

import type { ComparedEngine } from '../../../analysis/comparison/comparison.ts';
import type { KeptCells } from '../../../analysis/comparison/kept-cells.ts';
import { areaOf, BAND_HEIGHT, type Patch } from '../../../core/board.ts';
import { DensityMap, densityPalette, projectArea } from '../../../core/density.ts';
import { cutAlongGrid, type Point, wholeRect } from '../../../core/geometry.ts';
import type { Rgb, Theme } from '../../../core/themes.ts';
import { FLAG_COLOR, toPixel } from '../../../core/themes.ts';
import type { Camera } from '../../../view/camera.ts';

/** The colours of a differing cell on the engine that has it alive, and on the one that has it dead. */
export const MARKS = { alive: FLAG_COLOR, dead: [255, 176, 32] } as const satisfies Record<string, Rgb>;

type Pictures = Record<ComparedEngine, ImageData> & { readonly marked: Point[] };

/** A picture for each engine, transparent where no cells were kept, and the pixels that are `marked` as differing. */
export function paintKeptCells(compared: KeptCells, camera: Camera, theme: Theme): Pictures {
  const { width, height } = camera.pixels;
  const count = (patches: readonly Patch[]): DensityMap => {
    const densities = new DensityMap(camera.pixels);
    for (const patch of patches) densities.add(patch.cells, projectArea(camera, areaOf(patch)));
    return densities;
  };
  // A pixel is shaded only where the engines agree, so either engine's cells will do.
  const kept = count(compared.windows.map(({ x, y, cpu }) => ({ x, y, cells: cpu })));
  const shades = kept.shades();
  const { gpu, cpu } = differencesIn(compared);
  const [gpuOnly, cpuOnly] = [count(gpu).live, count(cpu).live];

  const palette = densityPalette(theme).map(toPixel);
  const [markAlive, markDead] = [toPixel(MARKS.alive), toPixel(MARKS.dead)];
  const marked: Point[] = [];
  const paint = (onlyHere: Float64Array, onlyThere: Float64Array): ImageData => {
    const image = new ImageData(width, height);
    const pixels = new Uint32Array(image.data.buffer);
    for (let at = 0; at < pixels.length; at++) {
      if (kept.cells[at] === 0) continue;
      if (onlyHere[at]) marked.push({ x: at % width, y: Math.floor(at / width) });
      pixels[at] = onlyHere[at] ? markAlive : onlyThere[at] ? markDead : (palette[shades[at] ?? 0] ?? 0);
    }
    return image;
  };
  return { gpu: paint(gpuOnly, cpuOnly), cpu: paint(cpuOnly, gpuOnly), marked };
}

/** Finding the differences reads every kept cell, which is too slow to repeat for each frame. */
const knownDifferences = new WeakMap<KeptCells, Record<ComparedEngine, Patch[]>>();

/** For each engine, the cells that are alive on that engine alone. Only the bands that have any are kept. */
function differencesIn(compared: KeptCells): Record<ComparedEngine, Patch[]> {
  const aliveOnlyOn = (here: ComparedEngine, there: ComparedEngine): Patch[] =>
    compared.windows.flatMap((window) =>
      [...cutAlongGrid(wholeRect(window[here]), { width: window[here].width, height: BAND_HEIGHT })].flatMap((band) => {
        const cells = window[here].crop(band);
        cells.write({ x: 0, y: -band.y }, window[there], 'erase');
        return cells.isEmpty() ? [] : { x: window.x, y: window.y + band.y, cells };
      }),
    );
  const differences = knownDifferences.get(compared) ?? {
    gpu: aliveOnlyOn('gpu', 'cpu'),
    cpu: aliveOnlyOn('cpu', 'gpu'),
  };
  knownDifferences.set(compared, differences);
  return differences;
}
