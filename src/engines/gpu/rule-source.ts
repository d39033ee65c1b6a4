import anyRuleSource from '../../../shaders/sim/any-rule.glsl';
import conwaySource from '../../../shaders/sim/conway.glsl';
import lifeLikeSource from '../../../shaders/sim/life-like.glsl';
import { countBits } from '../../core/bitmap.ts';
import { CENTRE_BIT, CONWAY, isSameRule, type Rule } from '../../core/rule.ts';
import { synthesize } from './circuit.ts';

/** A rule as the `nextCells` function of shaders/sim/step.frag. */
interface RuleSource {
  readonly glsl: string;
  /** How many logic operations it takes for 32 cells. */
  readonly gates: number;
}

const CONWAY_GATES = 19;
const COUNTING_GATES = 19;
const COUNT_INPUTS = ['cell', 'ones', 'twos', 'fours', 'eights'];
const CELL_INPUTS = ['se', 's', 'sw', 'e', 'cell', 'w', 'ne', 'n', 'nw'];

export function ruleSource(rule: Rule): RuleSource {
  if (isSameRule(rule, CONWAY)) return { glsl: conwaySource, gates: CONWAY_GATES };
  const byCount = tableByCount(rule);
  if (!byCount) return withCircuit(anyRuleSource, 0, rule.table, CELL_INPUTS);
  return withCircuit(lifeLikeSource, COUNTING_GATES, byCount, COUNT_INPUTS);
}

function withCircuit(frame: string, frameGates: number, table: ArrayLike<number>, inputs: string[]): RuleSource {
  const { body, gates } = synthesize(table, inputs);
  const parameters = inputs.map((input) => `uint ${input}`).join(', ');
  return { glsl: `${frame}\nuint decide(${parameters}) {\n${body}\n}`, gates: frameGates + gates };
}

/** The next state by 2 × neighbours + cell, or null if it matters where the neighbours are. */
function tableByCount(rule: Rule): number[] | null {
  const states: number[] = [];
  for (const [neighbourhood, state] of rule.table.entries()) {
    const index = 2 * countBits(neighbourhood & ~CENTRE_BIT) + (neighbourhood & CENTRE_BIT ? 1 : 0);
    states[index] ??= state;
    if (states[index] !== state) return null;
  }
  // Counts of 9 to 15 never occur, so their entries are free. Making them differ from those of 1 to 7 just as 8 differs
  // from 0 keeps the `eights` input out of most gates.
  const at = (index: number): number => states[index] ?? 0;
  return Array.from({ length: 32 }, (_, index) =>
    index < 16 ? at(index) : at(index - 16) ^ at(index % 2) ^ at(16 + (index % 2)),
  );
}
