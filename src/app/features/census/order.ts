import type { CensusEntry } from '../../../analysis/census/objects.ts';

export type Column = 'name' | 'apgcode' | 'count' | 'share';

export interface Order {
  readonly column: Column;
  readonly isAscending: boolean;
}

export const COMMONEST_FIRST: Order = { column: 'count', isAscending: false };
export const RAREST_FIRST: Order = { column: 'count', isAscending: true };

type Comparison = (a: CensusEntry, b: CensusEntry) => number;

/** With it xs4 comes before xs10. */
const collator = new Intl.Collator('en', { numeric: true });
const byCount: Comparison = (a, b) => a.count - b.count;
const ASCENDING: Readonly<Record<Column, Comparison>> = {
  name: (a, b) => collator.compare(a.name ?? '', b.name ?? ''),
  apgcode: (a, b) => collator.compare(a.apgcode, b.apgcode),
  count: byCount,
  share: byCount,
};

/** Of two kinds that are as rare as each other, the one with more cells, or else the longer period, is the better find. */
const betterFindFirst: Comparison = (a, b) => b.population - a.population || b.period - a.period;

export function inOrder(entries: readonly CensusEntry[], { column, isAscending }: Order): CensusEntry[] {
  const direction = isAscending ? 1 : -1;
  const namedFirst: Comparison = (a, b) => (column === 'name' ? Number(a.name === null) - Number(b.name === null) : 0);
  return entries.toSorted(
    (a, b) => namedFirst(a, b) || direction * ASCENDING[column](a, b) || (isAscending ? betterFindFirst(a, b) : 0),
  );
}

/** What a press on a column's heading gives: the order that most want, and the next time its reverse. */
export function orderAfterPress(column: Column, before: Order): Order {
  if (column === before.column) return { column, isAscending: !before.isAscending };
  return { column, isAscending: column === 'name' || column === 'apgcode' };
}
