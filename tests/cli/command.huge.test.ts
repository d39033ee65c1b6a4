import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { wrap } from '../../src/core/geometry.ts';
import { runCommand, runForJson, temporaryFolder } from '../support/command.ts';
import { measure, SIDE } from '../support/measure.ts';

// A heap far smaller than the board shows that the board never passes through it whole.
const env = { NODE_OPTIONS: '--max-old-space-size=128' };
const run = (args, input?) => runForJson(['run', '--engine', 'gpu', ...args], { env, input });

test('a soup of density 1/2 has density 35/128 a generation later, and its snapshot reopens', async () => {
  const file = join(temporaryFolder(), 'soup.json');
  const soup = ['--size', `${SIDE}`, '--random', '1/2', '-n', '1', '-o', file];
  const saved = await measure('Randomize, step, count and save', () => run(soup));
  expect(saved.population / SIDE ** 2).toBeCloseTo(35 / 128, 4);

  const opened = await measure('Load and count', () => run([file]));
  expect(opened).toMatchObject({ width: SIDE, generation: 1, population: saved.population, hash: saved.hash });
  console.info(`Snapshot: ${Math.round(statSync(file).size / 2 ** 20)} MiB. Renderer: ${saved.renderer}`);
});

test('a soup runs', async () => {
  const soup = ['--size', `${SIDE}`, '--random', '1/2', '-n', '32'];
  const { generation, seconds } = await measure('Randomize, 32 generations and count', () => run(soup));
  expect(generation).toBe(32);
  console.info(`Stepping alone: ${(32 / seconds).toFixed(2)} generations a second`);
});

test('a full board is counted past 2³²', async () => {
  expect((await run(['--size', `${SIDE}`, '--random', '1'])).population).toBe(SIDE ** 2);
});

test('a glider crosses the corner', async () => {
  const gliderAt = (place) => `#CXRLE Pos=${place},${place}\nx = 3, y = 3, rule = B3/S23:T${SIDE},${SIDE}\nbo$2bo$3o!`;
  const file = join(temporaryFolder(), 'glider.rle');
  const crossed = await measure('A glider for 4,000 generations', () =>
    run(['-', '-n', '4000', '-o', file], gliderAt(SIDE / 2 - 500)),
  );
  expect(crossed.hash).toBe((await run(['-'], gliderAt(500 - SIDE / 2))).hash);
  expect(readFileSync(file, 'utf8')).toContain('bo$2bo$3o!');
});

test('the CPU engine runs a soup', async () => {
  const soup = ['run', '--size', `${SIDE}`, '--random', '1/2', '-n', '64', '--engine', 'cpu'];
  const { population, seconds } = await measure('CPU: randomize, 64 generations and count', () => runForJson(soup));
  expect(population / SIDE ** 2).toBeCloseTo(0.112, 2);
  console.info(`Stepping alone: ${(64 / seconds).toFixed(2)} generations a second`);
});

test('compare finds a fault that lies in no window', async () => {
  const fault = { generation: 6, x: Math.floor(0.37 * SIDE), y: Math.floor(0.81 * SIDE) };
  const soup = ['compare', '--size', `${SIDE}`, '--random', '1/2', '-n', '8', '--json'];
  const { code, stdout } = await measure('Compare 8 generations, and find a fault', () =>
    runCommand([...soup, '--inject-fault', Object.values(fault).join()]),
  );
  const { checked, ...report } = JSON.parse(stdout);
  expect([code, checked.share]).toEqual([1, 1]);
  expect(report).toMatchObject({ match: false, firstDifference: fault, referenceSidesWith: 'cpu' });
  const isNear = ({ x, y, width, height }) =>
    wrap(fault.x - x + 8, SIDE) < width + 16 && wrap(fault.y - y + 8, SIDE) < height + 16;
  expect(checked.windows.filter(isNear)).toEqual([]);
  console.info(`The reference checked ${checked.referenceShare} of the board, in ${checked.windows.length} windows.`);
});
