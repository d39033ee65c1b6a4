import fc from 'fast-check';
import { expect, test } from 'vitest';
import { synthesize } from '../../src/core/circuit.ts';
import { lifeLikeRule } from '../../src/core/rule.ts';
import { ruleCircuit } from '../../src/core/rules/circuit.ts';

const OPERATIONS = { not: (a) => !a, and: (a, b) => a && b, or: (a, b) => a || b, xor: (a, b) => a !== b };

function run({ steps, result }, inputs, index) {
  const values = Object.fromEntries(inputs.map((name, bit) => [name, ((index >> bit) & 1) === 1]));
  const evaluate = (logic) =>
    Array.isArray(logic) ? OPERATIONS[logic[0]](...logic.slice(1).map(evaluate)) : (values[logic] ?? logic);
  for (const [name, value] of steps) values[name] = evaluate(value);
  return Number(evaluate(result));
}

test.each([1, 3, 5, 9])('a circuit computes any table of %i inputs', (count) => {
  const inputs = Array.from({ length: count }, (_, bit) => `input${bit}`);
  const tables = fc.array(fc.constantFrom(0, 1), { minLength: 2 ** count, maxLength: 2 ** count });
  const property = fc.property(tables, (table) => {
    const circuit = synthesize(table, inputs);
    expect(table.map((_, index) => run(circuit, inputs, index))).toEqual(table);
  });
  fc.assert(property, { seed: count, numRuns: 20 });
});

test('a Life-like rule needs no more gates after counting than all of Conway’s has', () => {
  const counts = fc.subarray([0, 1, 2, 3, 4, 5, 6, 7, 8]);
  const property = fc.property(counts, counts, (births, survivals) => {
    expect(ruleCircuit(lifeLikeRule(births, survivals)).gates).toBeLessThanOrEqual(19);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});
