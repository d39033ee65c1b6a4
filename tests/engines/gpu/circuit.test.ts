import fc from 'fast-check';
import { expect, test } from 'vitest';
import { lifeLikeRule } from '../../../src/core/rule.ts';
import { synthesize } from '../../../src/engines/gpu/circuit.ts';
import { ruleSource } from '../../../src/engines/gpu/rule-source.ts';

/** The circuit's GLSL is JavaScript but for its types. */
function compile({ body }, inputs) {
  return new Function(...inputs, body.replaceAll('uint ', 'const ').replace(/\b(0|0xffffffff)u/g, '$1'));
}

test.each([1, 3, 5, 9])('a circuit computes any table of %i inputs', (count) => {
  const inputs = Array.from({ length: count }, (_, bit) => `input${bit}`);
  const tables = fc.array(fc.constantFrom(0, 1), { minLength: 2 ** count, maxLength: 2 ** count });
  const property = fc.property(tables, (table) => {
    const decide = compile(synthesize(table, inputs), inputs);
    expect(table.map((_, index) => decide(...inputs.map((_, bit) => (index >> bit) & 1)) & 1)).toEqual(table);
  });
  fc.assert(property, { seed: count, numRuns: 20 });
});

test('Life-like rules need at most twice the gates of Conway’s', () => {
  const counts = fc.subarray([0, 1, 2, 3, 4, 5, 6, 7, 8]);
  const property = fc.property(counts, counts, (births, survivals) => {
    expect(ruleSource(lifeLikeRule(births, survivals)).gates).toBeLessThanOrEqual(2 * 19);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});
