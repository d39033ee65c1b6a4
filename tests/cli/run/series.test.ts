import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkNumberOfCopies } from '../../../src/cli/run/series.ts';
import { readPattern } from '../../../src/formats/read.ts';
import { enterFolder, runLine, stoppedAt } from './in-process.ts';

const numbered = () =>
  readdirSync('.')
    .filter((name) => name.startsWith('a-'))
    .sort();

test('the copies of runs that go on from each other sort by generation, each once', async () => {
  const sorts = async (lengths) => {
    enterFolder();
    const expected = new Set();
    let [source, generation] = ['glider.rle --size 5', 0];
    for (const length of lengths) {
      await runLine(`run ${source} -n ${length} --every ${length} -o a.rle`);
      expected.add(generation).add(generation + length);
      generation += length;
      source = numbered().at(-1);
    }
    const patterns = await Promise.all(numbered().map((name) => readPattern(readFileSync(name))));
    expect(patterns.map((pattern) => pattern.generation)).toEqual([...expected]);
  };
  const lengths = fc.array(fc.constantFrom(1, 7, 90, 950), { minLength: 2, maxLength: 4 });
  await fc.assert(fc.asyncProperty(lengths, sorts), { seed: 3, numRuns: 8 });
});

test('a short run takes over the long numbers of the run that it goes on from', async () => {
  enterFolder();
  await runLine('run glider.rle --size 5 -n 10000 --every 5 -o a.rle', stoppedAt(7));
  await runLine('run a.interrupted.json -n 5 --every 5 -o a.rle');
  expect(numbered()).toEqual(['a-00000.rle', 'a-00005.rle', 'a-00007.rle', 'a-00012.rle']);
});

test.each([
  ['starts at generation 0', 0, { 'a-0.rle': '' }, ['a-0.rle', 'a-00.rle', 'a-10.rle']],
  ['starts before them', 1, { 'a-2024.rle': '' }, ['a-01.rle', 'a-11.rle', 'a-2024.rle']],
  ['starts long after them', 5, { 'a-1.rle': '', 'a-2.rle': '' }, ['a-05.rle', 'a-1.rle', 'a-15.rle', 'a-2.rle']],
  ['would rename onto another', 3, { 'a-2.rle': '', 'a-02.rle': '' }, ['a-02.rle', 'a-03.rle', 'a-13.rle', 'a-2.rle']],
])('files keep their names when a run %s', async (_, generation, files, expected) => {
  enterFolder({ ...files, 'start.rle': `#CXRLE Gen=${generation}\nx = 1, y = 1, rule = B3/S23:T4,4\no!` });
  await runLine('run start.rle -n 10 --every 10 -o a.rle');
  expect(numbered()).toEqual(expected);
});

test('the limit counts the files of every series', () => {
  const check = (last, series) => () => checkNumberOfCopies({ every: 2, origin: 0 }, { first: 1, last }, series);
  expect(check(2_000_001, 1)).not.toThrow();
  expect(check(2_000_002, 1)).toThrow('1,000,001 files, past the limit of 1,000,000');
  expect(check(1_000_002, 2)).toThrow('1,000,002 files');
});
