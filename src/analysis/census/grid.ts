/** The grid that a rule lives on, square or hexagonal: which cells touch, and how an object can be turned. */
import type { Point } from '../../core/geometry.ts';
import { CENTRE_BIT, type Rule } from '../../core/rule.ts';
import { HEXAGONAL, MOORE, VON_NEUMANN } from '../../core/rules/neighbourhood.ts';
import { AROUND, displacementOf } from './shape.ts';

/** A rotation or a reflection. */
export type Symmetry = (point: Point) => Point;

/** A cell and those that touch it, as bits of a neighbourhood. */
export function touchingIn(rule: Rule): number {
  return (isHexagonal(rule) ? HEXAGONAL : MOORE) | CENTRE_BIT;
}

/** Most rules have all of their grid's. In the others, an object that is turned on its side may no longer be that object. */
export function symmetriesOf(rule: Rule): Symmetry[] {
  const { table } = rule;
  const touching = touchingIn(rule);
  const ofTheGrid = isHexagonal(rule)
    ? symmetriesFrom(({ x, y }) => ({ x: x - y, y: x }), 6)
    : symmetriesFrom(({ x, y }) => ({ x: -y, y: x }), 4);
  return ofTheGrid.filter((symmetry) => {
    const turnedBits = AROUND.map(displacementOf)
      .map(symmetry)
      .map(({ x, y }, index) => ((touching >> index) & 1 ? 1 << (3 * y + x + 4) : 0));
    const turn = (neighbourhood: number): number =>
      turnedBits.reduce((turned, bit, index) => ((neighbourhood >> index) & 1 ? turned | bit : turned), 0);
    return table.every((state, neighbourhood) => state === table[turn(neighbourhood)]);
  });
}

/** By its table, so that a rule is the same however it is spelt. */
function isHexagonal({ table }: Rule): boolean {
  const seesOnly = (neighbours: number): boolean =>
    table.every((state, neighbourhood) => state === table[neighbourhood & (neighbours | CENTRE_BIT)]);
  return seesOnly(HEXAGONAL) && !seesOnly(VON_NEUMANN);
}

/** Each multiple of the smallest rotation, and the mirror image of each. */
function symmetriesFrom(rotate: Symmetry, rotationsInACircle: number): Symmetry[] {
  const rotateTimes = (point: Point, times: number): Point =>
    times === 0 ? point : rotateTimes(rotate(point), times - 1);
  return Array.from({ length: rotationsInACircle }, (_, times): Symmetry[] => [
    (point) => rotateTimes(point, times),
    ({ x, y }) => rotateTimes({ x: y, y: x }, times),
  ]).flat();
}
