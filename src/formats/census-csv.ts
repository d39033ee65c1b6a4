import type { Point } from '../core/geometry.ts';
import { csvLine } from './csv.ts';

/** Scripts depend on these. */
const COLUMNS = ['apgcode', 'name', 'count', 'x', 'y'];

interface CountedKind {
  readonly apgcode: string;
  readonly name: string | null;
  readonly count: number;
  readonly at: readonly Point[];
}

/** A row for each kind of object, with the place of its first specimen. */
export function censusCsv(objects: readonly CountedKind[]): string {
  const rows = objects.map(({ apgcode, name, count, at }) => [apgcode, name, count, at[0]?.x, at[0]?.y]);
  return [COLUMNS, ...rows].map(csvLine).join('');
}
