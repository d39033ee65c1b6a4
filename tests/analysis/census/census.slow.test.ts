import { expect, test } from 'vitest';
import { takeCensus } from '../../../src/analysis/census/census.ts';
import { countsOf, settle } from './cells.ts';
import { SETTLED_SOUPS } from './settled-soups.ts';

test('the settled 4,096² soup has the counts that Catagolue gives, and a name for every kind', async () => {
  const soup = SETTLED_SOUPS.at(-1);
  const engine = await settle(soup);
  const census = await takeCensus(engine).finally(() => engine.dispose());
  expect([countsOf(census), census.unsettled]).toEqual([soup.counts, 0]);
  expect(census.objects.filter(({ name }) => name === null)).toEqual([]);
});
