import { type Classic, CONWAY_GROUP, draw } from './classic.ts';

/** The lifespans hold where the gliders that escape do not come round the torus in time to interfere. */
export const METHUSELAHS: readonly Classic[] = [
  {
    name: 'Diehard',
    credit: 'Discoverer unknown',
    behaviour: { kind: 'methuselah', lifespan: 130, finalPopulation: 0 },
    cells: draw('......O. OO...... .O...OOO'),
  },
  {
    name: 'B-heptomino',
    credit: CONWAY_GROUP,
    behaviour: { kind: 'methuselah', lifespan: 148, finalPopulation: 28 },
    cells: draw('O.OO OOO. .O..'),
  },
  {
    name: 'Pi-heptomino',
    credit: CONWAY_GROUP,
    behaviour: { kind: 'methuselah', lifespan: 173, finalPopulation: 55 },
    cells: draw('OOO O.O O.O'),
  },
  {
    name: 'Thunderbird',
    credit: 'Hugh Thompson, 1971',
    behaviour: { kind: 'methuselah', lifespan: 243, finalPopulation: 46 },
    cells: draw('OOO ... .O. .O. .O.'),
  },
  {
    name: 'R-pentomino',
    credit: 'John Conway, 1969',
    behaviour: { kind: 'methuselah', lifespan: 1103, finalPopulation: 116 },
    cells: draw('.OO OO. .O.'),
  },
  {
    name: 'Acorn',
    credit: 'Charles Corderman, 1971',
    behaviour: { kind: 'methuselah', lifespan: 5206, finalPopulation: 633 },
    cells: draw('.O..... ...O... OO..OOO'),
  },
];
