/** The board of the first screen. It repeats every 120 generations, so it never burns out as a soup does. */
import { Bitmap, forEachLiveCell } from '../core/bitmap.ts';
import type { Patch } from '../core/board.ts';
import { classicNamed } from '../core/classics/catalogue.ts';

const SIDE = 120;
const MIDDLE = SIDE / 2;

/** Each classic's top left, from the middle cell. Each gun's gliders cross the seam and die at the block of another. */
const PLANTS: readonly (readonly [name: string, x: number, y: number])[] = [
  ['Pulsar', -6, -6],
  ["Kok's galaxy", -4, -23],
  ['Pulsar', 11, -23],
  ['Pentadecathlon', -5, -33],
  ['Gosper glider gun', 6, -50],
  ["Kok's galaxy", 49, 49],
];

export const GARDEN = {
  name: 'Garden',
  caption: 'Four guns fire gliders across the joined edges.',
  size: { width: SIDE, height: SIDE },
  patches: [plant()],
  /** Generations a second, at which the eye can follow a glider. */
  speed: 15,
};

/** Every plant stands four times, a quarter turn apart. */
function plant(): Patch {
  const cells = new Bitmap(SIDE, SIDE);
  for (const [name, left, top] of PLANTS) {
    forEachLiveCell(classicNamed(name).cells, (column, row) => {
      let [x, y] = [left + column, top + row];
      for (let turn = 0; turn < 4; turn++, [x, y] = [-y, x]) cells.set(MIDDLE + x, MIDDLE + y);
    });
  }
  return { x: 0, y: 0, cells };
}
