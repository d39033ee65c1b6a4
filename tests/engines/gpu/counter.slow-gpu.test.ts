import { expect, onTestFinished, test, vi } from 'vitest';
import { Bitmap } from '../../../src/core/bitmap.ts';
import { CONWAY } from '../../../src/core/rule.ts';
import { GpuDevice } from '../../../src/engines/gpu/device.ts';
import { BLINKER, engineWith, GLIDER, randomTableRule } from '../../support/boards.ts';
import { countedStep, turnoversByReading } from '../../support/engine-contract.ts';
import { onBothEngines, STROBE, TINY } from './both-engines.ts';

/** Its two phases differ in population, so a count out of phase shows. */
const BEACON = Bitmap.fromRows(['OO..', 'O...', '...O', '..OO']);

function openDevice() {
  const device = new GpuDevice();
  onTestFinished(() => device.dispose());
  return device;
}

test.each([
  [1, 1, CONWAY, {}],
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

test('a board that repeats is no longer counted by the GPU, until an edit or a new rule', async () => {
  await onBothEngines({ width: 40, height: 24 }, {}, async (both, compare) => {
    await both('write', { x: 3, y: 3 }, BEACON);
    for (const generations of [3001, 1, 6]) await both('countedStep', generations);
    await both('write', { x: 20, y: 9 }, GLIDER);
    await both('countedStep', 1500);
    await both('setRule', STROBE);
    await both('countedStep', 5);
    await compare();
  });
  const device = openDevice();
  const engine = await engineWith(device.createEngine, { width: 40, height: 24 }, BEACON);
  const draw = vi.spyOn(device.context, 'draw');
  await countedStep(engine, 100_000).done;
  expect(draw.mock.calls.filter(([{ name }]) => name.startsWith('turnover')).length).toBeLessThan(500);
});

test('a leg with more squares than one read-back holds is counted whole', async () => {
  const device = openDevice();
  // A thin board has many squares for its cells: 4,096 here, so a few passes overflow the sums.
  const [engine, twin] = await Promise.all([0, 1].map(() => device.createEngine({ width: 2 ** 20, height: 5 })));
  for (const each of [engine, twin]) await each.randomize({ density: 0.4, seed: 2 });
  const { turnovers, done } = countedStep(engine, 8);
  await done;
  expect(turnovers).toEqual(await turnoversByReading(twin, 8));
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
