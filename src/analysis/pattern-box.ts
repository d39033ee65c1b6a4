/**
 * Finds where the pattern lies on a torus. Along each axis the live cells form a ring with gaps in it, and the pattern
 * is all but the widest gap. That holds whether or not it lies across the seam.
 */

import { Bitmap, forEachLiveCell } from '../core/bitmap.ts';
import type { Patch } from '../core/board.ts';
import type { Engine } from '../core/engine.ts';
import type { Rect, Size } from '../core/geometry.ts';
import { bandsInPieces } from '../core/pieces.ts';
import type { TaskOptions } from '../core/task.ts';

/** A gap under this share of the board is chance, as in any soup, and the pattern counts as going right round. */
const LEAST_GAP_SHARE = 1 / 16;
/** So many small windows along the diagonal show that a board is full, which saves reading all of it. */
const PROBES = { count: 32, side: 256 };

/** The smallest box round the live cells, or null if there are none. It starts on the board, and may reach across the edges. */
export async function findPatternBox(
  engine: Pick<Engine, 'width' | 'height' | 'read' | 'bands'>,
  task: TaskOptions = {},
): Promise<Rect | null> {
  const shadows = new Shadows(engine);
  for (const probe of probesOf(engine)) {
    task.signal?.throwIfAborted();
    shadows.add({ ...probe, cells: await engine.read(probe) });
  }
  const { box } = shadows;
  if (box?.width === engine.width && box.height === engine.height) return box;
  for await (const pieces of bandsInPieces(engine, task)) for (const piece of pieces) shadows.add(piece);
  return shadows.box;
}

/** None on a board so small that reading all of it is as quick. */
function probesOf({ width, height }: Size): Rect[] {
  const { count, side } = PROBES;
  if (width * height <= (count * side) ** 2 / 4) return [];
  const size = { width: Math.min(side, width), height: Math.min(side, height) };
  return Array.from({ length: count }, (_, index) => ({
    x: Math.floor(((width - size.width) * index) / (count - 1)),
    y: Math.floor(((height - size.height) * index) / (count - 1)),
    ...size,
  }));
}

/** Which columns and which rows of a board are known to have life. Each is kept as one row of cells. */
class Shadows {
  readonly #columns: Bitmap;
  readonly #rows: Bitmap;

  constructor({ width, height }: Size) {
    this.#columns = new Bitmap(width, 1);
    this.#rows = new Bitmap(height, 1);
  }

  add({ x, y, cells }: Patch): void {
    const { words, wordsPerRow } = cells;
    const merged = new Uint32Array(wordsPerRow);
    for (let row = 0; row < cells.height; row++) {
      let life = 0;
      for (let index = 0; index < wordsPerRow; index++) {
        const word = words[row * wordsPerRow + index] ?? 0;
        if (word === 0) continue;
        life = word;
        merged[index] = (merged[index] ?? 0) | word;
      }
      if (life !== 0) this.#rows.set(y + row, 0);
    }
    this.#columns.write({ x, y: 0 }, new Bitmap(cells.width, 1, merged), 'or');
  }

  get box(): Rect | null {
    const [across, down] = [spanOf(this.#columns), spanOf(this.#rows)];
    return across && down && { x: across.start, y: down.start, width: across.length, height: down.length };
  }
}

/** All of a ring of cells but its widest gap. Of equal gaps, the one at the seam is left out. */
function spanOf(ring: Bitmap): { start: number; length: number } | null {
  const live: number[] = [];
  forEachLiveCell(ring, (place) => live.push(place));
  const last = live.at(-1);
  if (last === undefined) return null;
  let [previous, widestGap, start] = [last - ring.width, 0, 0];
  for (const place of live) {
    if (place - previous - 1 > widestGap) [widestGap, start] = [place - previous - 1, place];
    previous = place;
  }
  const goesRound = widestGap < ring.width * LEAST_GAP_SHARE;
  return goesRound ? { start: 0, length: ring.width } : { start, length: ring.width - widestGap };
}
