import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runForJson, temporaryFolder } from '../support/command.ts';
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
