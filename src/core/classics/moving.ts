import { type Classic, draw } from './classic.ts';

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
