import fc from 'fast-check';
import { expect, test } from 'vitest';
import { alwaysJumping } from '../support/jumps.ts';
import { checkAgainstModel, sessions } from '../support/simulation-model.ts';
import { watchedEngines } from '../support/watched-engines.ts';

test.each([
  ['the log alone', {}],
  ['frequent checkpoints', { generationMs: 15, readMs: 0.5 }],
  ['checkpoints and spares', { generationMs: 25, readMs: 6, copyMs: 0.5 }],
])('random edits, steps and moves through history equal the model, with %s', async (_name, costs) => {
  const engines = watchedEngines(costs);
  const property = fc.asyncProperty(sessions, (session) => checkAgainstModel(engines.create, session));
  await fc.assert(property, { seed: 6, numRuns: 80 });
  expect(engines.live.size).toBe(0);
  expect(engines.calls.copyFrom > 0).toBe('copyMs' in costs);
});

test('the same holds where every run and every replay jumps', async () => {
  const [engines, jumps] = [watchedEngines({ generationMs: 15, readMs: 0.5 }), alwaysJumping()];
  const property = fc.asyncProperty(sessions, (session) => checkAgainstModel(engines.create, session, jumps));
  await fc.assert(property, { seed: 7, numRuns: 50 });
  expect(engines.live.size).toBe(0);
  expect(jumps.createEngine.mock.calls.length).toBeGreaterThan(100);
});
