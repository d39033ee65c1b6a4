import type { Point } from '../core/geometry.ts';
import type { Soup } from '../core/soup.ts';
import { type CsvField, csvLine } from './csv.ts';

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
  return [COLUMNS, ...objects.map(fieldsOf)].map(csvLine).join('');
}

/** The census of many soups, which also says in which of them each place lies. */
export function sweepCensusCsv(objects: readonly (CountedKind & Soup)[]): string {
  const rows = objects.map((kind) => [...fieldsOf(kind), kind.density, kind.seed]);
  return [[...COLUMNS, 'density', 'seed'], ...rows].map(csvLine).join('');
}

function fieldsOf({ apgcode, name, count, at }: CountedKind): CsvField[] {
  return [apgcode, name, count, at[0]?.x, at[0]?.y];
}
