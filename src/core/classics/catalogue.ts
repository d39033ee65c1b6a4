import { type Classic, describeBehaviour } from './classic.ts';
import { GUNS, METHUSELAHS, OSCILLATORS, PUFFERS, SPACESHIPS, STILL_LIFES } from './collection.ts';

export interface Shelf {
  readonly title: string;
  readonly meaning: string;
  readonly classics: readonly Classic[];
}

export const SHELVES: readonly Shelf[] = [
  { title: 'Still lifes', meaning: 'stay as they are', classics: STILL_LIFES },
  { title: 'Oscillators', meaning: 'repeat on the spot', classics: OSCILLATORS },
  { title: 'Spaceships', meaning: 'travel; c is one cell a generation', classics: SPACESHIPS },
  { title: 'Guns', meaning: 'fire spaceships without end', classics: GUNS },
  { title: 'Puffers', meaning: 'travel and leave a trail', classics: PUFFERS },
  { title: 'Methuselahs', meaning: 'start small and take long to settle', classics: METHUSELAHS },
];

export const CLASSICS: readonly Classic[] = SHELVES.flatMap((shelf) => shelf.classics);

export function classicNamed(name: string): Classic {
  const classic = CLASSICS.find((candidate) => candidate.name === name);
  if (!classic) throw new RangeError(`The library has no ${name}.`);
  return classic;
}

/** Whether every word of the query is in the pattern's names, kind, credit or figures. 3 does not match 30. */
export function matchesQuery(classic: Classic, query: string): boolean {
  const { name, aliases = '', credit, behaviour } = classic;
  return hasWords(`${name} ${aliases} ${credit} ${behaviour.kind}s ${describeBehaviour(behaviour)}`, query);
}

/** Of the matches, the one with exactly that name; else one with the query in its name; else the first. */
export function bestMatch(query: string): Classic | undefined {
  const found = CLASSICS.filter((classic) => matchesQuery(classic, query));
  return (
    found.find(({ name }) => wordsOf(name).join() === wordsOf(query).join()) ??
    found.find(({ name, aliases = '' }) => hasWords(`${name} ${aliases}`, query)) ??
    found[0]
  );
}

function hasWords(text: string, query: string): boolean {
  const known = wordsOf(text);
  const joined = known.join(' ');
  return wordsOf(query).every((word) => (/^(c\/)?\d+$/.test(word) ? known.includes(word) : joined.includes(word)));
}

function wordsOf(text: string): string[] {
  const plain = text.toLowerCase().replaceAll(/[,'’]/g, '');
  return plain.match(/[\p{L}\d/]+/gu) ?? [];
}
