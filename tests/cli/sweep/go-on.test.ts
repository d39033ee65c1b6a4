import { expect, test } from 'vitest';
import { argumentsForTheRest } from '../../../src/cli/sweep/go-on.ts';
import { enterFolder } from '../run/in-process.ts';

const OPTIONS = {
  ...{ random: [0.5, 1 / 3, 0.15], seeds: { first: 3, last: 9 }, generations: 50 },
  ...{ engine: 'cpu', out: 'a.csv' },
};

test.each([
  [0.5, 4, ['1/2 --seeds 5-9 -n 50 -o a.later-seeds.2.csv', '1/3,0.15 --seeds 3-9 -n 50 -o a.later-densities.1.csv']],
  [1 / 3, 9, ['0.15 --seeds 3-9 -n 50 -o a.later-densities.1.csv']],
  [0.15, 8, ['0.15 --seeds 9-9 -n 50 -o a.later-seeds.2.csv']],
  [0.15, 9, []],
])('after density %f and seed %i, each remaining soup goes once into a new file', (density, seed, endings) => {
  enterFolder({ 'a.later-seeds.1.csv': 'older' });
  const lines = argumentsForTheRest({ width: 8, height: 6 }, OPTIONS, { density, seed }).map((args) => args.join(' '));
  expect(lines).toEqual(endings.map((ending) => `sweep --size 8x6 --random ${ending}`));
});
