import { countBits } from '../bitmap.ts';
import { type Circuit, synthesize } from '../circuit.ts';
import { CENTRE_BIT, type Rule } from '../rule.ts';

const COUNT_INPUTS = ['cell', 'ones', 'twos', 'fours', 'eights'];
const CELL_INPUTS = ['se', 's', 'sw', 'e', 'cell', 'w', 'ne', 'n', 'nw'];

/** The last part of a bit-sliced step: from what is known of a cell's neighbourhood to its next state. */
export interface RuleCircuit extends Circuit {
  /** Whether it takes the cell and the binary digits of its neighbour count. Otherwise it takes all nine cells. */
  readonly takesCount: boolean;
  readonly inputs: readonly string[];
}

export function ruleCircuit(rule: Rule): RuleCircuit {
  const byCount = tableByCount(rule);
  const inputs = byCount ? COUNT_INPUTS : CELL_INPUTS;
  return { ...synthesize(byCount ?? rule.table, inputs), takesCount: byCount !== null, inputs };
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
