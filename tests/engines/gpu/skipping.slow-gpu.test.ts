import fc from 'fast-check';
import { test } from 'vitest';
import { Bitmap } from '../../../src/core/bitmap.ts';
import { classicNamed } from '../../../src/core/classics/catalogue.ts';
import { CONWAY, lifeLikeRule } from '../../../src/core/rule.ts';
import { cpuEngines } from '../../../src/engines/cpu/engine.ts';
import { BLINKER, GLIDER, R_PENTOMINO } from '../../support/boards.ts';
import { onBothEngines, STROBE, TINY } from './both-engines.ts';

const SPARSE = { width: 225, height: 194 };
const FAST_SHIP = Bitmap.fromRows(['.O..O', 'O....', 'O...O', 'OOOO.']);

test('ships wake the parcels, tiles and edges they cross', async () => {
  await onBothEngines(SPARSE, TINY, async (both, compare) => {
    await both('write', { x: 185, y: 154 }, GLIDER);
    await both('write', { x: 70, y: 94 }, FAST_SHIP);
    await both('step', 330);
    await compare();
  });
});

test('growth at the speed of light outruns no forecast', async () => {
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

/** These boards must be mostly asleep, and so too large for the reference. */
const createCpuEngine = cpuEngines({ threads: 1 });

test('a check that a cancelled step leaves unfinished does not put a later edit to sleep', async () => {
  const play = async (both, compare) => {
    await both('write', { x: 20, y: 20 }, GLIDER);
    await both('cancelledStep', 12);
    await both('write', { x: 400, y: 300 }, R_PENTOMINO);
    await both('step', 100);
    await compare();
  };
  await onBothEngines({ width: 768, height: 640 }, { quietChecks: 'always' }, play, createCpuEngine);
});

const OSCILLATORS = [BLINKER, classicNamed('Pulsar').cells, classicNamed('Pentadecathlon').cells];
const MOVERS = [GLIDER, FAST_SHIP, R_PENTOMINO, Bitmap.fromRows(['OO', 'O.']), Bitmap.fromRows(['OO'])];
/** Under the first, change spreads at the speed of light. Under the second, empty space flashes. */
const WILD_RULES = [lifeLikeRule([1, 3], [2, 3]), STROBE];

const call = (method, ...parameters) => fc.tuple(fc.constant(method), ...parameters);
const between = (min, max) => fc.noBias(fc.integer({ min, max }));
/** On or beside a seam of parcels, in a corner of the board that takes in its edges. */
const nearSeam = fc.tuple(between(-2, 3), between(-16, 2)).map(([seam, offset]) => 32 * seam + offset);
const place = fc.record({ x: nearSeam, y: nearSeam });
const writeOf = (patterns) => call('write', place, fc.constantFrom(...patterns), fc.constant('or'));

const disturbances = fc.oneof(
  { weight: 3, arbitrary: fc.tuple(writeOf(OSCILLATORS)) },
  { weight: 3, arbitrary: fc.tuple(writeOf(MOVERS)) },
  { weight: 2, arbitrary: fc.tuple(call('step', between(1, 3))) },
  fc.tuple(call('write', place, fc.constant(new Bitmap(70, 70)))),
  fc.tuple(call('activeAreas')),
  { weight: 2, arbitrary: fc.tuple(call('cancelledStep', between(1, 60)), writeOf(MOVERS)) },
  fc.tuple(call('countedStep', between(1, 50))),
  fc.tuple(
    call('setRule', fc.constantFrom(...WILD_RULES)),
    call('step', between(1, 30)),
    call('setRule', fc.constant(CONWAY)),
  ),
);
const length = fc.oneof(
  between(1, 30),
  between(1, 300),
  between(1, 40).map((passes) => 4 * passes),
);

test.each([
  ['always', 64, 12, 1],
  ['always', 32, 4096, 2],
  ['when-cheap', 64, 4096, 3],
  ['when-cheap', 256, 20, 4],
])(
  'oscillators and ships at seams are exact, checked %s in sectors of %i',
  async (quietChecks, sectorSize, tileSide, seed) => {
    const size = fc.constantFrom({ width: 768, height: 640 }, { width: 737, height: 611 });
    const start = fc.array(writeOf(OSCILLATORS), { minLength: 1, maxLength: 3 });
    const rounds = fc.array(fc.tuple(length, disturbances), { minLength: 6, maxLength: 6 });
    const staysExact = (setup, writes, script) => {
      const play = async (both, compare) => {
        for (const write of writes) await both(...write);
        for (const [generations, calls] of script) {
          await both('step', generations);
          // The hash is summed again only where the engine has told of a change.
          await both('hash');
          for (const disturbance of calls) await both(...disturbance);
        }
        await both('step', 41);
        await compare();
      };
      return onBothEngines(setup, { quietChecks, sectorSize, tileSide }, play, createCpuEngine);
    };
    await fc.assert(fc.asyncProperty(size, start, rounds, staysExact), { seed, numRuns: 8, endOnFailure: true });
  },
);
