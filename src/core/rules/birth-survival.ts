/** Rules that list the neighbours under which a cell is born and survives: Life-like, Hensel, H and V. */
import { countBits } from '../bitmap.ts';
import { InputError, UnsupportedRuleError } from '../errors.ts';
import { CENTRE_BIT, NEIGHBOURHOODS, type Rule } from '../rule.ts';
import { quote } from '../text.ts';
import { HEXAGONAL, letterOf, lettersOfCount, MOORE, VON_NEUMANN } from './neighbourhood.ts';

/** For each count that is listed, the letters that apply. */
type Conditions = Map<number, Set<string>>;

const LIST = '((?:\\d[\\dac-gi-rt-uw-z-]*)?)';
const BIRTHS_FIRST = new RegExp(`^b${LIST}(?:(?:[/_]s?|s)${LIST})?$`);
const SURVIVALS_FIRST = new RegExp(`^(?=s|.*/)s?${LIST}(?:(?:[/_]b?|b)${LIST})?$`);
const NEIGHBOURS_BY_SUFFIX: Readonly<Record<string, number>> = { h: HEXAGONAL, v: VON_NEUMANN };

/** Takes text without blanks. Gives null if it is spelt like another family, and throws if it is misspelt. */
export function parseBirthSurvival(text: string): Rule | null {
  const lower = text.toLowerCase();
  const suffix = /[hv]$/.exec(lower)?.[0] ?? '';
  const body = lower.slice(0, lower.length - suffix.length);
  const lists = BIRTHS_FIRST.exec(body)?.slice(1) ?? SURVIVALS_FIRST.exec(body)?.slice(1).reverse();
  if (!lists) return null;

  const neighbours = NEIGHBOURS_BY_SUFFIX[suffix] ?? MOORE;
  if (suffix === 'h' && /[omp]/.test(body)) {
    throw new UnsupportedRuleError(`${quote(text)} is an isotropic hexagonal rule. Those run only when spelt as MAP.`);
  }
  const births = parseConditions(lists[0] ?? '', neighbours, text);
  const survivals = parseConditions(lists[1] ?? '', neighbours, text);
  const table = Uint8Array.from({ length: NEIGHBOURHOODS }, (_, block) => {
    const living = block & neighbours;
    const letters = (block & CENTRE_BIT ? survivals : births).get(countBits(living));
    return Number(letters?.has(letterOf(living)) ?? false);
  });
  return { name: `B${spell(births)}/S${spell(survivals)}${suffix.toUpperCase()}`, table };
}

function parseConditions(list: string, neighbours: number, ruleText: string): Conditions {
  const refuse = (reason: string): never => {
    throw new InputError(`The rule ${quote(ruleText)} is not valid: ${reason}.`);
  };
  const conditions: Conditions = new Map();
  for (const [, digit, minus, letters = ''] of list.matchAll(/(\d)(-?)(\D*)/g)) {
    const count = Number(digit);
    if (count > countBits(neighbours)) refuse(`a cell has only ${countBits(neighbours)} neighbours, not ${count}`);
    if (letters && neighbours !== MOORE) refuse("Hensel's letters do not go with H or V");
    if (minus && !letters) refuse(`"${count}-" needs the letters to leave out`);
    const unknownLetter = [...letters].find((letter) => !lettersOfCount(count).includes(letter));
    if (unknownLetter) refuse(`no arrangement of ${count} neighbours is called "${unknownLetter}"`);

    const chosen = everyLetter(count).filter((letter) => !letters || letters.includes(letter) !== Boolean(minus));
    conditions.set(count, new Set([...(conditions.get(count) ?? []), ...chosen]));
  }
  return conditions;
}

/** The one arrangement of 0 or 8 neighbours has the empty letter. */
function everyLetter(count: number): string[] {
  return count % 8 === 0 ? [''] : lettersOfCount(count);
}

/** Counts in rising order, each with the shorter of its two spellings. */
function spell(conditions: Conditions): string {
  const spellCount = ([count, chosen]: [number, Set<string>]): string => {
    const taken = everyLetter(count).filter((letter) => chosen.has(letter));
    const leftOut = everyLetter(count).filter((letter) => !chosen.has(letter));
    if (taken.length === 0) return '';
    if (leftOut.length === 0) return String(count);
    return taken.length <= leftOut.length + 1 ? `${count}${taken.join('')}` : `${count}-${leftOut.join('')}`;
  };
  return [...conditions].map(spellCount).sort().join('');
}
