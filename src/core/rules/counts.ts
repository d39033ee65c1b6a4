import { countBits } from '../bitmap.ts';
import { CENTRE_BIT, type Rule } from '../rule.ts';

export const NEIGHBOUR_COUNTS = [0, 1, 2, 3, 4, 5, 6, 7, 8];

/**
 * The numbers of live neighbours with which a dead cell is born, or a live one survives. With those under `sometimes`,
 * that depends on where the neighbours are. It is read from the table, so it is true of every family of rules.
 */
export function countsThatGiveLife(rule: Rule, isAlive: boolean): { always: number[]; sometimes: number[] } {
  const always: number[] = [];
  const sometimes: number[] = [];
  for (const count of NEIGHBOUR_COUNTS) {
    const outcomes = rule.table.filter(
      (_, cells) => Boolean(cells & CENTRE_BIT) === isAlive && countBits(cells & ~CENTRE_BIT) === count,
    );
    if (outcomes.includes(1)) (outcomes.includes(0) ? sometimes : always).push(count);
  }
  return { always, sometimes };
}
