import fc from 'fast-check';
import { afterAll, afterEach, expect, test } from 'vitest';
import { Bitmap } from '../../../src/core/bitmap.ts';
import { CONWAY, lifeLikeRule } from '../../../src/core/rule.ts';
import { GpuDevice } from '../../../src/engines/gpu/device.ts';
import { createReferenceEngine } from '../../../src/engines/reference/engine.ts';
import { BLINKER, expectSameBoards, GLIDER, randomCells, randomTableRule } from '../../support/boards.ts';

const device = new GpuDevice();
afterEach(() => expect(device.context.gl.getError()).toBe(0));
afterAll(() => device.dispose());

const TINY = { sectorSize: 32, tileSide: 3, quietChecks: 'always' };
const HIGHLIFE = lifeLikeRule([3, 6], [2, 3]);
const STROBE = lifeLikeRule([0, 1, 3], [2, 3]);

/** Runs `script` with a function that makes one call on both engines and compares the results. */
async function onBothEngines(setup, tuning, script) {
  const [gpu, cpu] = await Promise.all([device.createTunedEngine(setup, tuning), createReferenceEngine(setup)]);
  const both = async (method, ...parameters) => {
    // Looking ahead draws into the other textures, and must leave no trace.
    if (method === 'activeAreas') return gpu.activeAreas();
    const [actual, expected] = await Promise.all([gpu[method](...parameters), cpu[method](...parameters)]);
    expect(actual, method).toEqual(expected);
  };
  try {
    await script(both, () => expectSameBoards(gpu, cpu, `on ${setup.width}×${setup.height} at ${cpu.generation}`));
  } finally {
    gpu.dispose();
  }
}

const SIDES = [1, 2, 3, 5, 16, 30, 31, 32, 33, 64, 127, 129];

test.each(SIDES)('the shader equals the reference on soups %i wide', async (width) => {
  for (const height of SIDES) {
    await onBothEngines({ width, height }, {}, async (both, compare) => {
      await both('randomize', { density: 0.4, seed: 1000 * width + height });
      await both('step', 1);
      await compare();
      await both('step', 9);
      await compare();
    });
  }
});

test.each([
  ['Day & Night', lifeLikeRule([3, 6, 7, 8], [3, 4, 6, 7, 8])],
  ['a rule that tells eight neighbours from none', lifeLikeRule([2, 8], [0, 3, 5])],
  ['a B0 rule', STROBE],
  ['the rule under which all dies', lifeLikeRule([], [])],
  ['a random table', randomTableRule(1)],
])('the shader equals the reference under %s', async (_, rule) => {
  await onBothEngines({ width: 97, height: 45, rule }, {}, async (both, compare) => {
    for (const density of [0.1, 0.5, 0.9]) {
      await both('randomize', { density, seed: 5 });
      await both('step', 4);
      await compare();
    }
  });
});

function actions(width, height) {
  const at = fc.record({ x: fc.integer({ min: -40, max: 300 }), y: fc.integer({ min: -40, max: 300 }) });
  const size = fc.record({ width: fc.integer({ min: 0, max: width }), height: fc.integer({ min: 0, max: height }) });
  const region = fc.tuple(at, size).map(([corner, extent]) => ({ ...corner, ...extent }));
  const fitted = (cells) =>
    cells.crop({ x: 0, y: 0, width: Math.min(cells.width, width), height: Math.min(cells.height, height) });
  const cells = fc
    .oneof(
      fc.constantFrom(GLIDER, BLINKER),
      fc.nat().map((seed) => randomCells(9, 7, seed)),
    )
    .map(fitted);
  const call = (weight, method, ...parameters) => ({ weight, arbitrary: fc.tuple(fc.constant(method), ...parameters) });
  return fc.oneof(
    call(8, 'step', fc.integer({ min: 1, max: 50 })),
    call(6, 'write', at, cells, fc.constantFrom('copy', 'or', 'xor', 'erase')),
    call(1, 'randomize', fc.record({ density: fc.constant(0.3), seed: fc.nat() }), fc.record({ region })),
    call(1, 'clear', fc.record({ region }, { requiredKeys: [] })),
    call(1, 'setRule', fc.constantFrom(CONWAY, HIGHLIFE)),
    call(1, 'read', region),
    ...['population', 'hash', 'stepAndCount', 'activeAreas'].map((method) => call(1, method)),
  );
}

test.each([
  [1, 4],
  [2, 4],
  [3, 2],
  [4, 2],
  [4, 4],
])('tiny tiles and sectors are exact at %i generations a pass and %i layers', async (generationsPerPass, layers) => {
  const side = fc.oneof(fc.integer({ min: 1, max: 200 }), fc.constantFrom(64, 96, 97, 131, 160, 193));
  const scripts = fc
    .tuple(side, side)
    .chain(([width, height]) =>
      fc.tuple(fc.constant({ width, height }), fc.array(actions(width, height), { minLength: 8, maxLength: 12 })),
    );
  const tuning = { ...TINY, generationsPerPass, layers };
  await fc.assert(
    fc.asyncProperty(scripts, ([size, script]) =>
      onBothEngines(size, tuning, async (both, compare) => {
        for (const [method, ...parameters] of script) await both(method, ...parameters);
        await compare();
      }),
    ),
    { seed: 10 * generationsPerPass + layers, numRuns: 8, endOnFailure: true },
  );
});

const SPARSE = { width: 225, height: 194 };
const FAST_SHIP = Bitmap.fromRows(['.O..O', 'O....', 'O...O', 'OOOO.']);

test('ships wake the sectors, tiles and edges they cross', async () => {
  await onBothEngines(SPARSE, TINY, async (both, compare) => {
    await both('write', { x: 185, y: 154 }, GLIDER);
    await both('write', { x: 70, y: 94 }, FAST_SHIP);
    await both('step', 330);
    await compare();
  });
});

test('growth at the speed of light outruns no horizon', async () => {
  await onBothEngines({ ...SPARSE, rule: lifeLikeRule([1], []) }, TINY, async (both, compare) => {
    await both('write', { x: 223, y: 31 }, Bitmap.fromRows(['O']));
    await both('step', 70);
    await compare();
  });
});

test('a resting blinker wakes for single steps, edits and other rules', async () => {
  await onBothEngines(SPARSE, TINY, async (both, compare) => {
    await both('write', { x: 94, y: 95 }, BLINKER);
    for (const disturb of [
      ['step', 1],
      ['write', { x: 95, y: 96 }, BLINKER, 'or'],
      ['setRule', STROBE],
      ['setRule', CONWAY],
    ]) {
      await both('step', 8);
      await both(...disturb);
      await both('step', 5);
      await compare();
    }
  });
});

test('margins worn by whole-board passes are mended in both textures before the board rests', async () => {
  await onBothEngines(SPARSE, TINY, async (both, compare) => {
    await both('randomize', { density: 0.4, seed: 1 });
    await both('step', 8);
    await both('setRule', lifeLikeRule([], [0, 1, 2, 3, 4, 5, 6, 7, 8]));
    await both('step', 8);
    await both('setRule', CONWAY);
    await both('step', 20);
    await compare();
  });
});
