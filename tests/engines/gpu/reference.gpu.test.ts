import { test } from 'vitest';
import { lifeLikeRule } from '../../../src/core/rule.ts';
import { randomTableRule } from '../../support/boards.ts';
import { onBothEngines, STROBE } from './both-engines.ts';

const SIDES = [1, 2, 3, 5, 16, 30, 31, 32, 33, 64, 127, 129];

test.each(SIDES)('the shader equals the reference on soups %i wide', async (width) => {
  for (const height of SIDES) {
    await onBothEngines({ width, height }, {}, async (both, compare) => {
      await both('randomize', { density: 0.4, seed: 1000 * width + height });
      await both('step', 1);
      await compare();
      await both('step', 9);
      await compare();
    });
  }
});

test.each([
  ['Day & Night', lifeLikeRule([3, 6, 7, 8], [3, 4, 6, 7, 8])],
  ['a rule that tells eight neighbours from none', lifeLikeRule([2, 8], [0, 3, 5])],
  ['a B0 rule', STROBE],
  ['the rule under which all dies', lifeLikeRule([], [])],
  ['a random table', randomTableRule(1)],
])('the shader equals the reference under %s', async (_, rule) => {
  await onBothEngines({ width: 97, height: 45, rule }, {}, async (both, compare) => {
    for (const density of [0.1, 0.5, 0.9]) {
      await both('randomize', { density, seed: 5 });
      await both('step', 4);
      await compare();
    }
  });
});
