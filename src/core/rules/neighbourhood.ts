/** Sets of a cell's neighbours, and Hensel's letters, which name them up to rotation and reflection. */
import { CENTRE_BIT } from '../rule.ts';

// What each neighbour is worth in the index of a rule's table.
export const NW = 256;
export const N = 128;
export const NE = 64;
export const W = 32;
export const E = 8;
export const SW = 4;
export const S = 2;
export const SE = 1;

export const MOORE = 511 & ~CENTRE_BIT;
/** A hexagonal grid, sheared onto the square one. */
export const HEXAGONAL = MOORE & ~(NE | SW);
export const VON_NEUMANN = N | W | E | S;

const CLOCKWISE = [N, NE, E, SE, S, SW, W, NW];

/** One member of each arrangement of one to four neighbours. */
const MEMBERS: Readonly<Record<number, Readonly<Record<string, number>>>> = {
  1: { c: NE, e: N },
  2: { a: N | NE, c: NE | SE, e: N | E, i: N | S, k: N | SE, n: NE | SW },
  3: {
    a: N | NE | E,
    c: NE | SE | SW,
    e: N | E | S,
    i: NE | E | SE,
    j: N | E | SE,
    k: N | E | SW,
    n: N | NE | SE,
    q: N | NE | SW,
    r: N | NE | S,
    y: N | SE | SW,
  },
  4: {
    a: N | NE | E | SE,
    c: NE | SE | SW | NW,
    e: N | E | S | W,
    i: N | NE | SE | S,
    j: N | E | S | SW,
    k: N | E | SE | SW,
    n: NE | E | SE | SW,
    q: N | NE | E | SW,
    r: N | NE | E | S,
    t: N | SE | S | SW,
    w: NE | E | S | SW,
    y: N | NE | SE | SW,
    z: N | NE | S | SW,
  },
};

const LETTERS: ReadonlyMap<number, string> = new Map(
  Object.values(MEMBERS)
    .flatMap((members) => Object.entries(members))
    .flatMap(([letter, member]) => imagesOf(member).map((image) => [image, letter] as const)),
);

/** The letters that may follow a count, in alphabetical order. 0 and 8 have none. */
export function lettersOfCount(count: number): string[] {
  return Object.keys(MEMBERS[Math.min(count, 8 - count)] ?? {});
}

/** The letter of some living neighbours. Five or more go by the letter of the dead ones. */
export function letterOf(neighbours: number): string {
  return LETTERS.get(neighbours) ?? LETTERS.get(MOORE & ~neighbours) ?? '';
}

/** The eight rotations and reflections of an arrangement. */
function imagesOf(neighbours: number): number[] {
  const places = CLOCKWISE.flatMap((bit, place) => (neighbours & bit ? [place] : []));
  const image = (turn: number, direction: number): number =>
    places.reduce((bits, place) => bits | (CLOCKWISE[(turn + direction * place) & 7] ?? 0), 0);
  return [0, 2, 4, 6].flatMap((turn) => [image(turn, 1), image(turn, -1)]);
}
