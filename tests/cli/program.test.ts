import { expect, test } from 'vitest';
import { createProgram } from '../../src/cli/program.ts';
import { words } from './fixtures.ts';

const commandNamed = (name) => createProgram().commands.find((command) => command.name() === name);
const SWEEP = '--size 8 --rule B3/S23 --random 0.5 --seeds 1-2 -n 0 --out a.csv --census b.csv';

function parseSweep(more) {
  const sweep = commandNamed('sweep');
  sweep.parseOptions(words(`${SWEEP} ${more}`));
  return sweep.opts();
}

test('a sweep takes the densities of every --random', () => {
  expect(parseSweep('--random 0.1,0.2').random).toEqual([0.5, 0.1, 0.2]);
});

test.each(['--size 9', '--rule B2/S', '--seeds 5-6', '--generations 9', '--out c.csv', '--census c.csv'])(
  'a sweep refuses a further %s',
  (option) => expect(() => parseSweep(option)).toThrow(`${words(option)[0]} is given twice`),
);

test('only the help of census lists .csv for --out', () => {
  const listsCsv = (name) => /--out <file> +\.csv/.test(commandNamed(name).helpInformation());
  expect(['census', 'run', 'compare'].filter(listsCsv)).toEqual(['census']);
});
