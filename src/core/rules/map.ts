/** MAP rules, which spell out a whole table in base64. */
import { InputError } from '../errors.ts';
import { CENTRE_BIT, NEIGHBOURHOODS, type Rule } from '../rule.ts';
import { E, N, NE, NW, S, SE, SW, W } from './neighbourhood.ts';

/** By the number of base64 digits, the cells that index the table, highest bit first, as in bgolly 3.3. */
const CELLS_BY_LENGTH: Readonly<Record<number, readonly number[]>> = {
  86: [NW, N, NE, W, CENTRE_BIT, E, SW, S, SE],
  22: [S, SE, W, CENTRE_BIT, E, NW, N],
  6: [N, W, CENTRE_BIT, E, S],
};

/** Takes text without blanks. Gives null unless it starts with "MAP". */
export function parseMap(text: string): Rule | null {
  if (!/^map/i.test(text)) return null;
  const digits = text.slice('MAP'.length).replace(/==?$/, '');
  const cells = CELLS_BY_LENGTH[digits.length];
  if (!cells || /[^A-Za-z0-9+/]/.test(digits)) {
    const count = digits.replace(/[^A-Za-z0-9+/]/g, '').length;
    throw new InputError(`A MAP rule is "MAP", 86 base64 characters and nothing else. This one has ${count} of them.`);
  }
  const bytes = atob(digits);
  const table = Uint8Array.from({ length: NEIGHBOURHOODS }, (_, block) => {
    const index = cells.reduce((bits, cell) => 2 * bits + Number((block & cell) !== 0), 0);
    return (bytes.charCodeAt(index >> 3) >> (7 - (index & 7))) & 1;
  });
  return { name: `MAP${btoa(bytes).replace('==', '')}`, table };
}
