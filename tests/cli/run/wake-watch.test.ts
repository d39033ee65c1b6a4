import { expect, test } from 'vitest';
import { planRun } from '../../../src/cli/run/plan.ts';
import { enterFolder, runLine, stoppedAt } from './in-process.ts';

/** A block, and a glider that crosses the board's edge before it comes round to it. */
const FILES = { 'pair.rle': 'x = 8, y = 8\n2o$2o4$6bo$7bo$5b3o!' };
const WATCHED = 'run pair.rle --size 30 --on-plane 0,0,30,30 -n 100 -o a.json';

const warningsIn = (stderr) => stderr.match(/^warning: .*/gm) ?? [];

test.each([
  ['pair.rle', {}, true],
  ['pair.rle', { generations: 3000 }, false],
  ['pair.rle', { size: { width: 30, height: 30 } }, false],
  ['torus.rle', {}, false],
  [undefined, { random: 0.5 }, false],
])('whether %s with %j is watched: %s', async (file, options, isWatched) => {
  enterFolder({ ...FILES, 'torus.rle': 'x = 3, y = 1, rule = B3/S23:T9,9\n3o!' });
  const { start } = await planRun(file, { generations: 5000, engine: 'cpu', ...options });
  expect(start.planeRegion !== undefined).toBe(isWatched);
});

test('the warning comes once, and the size that it offers has room', async () => {
  enterFolder(FILES);
  const warnings = warningsIn((await runLine(`${WATCHED} --csv a.csv --every 30`)).stderr);
  expect(warnings).toEqual([expect.stringContaining('come round the 30×30 torus')]);
  const [, width, height] = /(\d+)x(\d+) has room/.exec(warnings[0]);
  const larger = await runLine(`run pair.rle -n 100 --size ${width}x${height} --on-plane 0,0,${width},${height}`);
  expect(larger).toMatchObject({ error: undefined, stderr: '' });
});

test.each([1, 11, 60, 78, 99])('a run that is stopped at %i and goes on warns as an unbroken one', async (stop) => {
  enterFolder(FILES);
  const expected = warningsIn((await runLine(WATCHED)).stderr);
  const first = await runLine(WATCHED, stoppedAt(stop));
  expect(warningsIn(first.stderr + (await runLine(first.goOn)).stderr)).toEqual(expected);
});

test('a run that stops just as the pattern comes round still warns', async () => {
  enterFolder(FILES);
  const [, lastExact] = /after generation (\d+)/.exec((await runLine(WATCHED)).stderr);
  const { stderr } = await runLine(WATCHED, stoppedAt(Number(lastExact) + 1));
  expect(warningsIn(stderr)).toHaveLength(1);
});

test.each([
  ['--on-plane 0,0,3,3', '--on-plane leaves out 9 of the live cells'],
  ['--on-plane 0,0,30,297', '--on-plane leaves out 9 of the live cells'],
  ['--on-plane 0,0,30,300', '--on-plane leaves out 5 of the live cells'],
  ['--on-plane -19,0,8,600', undefined],
  ['--on-plane 0,0,3,3 --rule B03/S23', undefined],
])('a region must hold every live cell, unless empty space comes alive: %s', async (options, message) => {
  enterFolder(FILES);
  const { error } = await runLine(`run pair.rle --size 30x602 ${options}`);
  expect(error?.message.split('.')[0]).toBe(message);
});
