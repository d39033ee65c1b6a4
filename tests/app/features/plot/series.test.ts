import { expect, test } from 'vitest';
import { Series } from '../../../../src/app/features/plot/series.ts';

const sampleAt = (generation) => ({ generation, population: 1, births: 0, deaths: 0 });

function fill(series, era, count) {
  for (let generation = 0; generation < count; generation++) series.add(era, sampleAt(generation));
}

test('a full series keeps its start and all of its recent past', () => {
  const [series, era] = [new Series(100), { start: 0, before: null }];
  fill(series, era, 5000);
  const generations = series.upTo({ era, generation: 5000 }).map(({ generation }) => generation);
  expect(generations.length).toBeLessThanOrEqual(100);
  expect(generations[0]).toBe(0);
  expect(generations.slice(-50)).toEqual(Array.from({ length: 50 }, (_, at) => 4950 + at));
});

test('all boards share one capacity, and those that were plotted longest ago give way', () => {
  const series = new Series(100);
  const eras = Array.from({ length: 30 }, () => ({ start: 0, before: null }));
  for (const era of eras) fill(series, era, 40);
  const lengths = eras.map((era) => series.upTo({ era, generation: 40 }).length);
  expect(lengths.reduce((sum, length) => sum + length)).toBeLessThanOrEqual(100);
  expect(lengths.at(-1)).toBe(40);
});
