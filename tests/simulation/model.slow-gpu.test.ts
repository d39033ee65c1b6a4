import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { GpuDevice } from '../../src/engines/gpu/device.ts';
import { Simulation } from '../../src/simulation/simulation.ts';
import { checkAgainstModel, sessions, untilPaused } from '../support/simulation-model.ts';

const device = new GpuDevice();
afterAll(() => device.dispose());

test('random sessions on the GPU equal the model, and leave no texture behind', async () => {
  const textureBytes = device.context.objects.textureBytes();
  const property = fc.asyncProperty(sessions, (session) => checkAgainstModel(device.createEngine, session));
  await fc.assert(property, { seed: 6, numRuns: 4, endOnFailure: true });
  expect(device.context.objects.textureBytes()).toBe(textureBytes);
});

test('a board large enough for spares steps back to the very boards that a plain engine runs to', async () => {
  const [size, soup] = [
    { width: 2051, height: 1500 },
    { density: 0.4, seed: 2 },
  ];
  const simulation = await Simulation.create(device.createEngine, size);
  await simulation.apply({ kind: 'randomize', soup });
  simulation.run();
  await expect.poll(() => simulation.state.generation, { timeout: 50_000 }).toBeGreaterThan(200);
  simulation.pause();
  await untilPaused(simulation);
  expect(simulation.state.history.bytes).toBeGreaterThan(simulation.state.engine.textureBytes);

  const plain = await device.createEngine(size);
  await plain.randomize(soup);
  await plain.step(simulation.state.generation - 12);
  const expected = [];
  for (let count = 0; count < 12; count++) {
    expected.unshift([plain.generation, await plain.population(), await plain.hash()]);
    await plain.step();
  }
  for (const board of expected) {
    await simulation.back();
    const { generation, population, engine } = simulation.state;
    expect([generation, population, await engine.hash()]).toEqual(board);
  }
  simulation.dispose();
  plain.dispose();
});
