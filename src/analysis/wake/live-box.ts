import { type Bitmap, CELLS_PER_WORD, lowestBit } from '../../core/bitmap.ts';
import type { Engine } from '../../core/engine.ts';
import { boundingRect, type Rect, translate } from '../../core/geometry.ts';
import { isSparse } from '../../core/sparse.ts';
import { Breather, type TaskOptions } from '../../core/task.ts';

const MOST_CELLS_PER_READ = 2 ** 22;

/** One side of a rectangle: the axis across it, and whether it lies at that axis's far end. */
interface Side {
  readonly axis: 'x' | 'y';
  readonly extent: 'width' | 'height';
  readonly isFar: boolean;
}

const SIDES: readonly Side[] = [
  { axis: 'y', extent: 'height', isFar: false },
  { axis: 'y', extent: 'height', isFar: true },
  { axis: 'x', extent: 'width', isFar: false },
  { axis: 'x', extent: 'width', isFar: true },
];

/**
 * The box round the live cells of a region, in the region's own coordinates, so that it is in one piece even where it
 * wraps. A large region is peeled from each side until life is met, and the inside of a large pattern is never read.
 */
export async function findLiveBox(
  engine: Pick<Engine, 'read'>,
  region: Rect,
  task: TaskOptions = {},
  mostCellsPerRead = MOST_CELLS_PER_READ,
): Promise<Rect | null> {
  if (isSparse(engine)) return engine.liveBox(region);
  const breather = new Breather(task);
  const readBox = async (part: Rect): Promise<Rect | null> => {
    await breather.breathe();
    const box = liveBoxOf(await engine.read(part));
    return box && translate(box, part.x, part.y);
  };
  let box = region;
  for (const side of SIDES) {
    for (let met: Rect | null = null; !met; ) {
      const thickness = Math.ceil((mostCellsPerRead * box[side.extent]) / (box.width * box.height));
      if (!(thickness < box[side.extent])) return readBox(box);
      const { strip, rest } = peel(box, side, thickness);
      met = await readBox(strip);
      box = (met && boundingRect([met, rest])) ?? rest;
    }
  }
  return box;
}

function peel(rect: Rect, { axis, extent, isFar }: Side, thickness: number): { strip: Rect; rest: Rect } {
  const restExtent = rect[extent] - thickness;
  return {
    strip: { ...rect, [axis]: rect[axis] + (isFar ? restExtent : 0), [extent]: thickness },
    rest: { ...rect, [axis]: rect[axis] + (isFar ? 0 : thickness), [extent]: restExtent },
  };
}

function liveBoxOf({ words, wordsPerRow }: Bitmap): Rect | null {
  let [left, top, right, bottom] = [Infinity, Infinity, 0, 0];
  for (let index = 0; index < words.length; index++) {
    const word = words[index];
    if (!word) continue;
    const [x, y] = [(index % wordsPerRow) * CELLS_PER_WORD, Math.floor(index / wordsPerRow)];
    left = Math.min(left, x + lowestBit(word));
    right = Math.max(right, x + CELLS_PER_WORD - Math.clz32(word));
    top = Math.min(top, y);
    bottom = y + 1;
  }
  return bottom > 0 ? { x: left, y: top, width: right - left, height: bottom - top } : null;
}
