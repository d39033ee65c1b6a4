import { InputError } from '../../core/errors.ts';
import { fillsEmptySpace, type Rule } from '../../core/rule.ts';

/** The side of the square that an object must stay within, for twice its period if it travels. */
export const MAX_OBJECT_SIDE = 128;
export const MAX_OBJECT_PERIOD = 128;
/** How far from a point an object is looked for. One further off is not near, and `findObjects` serves better. */
export const MAX_REACH = 256;

export function checkCensusRule(rule: Rule): void {
  if (!fillsEmptySpace(rule)) return;
  throw new InputError(`In ${rule.name}, cells are born in empty space (B0), so it has no separate objects to count.`);
}
