import { expect, test } from 'vitest';
import { GARDEN } from '../../src/app/garden.ts';
import { createReferenceEngine } from '../../src/engines/reference/engine.ts';

test('the garden fills with gliders and then repeats, so it is lively for ever', async () => {
  const engine = await createReferenceEngine(GARDEN.size);
  for (const patch of GARDEN.patches) await engine.write(patch, patch.cells, 'or');
  const planted = await engine.population();
  await engine.step(360);
  const hash = await engine.hash();
  expect(await engine.population()).toBeGreaterThan(planted + 40 * 5 - 1);
  await engine.step(120);
  expect(await engine.hash()).toBe(hash);
});
