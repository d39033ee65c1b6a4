/** What the census's table and Identify both say. */
import { describeKind } from '../../analysis/census/describe.ts';
import { MAX_OBJECT_PERIOD, MAX_OBJECT_SIDE } from '../../analysis/census/limits.ts';
import type { CensusEntry, ObjectKind } from '../../analysis/census/objects.ts';
import { sum } from '../../core/geometry.ts';
import { formatAmount } from '../../core/text.ts';

export const WHY_UNSETTLED = `still changing, or part of something over ${MAX_OBJECT_SIDE} cells across or with a period over ${MAX_OBJECT_PERIOD}`;

/** The common name, or else one such as "Unnamed oscillator". */
export function titleOf({ name, period, speed }: ObjectKind): string {
  if (name) return name.charAt(0).toUpperCase() + name.slice(1);
  if (speed) return 'Unnamed spaceship';
  return period > 1 ? 'Unnamed oscillator' : 'Unnamed still life';
}

/** Such as "Oscillator, period 2 · 3 cells". */
export function factsOf(kind: ObjectKind): string {
  return `${describeKind(kind)} · ${formatAmount(kind.population, 'cell')}`;
}

export function totalCount(entries: readonly CensusEntry[]): number {
  return sum(entries.map(({ count }) => count));
}

export function describeUnsettled(cells: number): string {
  return `${formatAmount(cells, 'live cell')} ${cells === 1 ? 'is' : 'are'} unsettled: ${WHY_UNSETTLED}.`;
}
