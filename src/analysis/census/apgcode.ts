/** Gives an object the code by which Catagolue knows it. `formats/apgcode.ts` reads such codes. */
import type { Bitmap } from '../../core/bitmap.ts';
import type { Symmetry } from './grid.ts';
import { bitmapOf, boxOf, type Cycle, pointOf } from './shape.ts';

export interface Spelling {
  readonly apgcode: string;
  readonly cells: Bitmap;
}

/** The shortest spelling of any phase in any orientation, and among those the first in ASCII order. */
export function spell({ phases, shift }: Cycle, symmetries: readonly Symmetry[]): Spelling {
  const period = phases.length;
  const prefix = shift !== 0 ? `xq${period}` : period > 1 ? `xp${period}` : `xs${phases[0]?.length}`;
  const spellings = phases.flatMap((phase) =>
    symmetries.map((symmetry) => {
      const points = phase.map(pointOf).map(symmetry);
      const cells = bitmapOf(points, boxOf(points));
      return { apgcode: `${prefix}_${encode(cells)}`, cells };
    }),
  );
  return spellings.reduce((best, next) =>
    (next.apgcode.length - best.apgcode.length || (next.apgcode < best.apgcode ? -1 : 1)) < 0 ? next : best,
  );
}

const STRIP_HEIGHT = 5;
/** `y` and one base-36 digit stand for 4 to 39 empty columns. */
const LONGEST_GAP = 39;

function encode(cells: Bitmap): string {
  const strips: string[] = [];
  for (let top = 0; top < cells.height; top += STRIP_HEIGHT) {
    let strip = '';
    let gap = 0;
    for (let x = 0; x < cells.width; x++) {
      let column = 0;
      for (let row = 0; row < STRIP_HEIGHT; row++) if (cells.get(x, top + row)) column |= 1 << row;
      if (column === 0) gap++;
      else [strip, gap] = [strip + encodeGap(gap) + column.toString(32), 0];
    }
    strips.push(strip);
  }
  return strips.join('z');
}

function encodeGap(columns: number): string {
  if (columns > LONGEST_GAP) return encodeGap(LONGEST_GAP) + encodeGap(columns - LONGEST_GAP);
  return ['', '0', 'w', 'x'][columns] ?? `y${(columns - 4).toString(36)}`;
}
