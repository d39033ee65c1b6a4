/** The rows of a sweep, one for each soup. */
import type { Size } from '../core/geometry.ts';
import type { Rule } from '../core/rule.ts';
import type { Soup } from '../core/soup.ts';
import { csvLine } from './csv.ts';

/** Scripts depend on these columns. */
export const SWEEP_CSV_HEADER = 'width,height,rule,density,seed,settled,period,population\n';

interface FinishedSoup extends Soup {
  readonly settled: { readonly generation: number; readonly period: number } | null;
  readonly population: number;
}

/** The density is a decimal that reads back exactly, since a spreadsheet would take 1/3 for a date. */
export function sweepCsvRow({ width, height, rule }: Size & { readonly rule: Rule }, soup: FinishedSoup): string {
  const { density, seed, settled, population } = soup;
  return csvLine([width, height, rule.name, density, seed, settled?.generation, settled?.period, population]);
}
