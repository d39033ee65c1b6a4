/** The well-known patterns that the page offers. */
import { Bitmap } from '../bitmap.ts';
import type { Behaviour, Classic } from './classic.ts';

/** The common small objects turned up while Conway and his students first tried the rule by hand. */
const CONWAY_GROUP = "John Conway's group, 1969–70";

/** Cells from a drawing whose rows are parted by blanks or line ends. */
function draw(picture: string): Bitmap {
  return Bitmap.fromRows(picture.trim().split(/\s+/));
}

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

const oscillator = (period: number): Behaviour => ({ kind: 'oscillator', period });

export const OSCILLATORS: readonly Classic[] = [
  { name: 'Blinker', credit: CONWAY_GROUP, behaviour: oscillator(2), cells: draw('OOO') },
  { name: 'Toad', credit: 'Simon Norton, 1970', behaviour: oscillator(2), cells: draw('.OOO OOO.') },
  { name: 'Beacon', credit: 'John Conway, 1970', behaviour: oscillator(2), cells: draw('OO.. OO.. ..OO ..OO') },
  {
    name: 'Pulsar',
    credit: 'John Conway, 1970',
    behaviour: oscillator(3),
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
    behaviour: oscillator(8),
    cells: draw('OOO... OOO... OOO... ...OOO ...OOO ...OOO'),
  },
  {
    name: "Kok's galaxy",
    credit: 'Jan Kok, 1971',
    behaviour: oscillator(8),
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
    behaviour: oscillator(14),
    cells: draw('.OO.OO. .OO.OO. ..O.O.. O.O.O.O O.O.O.O OO...OO'),
  },
  {
    name: 'Pentadecathlon',
    credit: 'John Conway, 1970',
    behaviour: oscillator(15),
    cells: draw('..O....O.. OO.OOOO.OO ..O....O..'),
  },
  {
    name: 'Queen bee shuttle',
    credit: 'Bill Gosper, 1970',
    behaviour: oscillator(30),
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

const HALF_LIGHT_SPEED = { kind: 'spaceship', period: 4, slowness: 2, heading: 'orthogonal' } as const;

export const SPACESHIPS: readonly Classic[] = [
  {
    name: 'Glider',
    credit: 'Richard Guy, 1969',
    behaviour: { kind: 'spaceship', period: 4, slowness: 4, heading: 'diagonal' },
    cells: draw('.O. ..O OOO'),
  },
  {
    name: 'Lightweight spaceship',
    aliases: 'LWSS',
    credit: 'John Conway, 1970',
    behaviour: HALF_LIGHT_SPEED,
    cells: draw('O..O. ....O O...O .OOOO'),
  },
  {
    name: 'Middleweight spaceship',
    aliases: 'MWSS',
    credit: 'John Conway, 1970',
    behaviour: HALF_LIGHT_SPEED,
    cells: draw('..O... O...O. .....O O....O .OOOOO'),
  },
  {
    name: 'Heavyweight spaceship',
    aliases: 'HWSS',
    credit: 'John Conway, 1970',
    behaviour: HALF_LIGHT_SPEED,
    cells: draw('..OO... O....O. ......O O.....O .OOOOOO'),
  },
  {
    name: 'Loafer',
    credit: 'Josh Ball, 2013',
    behaviour: { kind: 'spaceship', period: 7, slowness: 7, heading: 'orthogonal' },
    cells: draw(`
      .OO..O.OO
      O..O..OO.
      .O.O.....
      ..O......
      ........O
      ......OOO
      .....O...
      ......O..
      .......OO`),
  },
  {
    name: 'Copperhead',
    credit: 'zdr, 2016',
    behaviour: { kind: 'spaceship', period: 10, slowness: 10, heading: 'orthogonal' },
    cells: draw(`
      .OO..OO.
      ...OO...
      ...OO...
      O.O..O.O
      O......O
      ........
      O......O
      .OO..OO.
      ..OOOO..
      ........
      ...OO...
      ...OO...`),
  },
];

export const PUFFERS: readonly Classic[] = [
  {
    name: "Gosper's puffer",
    aliases: 'puffer 1 train',
    credit: 'Bill Gosper, 1971',
    behaviour: { kind: 'puffer', period: 128, slowness: 2, heading: 'orthogonal' },
    cells: draw(`
      .OOO......O.....O......OOO.
      O..O.....OOO...OOO.....O..O
      ...O....OO.O...O.OO....O...
      ...O...................O...
      ...O..O.............O..O...
      ...O..OO...........OO..O...
      ..O...OO...........OO...O..`),
  },
  {
    name: 'Blinker puffer',
    credit: 'Robert Wainwright, 1984',
    behaviour: { kind: 'puffer', period: 8, slowness: 2, heading: 'orthogonal' },
    cells: draw(`
      ...O.....
      .O...O...
      O........
      O....O...
      OOOOO....
      .........
      .........
      .........
      .OO......
      OO.OOO...
      .OOOO....
      ..OO.....
      .........
      .....OO..
      ...O....O
      ..O......
      ..O.....O
      ..OOOOOO.`),
  },
];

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
