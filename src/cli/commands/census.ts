import { describeKind } from '../../analysis/census/describe.ts';
import type { Census } from '../../analysis/census/objects.ts';
import { sum } from '../../core/geometry.ts';
import { formatCount } from '../../core/text.ts';
import type { RunOptions } from '../run/options.ts';
import { planRun } from '../run/plan.ts';
import { print, printColumns, printJsonWithWarnings, printTable } from '../terminal.ts';
import { carryOut, describeRun } from './run.ts';

export async function census(file: string | undefined, options: RunOptions): Promise<void> {
  const { result, outcome } = await carryOut(await planRun(file, options, 'census'));
  const found = outcome.census as Census;
  if (options.json) return printJsonWithWarnings({ ...result, ...censusJson(found) });

  printTable({ ...describeRun(result, outcome), ...describeCensus(found) });
  if (found.objects.length === 0) return;
  const rows = found.objects.map((kind) => {
    const { count, apgcode, name, at } = kind;
    return [formatCount(count), name ?? '', describeKind(kind), `${at[0]?.x},${at[0]?.y}`, apgcode];
  });
  print('');
  printColumns([['Count', 'Name', 'Kind', 'One at', 'apgcode'], ...rows], { rightAligned: 1 });
}

/** Scripts depend on these fields. A kind's cells are left out, since its apgcode spells them. */
export function censusJson({ objects, unsettled }: Census): object {
  return { objects: objects.map(({ cells: _, ...kind }) => kind), unsettled };
}

export function describeCensus({ objects, unsettled }: Census): Record<string, string | null> {
  return {
    Objects: formatCount(sum(objects.map(({ count }) => count))),
    Kinds: formatCount(objects.length),
    'Unsettled cells': formatCount(unsettled),
  };
}
