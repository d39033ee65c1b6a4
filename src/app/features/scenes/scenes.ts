import type { Patch } from '../../../core/board.ts';
import { classicNamed } from '../../../core/classics/catalogue.ts';
import type { Size } from '../../../core/geometry.ts';
import { GARDEN } from '../../garden.ts';

/** A board worth seeing, under Conway's rule. */
export interface Scene {
  readonly name: string;
  /** What to look for. */
  readonly caption: string;
  readonly size: Size;
  readonly patches: readonly Patch[];
  /** Generations a second. */
  readonly speed: number;
  readonly runs: boolean;
  /** How many cells to show round the board's middle; more than its side shows its repeats. By default, the board. */
  readonly cellsInView?: number;
}

export function square(side: number): Size {
  return { width: side, height: side };
}

function place(name: string, x: number, y: number): Patch {
  return { x, y, cells: classicNamed(name).cells };
}

export const SCENES: readonly Scene[] = [
  {
    name: 'Classroom',
    caption: 'An empty 30×30 board. Draw some live cells, then press Step or Start.',
    size: square(30),
    patches: [],
    speed: 4,
    runs: false,
  },
  {
    name: 'Still lifes',
    caption: 'Every live cell here has 2 or 3 live neighbours and no dead one has 3, so nothing changes. Add a cell!',
    size: square(30),
    patches: [
      place('Block', 5, 9),
      place('Beehive', 13, 8),
      place('Boat', 22, 8),
      place('Loaf', 4, 18),
      place('Tub', 13, 18),
      place('Pond', 22, 18),
    ],
    speed: 4,
    runs: true,
  },
  {
    name: 'Glider on the seam',
    caption: 'The edges of the board are joined: what leaves on one side comes back on the other.',
    size: square(16),
    patches: [place('Glider', 10, 5)],
    speed: 4,
    runs: true,
    cellsInView: 22,
  },
  {
    name: 'Glider gun',
    caption: "Bill Gosper's gun fires a glider every 30 generations. On a torus they come back in the end.",
    size: square(256),
    patches: [place('Gosper glider gun', 90, 100)],
    speed: 30,
    runs: true,
    cellsInView: 96,
  },
  { ...GARDEN, runs: true },
  {
    name: 'Acorn',
    caption: 'Seven cells that take 5,206 generations to settle, and leave 633.',
    size: square(4096),
    patches: [place('Acorn', 2045, 2047)],
    speed: 60,
    runs: true,
    cellsInView: 260,
  },
];
