/** Well-known rules. Their names can be typed wherever a rule can. */
export const RULE_PRESETS: readonly Readonly<{ name: string; rule: string }>[] = [
  { name: 'Life', rule: 'B3/S23' },
  { name: 'HighLife', rule: 'B36/S23' },
  { name: 'Day & Night', rule: 'B3678/S34678' },
  { name: 'Seeds', rule: 'B2/S' },
  { name: 'Life without Death', rule: 'B3/S012345678' },
  { name: 'Maze', rule: 'B3/S12345' },
  { name: 'Mazectric', rule: 'B3/S1234' },
  { name: 'Coral', rule: 'B3/S45678' },
  { name: '2x2', rule: 'B36/S125' },
  { name: '34 Life', rule: 'B34/S34' },
  { name: 'Morley', rule: 'B368/S245' },
  { name: 'Pedestrian Life', rule: 'B38/S23' },
  { name: 'DryLife', rule: 'B37/S23' },
  { name: 'Diamoeba', rule: 'B35678/S5678' },
  { name: 'Anneal', rule: 'B4678/S35678' },
  { name: 'Replicator', rule: 'B1357/S1357' },
  { name: 'Gnarl', rule: 'B1/S1' },
  { name: 'Serviettes', rule: 'B234/S' },
  { name: 'AntiLife', rule: 'B0123478/S01234678' },
  { name: 'Just Friends', rule: 'B2-a/S12' },
  { name: 'Hexagonal Life', rule: 'B2/S34H' },
];

const OTHER_NAMES = [
  ...['Conway', "Conway's Life", 'Game of Life', "Conway's Game of Life"].map((name) => ({ name, rule: 'B3/S23' })),
  { name: 'Move', rule: 'B368/S245' },
];

const RULES_BY_NAME = new Map([...RULE_PRESETS, ...OTHER_NAMES].map(({ name, rule }) => [simplify(name), rule]));

/** The rule of this name, whatever its case, spacing and punctuation. */
export function findNamedRule(name: string): string | undefined {
  return RULES_BY_NAME.get(simplify(name));
}

function simplify(name: string): string {
  return name.toLowerCase().replace(/and|[&\s'’_-]/g, '');
}
