import { expect, onTestFinished, test, vi } from 'vitest';
import { CONWAY } from '../../../src/core/rule.ts';
import { GpuDevice } from '../../../src/engines/gpu/device.ts';
import { BLINKER, GLIDER, randomTableRule } from '../../support/boards.ts';
import { countedStep, turnoversByReading } from '../../support/engine-contract.ts';
import { onBothEngines, STROBE, TINY } from './both-engines.ts';

function openDevice() {
  const device = new GpuDevice();
  onTestFinished(() => device.dispose());
  return device;
}

test.each([
  [1, 1, CONWAY, {}],
  [32, 16, CONWAY, {}],
  [17, 3, STROBE, {}],
  [256, 256, STROBE, {}],
  [301, 263, CONWAY, {}],
  [193, 131, CONWAY, TINY],
  [160, 97, CONWAY, { ...TINY, layers: 2, generationsPerPass: 3 }],
  [97, 45, randomTableRule(1), {}],
])('every generation of a %i×%i soup is counted as the reference counts it', async (width, height, rule, tuning) => {
  await onBothEngines({ width, height, rule }, tuning, async (both, compare) => {
    // The empty board comes first: under a B0 rule, a whole square is born at once.
    await both('countedStep', 9);
    await both('randomize', { density: 0.4, seed: width });
    await both('countedStep', 43);
    await compare();
  });
});

test('blinkers that have come to rest are counted, and so is a glider among them', async () => {
  await onBothEngines({ width: 1100, height: 300 }, { quietChecks: 'always' }, async (both, compare) => {
    await both('write', { x: 255, y: 255 }, BLINKER);
    await both('step', 24);
    await both('write', { x: 1095, y: 295 }, GLIDER);
    await both('countedStep', 40);
    await compare();
  });
});

test('a leg with more squares than one read-back holds is counted whole', async () => {
  const device = openDevice();
  // A thin board has many squares for its cells: 4,096 here, so a few passes overflow the sums.
  const [engine, twin] = await Promise.all([0, 1].map(() => device.createEngine({ width: 2 ** 20, height: 5 })));
  for (const each of [engine, twin]) await each.randomize({ density: 0.4, seed: 2 });
  const { turnovers, done } = countedStep(engine, 13);
  await done;
  expect(turnovers).toEqual(await turnoversByReading(twin, 13));
});

test('a thousand generations take a few read-backs, and leave no texture behind', async () => {
  const device = openDevice();
  const { context } = device;
  const engine = await device.createEngine({ width: 64, height: 64 });
  await engine.write({ x: 0, y: 0 }, GLIDER);
  const { textures } = context.objects.counts();
  const read = vi.spyOn(context, 'read');
  await countedStep(engine, 1000).done;
  expect(read.mock.calls.length).toBeLessThan(50);
  expect(context.objects.counts()).toMatchObject({ textures });
});
