/** A two-state rule on the 3×3 neighbourhood. Plain data, so that it can be sent to a worker. */
export interface Rule {
  /** The canonical spelling, such as `B3/S23`. Use `isSameRule` to compare rules, as one may have several. */
  readonly name: string;
  /**
   * The next state, 0 or 1, of each of the 512 neighbourhoods. The index is the nine cells read as a binary number,
   * row by row: north-west is worth 256, the cell itself 16 and south-east 1.
   */
  readonly table: Uint8Array;
}

export const NEIGHBOURHOODS = 512;
export const CENTRE_BIT = 16;

/** The rule under which only the number of living neighbours matters. */
export function lifeLikeRule(births: readonly number[], survivals: readonly number[]): Rule {
  const table = Uint8Array.from({ length: NEIGHBOURHOODS }, (_, neighbourhood) => {
    const neighbours = (neighbourhood & ~CENTRE_BIT).toString(2).replaceAll('0', '').length;
    return Number((neighbourhood & CENTRE_BIT ? survivals : births).includes(neighbours));
  });
  const digits = (counts: readonly number[]): string => [...new Set(counts)].sort().join('');
  return { name: `B${digits(births)}/S${digits(survivals)}`, table };
}

export const CONWAY: Rule = lifeLikeRule([3], [2, 3]);

/** The CPU engine asks before every pass, and on a small board `every` took a sixth of the pass's time. */
export function isSameRule({ table }: Rule, { table: other }: Rule): boolean {
  let neighbourhood = 0;
  while (neighbourhood < NEIGHBOURHOODS && table[neighbourhood] === other[neighbourhood]) neighbourhood++;
  return neighbourhood === NEIGHBOURHOODS;
}

/** For whoever remembers a rule, since a caller may go on to change its table. */
export function copyRule({ name, table }: Rule): Rule {
  return { name, table: table.slice() };
}

/** Whether cells are born in empty space (B0), so that no part of a board can be taken to stay empty. */
export function fillsEmptySpace(rule: Rule): boolean {
  return rule.table[0] === 1;
}
