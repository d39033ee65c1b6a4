import fc from 'fast-check';
import { test } from 'vitest';
import { CONWAY, lifeLikeRule } from '../../../src/core/rule.ts';
import { BLINKER, GLIDER, randomCells } from '../../support/boards.ts';
import { onBothEngines, TINY } from './both-engines.ts';

const HIGHLIFE = lifeLikeRule([3, 6], [2, 3]);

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
    call(2, 'countedStep', fc.integer({ min: 1, max: 20 })),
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
