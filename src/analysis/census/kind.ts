/** Says what kind of object a cycle is. */
import { greatestCommonDivisor, type Point } from '../../core/geometry.ts';
import { CONWAY } from '../../core/rule.ts';
import { spell } from './apgcode.ts';
import type { Symmetry } from './grid.ts';
import { COMMON_NAMES } from './names.ts';
import type { ObjectKind } from './objects.ts';
import { type Cycle, displacementOf, isCycleIn } from './shape.ts';

export function kindOf(cycle: Cycle, symmetries: readonly Symmetry[]): ObjectKind {
  const { apgcode, cells } = spell(cycle, symmetries);
  const period = cycle.phases.length;
  const name = COMMON_NAMES.get(apgcode);
  return {
    apgcode,
    // An apgcode spells one phase, so in another rule the same code may be another object.
    name: name && isCycleIn(CONWAY, cycle) ? name : null,
    population: Math.min(...cycle.phases.map((phase) => phase.length)),
    period,
    speed: cycle.shift === 0 ? null : speedOf(displacementOf(cycle.shift), period),
    cells,
  };
}

function speedOf({ x, y }: Point, period: number): string {
  const [further, nearer] = [Math.max(Math.abs(x), Math.abs(y)), Math.min(Math.abs(x), Math.abs(y))];
  const divisor = greatestCommonDivisor(greatestCommonDivisor(further, nearer), period);
  const fraction = period === divisor ? 'c' : `c/${period / divisor}`;
  if (nearer !== 0 && nearer !== further) return `(${further / divisor},${nearer / divisor})${fraction} oblique`;
  return `${further === divisor ? '' : further / divisor}${fraction} ${nearer === 0 ? 'orthogonal' : 'diagonal'}`;
}
