import { expect, test } from 'vitest';
import { takeCensus } from '../../../src/analysis/census/census.ts';
import { SweepCensus } from '../../../src/analysis/sweep/census.ts';
import { checkSweep, MAX_SOUPS } from '../../../src/analysis/sweep/plan.ts';
import { sweep } from '../../../src/analysis/sweep/sweep.ts';
import { parseRule } from '../../../src/core/rules/parse.ts';
import { createReferenceEngine } from '../../../src/engines/reference/engine.ts';
import { trueVerdict } from '../../support/grids.ts';

const SIZE = { width: 13, height: 10 };
const SWEEP = { ...SIZE, densities: [0.4, 0, 0.25], seeds: { first: 5, last: 13 }, generations: 60, census: true };

/** By remembering every generation of the reference. */
async function trueResult(soup) {
  const board = await createReferenceEngine(SIZE);
  await board.randomize(soup);
  const { earliest: generation, period } = await trueVerdict(board);
  const settled = generation + period <= SWEEP.generations ? { generation, period } : null;
  await board.step(settled ? generation : SWEEP.generations);
  return { ...soup, settled, population: await board.population(), census: await takeCensus(board) };
}

const truth = [];
for (const density of SWEEP.densities)
  for (let seed = 5; seed <= 13; seed++) truth.push(await trueResult({ density, seed }));

test.each([
  ['one thread', { threads: 1 }],
  ['two threads', { threads: 2 }],
  ['the reference', { createEngine: createReferenceEngine }],
])('a sweep on %s gives the true results, in order', async (_, where) => {
  const [results, fractions] = [[], []];
  for await (const result of sweep({ ...SWEEP, ...where, onProgress: (done) => fractions.push(done) }))
    results.push(result);
  expect(results).toEqual(truth);
  expect(fractions).toEqual(truth.map((_, index) => (index + 1) / truth.length));
  expect(new Set(results.map(({ settled }) => settled === null)).size).toBe(2);
});

test('a census of all the soups adds up their counts, and points into the first that has each kind', () => {
  const census = new SweepCensus();
  for (const soup of truth) census.add(soup);
  const all = truth.flatMap(({ census: { objects }, density, seed }) =>
    objects.map((kind) => ({ ...kind, density, seed })),
  );
  expect(census.objects.length).toBe(new Set(all.map(({ apgcode }) => apgcode)).size);
  for (const entry of census.objects) {
    const alike = all.filter(({ apgcode }) => apgcode === entry.apgcode);
    expect(entry).toEqual({ ...alike[0], count: alike.reduce((total, { count }) => total + count, 0) });
  }
  const counts = census.objects.map(({ count }) => count);
  expect(counts[0]).toBeGreaterThan(1);
  expect(counts).toEqual(counts.toSorted((a, b) => b - a));
  expect(census.unsettled).toBe(truth.reduce((total, soup) => total + soup.census.unsettled, 0));
  expect(JSON.stringify(census)).toBe(JSON.stringify({ objects: census.objects, unsettled: census.unsettled }));
});

test.each([1, 2])(
  'on %i threads, soups that finished come before one that never ends is cancelled',
  async (threads) => {
    const cancel = new AbortController();
    const endless = { width: 64, height: 64, rule: parseRule('B2/S'), densities: [0, 0.3], generations: 1e12 };
    const results = sweep({ ...endless, seeds: { first: 1, last: 3 }, threads, signal: cancel.signal });
    for (const seed of [1, 2, 3]) expect((await results.next()).value).toMatchObject({ density: 0, seed });
    setTimeout(() => cancel.abort(), 10);
    await expect(results.next()).rejects.toMatchObject({ name: 'AbortError' });
  },
);

test.each([
  [{ seeds: { first: 9, last: 8 } }, 'The last seed'],
  [{ seeds: { first: -1, last: 8 } }, 'The first seed'],
  [{ seeds: { first: 2 ** 32 - 1, last: 2 ** 32 } }, 'The last seed'],
  [{ seeds: { first: 0, last: MAX_SOUPS / 2 }, densities: [0.1, 0.2] }, '100,000,002 soups is past the limit'],
  [{ densities: [] }, 'at least one density'],
  [{ densities: [0.5, Number.NaN] }, 'from 0 to 1'],
  [{ densities: [0.5, 0.1, 1 / 2] }, 'twice'],
  [{ generations: 1.5 }, 'generations'],
  [{ width: 0 }, 'width'],
  [{ rule: parseRule('B03/S23') }, 'B0'],
])('bad options are refused: %#', (change, message) => {
  expect(() => checkSweep({ ...SWEEP, ...change })).toThrow(message);
});
