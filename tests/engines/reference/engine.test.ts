import { expect, onTestFinished, test, vi } from 'vitest';
import { createReferenceEngine } from '../../../src/engines/reference/engine.ts';

/** It is counted in several parts, of which the last is shorter. */
async function soup() {
  const engine = await createReferenceEngine({ width: 300, height: 250 });
  await engine.randomize({ density: 0.4, seed: 1 });
  return engine;
}

test('the parts of a count add up to the whole board', async () => {
  const engine = await soup();
  const whole = { x: 0, y: 0, width: engine.width, height: engine.height };
  const before = await engine.read(whole);
  const turnover = await engine.stepAndCount();
  const after = await engine.read(whole);
  const without = (cells, others) => {
    const rest = cells.crop(whole);
    rest.write(whole, others, 'erase');
    return rest.population();
  };
  const population = after.population();
  expect(turnover).toEqual({ population, births: without(after, before), deaths: without(before, after) });
  expect(await engine.population()).toBe(population);
});

test('a slow count tells its progress, and can be cancelled', async () => {
  const engine = await soup();
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 1000));
  onTestFinished(() => clock.mockRestore());
  const stop = new AbortController();
  const counting = engine.population({ signal: stop.signal, onProgress: (done) => done > 0 && stop.abort() });
  await expect(counting).rejects.toMatchObject({ name: 'AbortError' });
});
