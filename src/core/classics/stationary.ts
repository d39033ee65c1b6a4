import { type Classic, CONWAY_GROUP, draw } from './classic.ts';

const STILL = { kind: 'still life' } as const;

export const STILL_LIFES: readonly Classic[] = [
  { name: 'Block', credit: CONWAY_GROUP, behaviour: STILL, cells: draw('OO OO') },
  { name: 'Beehive', credit: CONWAY_GROUP, behaviour: STILL, cells: draw('.OO. O..O .OO.') },
  { name: 'Boat', credit: CONWAY_GROUP, behaviour: STILL, cells: draw('OO. O.O .O.') },
  { name: 'Loaf', credit: CONWAY_GROUP, behaviour: STILL, cells: draw('.OO. O..O .O.O ..O.') },
  { name: 'Tub', credit: CONWAY_GROUP, behaviour: STILL, cells: draw('.O. O.O .O.') },
  { name: 'Pond', credit: CONWAY_GROUP, behaviour: STILL, cells: draw('.OO. O..O O..O .OO.') },
  {
    name: 'Eater',
    aliases: 'fishhook',
    credit: "Bill Gosper's group, 1971",
    behaviour: STILL,
    cells: draw('OO.. O.O. ..O. ..OO'),
  },
];

export const OSCILLATORS: readonly Classic[] = [
  { name: 'Blinker', credit: CONWAY_GROUP, behaviour: { kind: 'oscillator', period: 2 }, cells: draw('OOO') },
  {
    name: 'Toad',
    credit: 'Simon Norton, 1970',
    behaviour: { kind: 'oscillator', period: 2 },
    cells: draw('.OOO OOO.'),
  },
  {
    name: 'Beacon',
    credit: 'John Conway, 1970',
    behaviour: { kind: 'oscillator', period: 2 },
    cells: draw('OO.. OO.. ..OO ..OO'),
  },
  {
    name: 'Pulsar',
    credit: 'John Conway, 1970',
    behaviour: { kind: 'oscillator', period: 3 },
    cells: draw(`
      ..OOO...OOO..
      .............
      O....O.O....O
      O....O.O....O
      O....O.O....O
      ..OOO...OOO..
      .............
      ..OOO...OOO..
      O....O.O....O
      O....O.O....O
      O....O.O....O
      .............
      ..OOO...OOO..`),
  },
  {
    name: 'Figure eight',
    credit: 'Simon Norton, 1970',
    behaviour: { kind: 'oscillator', period: 8 },
    cells: draw('OOO... OOO... OOO... ...OOO ...OOO ...OOO'),
  },
  {
    name: "Kok's galaxy",
    credit: 'Jan Kok, 1971',
    behaviour: { kind: 'oscillator', period: 8 },
    cells: draw(`
      OOOOOO.OO
      OOOOOO.OO
      .......OO
      OO.....OO
      OO.....OO
      OO.....OO
      OO.......
      OO.OOOOOO
      OO.OOOOOO`),
  },
  {
    name: 'Tumbler',
    credit: 'George Collins, 1970',
    behaviour: { kind: 'oscillator', period: 14 },
    cells: draw('.OO.OO. .OO.OO. ..O.O.. O.O.O.O O.O.O.O OO...OO'),
  },
  {
    name: 'Pentadecathlon',
    credit: 'John Conway, 1970',
    behaviour: { kind: 'oscillator', period: 15 },
    cells: draw('..O....O.. OO.OOOO.OO ..O....O..'),
  },
  {
    name: 'Queen bee shuttle',
    credit: 'Bill Gosper, 1970',
    behaviour: { kind: 'oscillator', period: 30 },
    cells: draw(`
      .........O............
      .......O.O............
      ......O.O.............
      OO...O..O...........OO
      OO....O.O...........OO
      .......O.O............
      .........O............`),
  },
];

export const GUNS: readonly Classic[] = [
  {
    name: 'Gosper glider gun',
    credit: 'Bill Gosper, 1970',
    behaviour: { kind: 'gun', period: 30 },
    cells: draw(`
      ........................O...........
      ......................O.O...........
      ............OO......OO............OO
      ...........O...O....OO............OO
      OO........O.....O...OO..............
      OO........O...O.OO....O.O...........
      ..........O.....O.......O...........
      ...........O...O....................
      ............OO......................`),
  },
  {
    name: 'Simkin glider gun',
    credit: 'Michael Simkin, 2015',
    behaviour: { kind: 'gun', period: 120 },
    cells: draw(`
      OO.....OO........................
      OO.....OO........................
      .................................
      ....OO...........................
      ....OO...........................
      .................................
      .................................
      .................................
      .................................
      ......................OO.OO......
      .....................O.....O.....
      .....................O......O..OO
      .....................OOO...O...OO
      ..........................O......
      .................................
      .................................
      .................................
      ....................OO...........
      ....................O............
      .....................OOO.........
      .......................O.........`),
  },
];
