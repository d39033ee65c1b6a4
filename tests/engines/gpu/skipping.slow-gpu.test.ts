import { test } from 'vitest';
import { Bitmap } from '../../../src/core/bitmap.ts';
import { CONWAY, lifeLikeRule } from '../../../src/core/rule.ts';
import { BLINKER, GLIDER } from '../../support/boards.ts';
import { onBothEngines, STROBE, TINY } from './both-engines.ts';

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
