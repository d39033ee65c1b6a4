import { expect, test } from 'vitest';
import { findOnset } from '../../../src/analysis/settling/onset.ts';
import { leastPeriod } from '../../../src/analysis/settling/period.ts';
import { unevenLength } from '../../../src/analysis/settling/schedule.ts';
import { SeenHashes } from '../../../src/analysis/settling/seen-hashes.ts';
import { mix } from '../../../src/core/mix.ts';
import { createReferenceEngine } from '../../../src/engines/reference/engine.ts';
import { boardWith } from '../../support/boards.ts';

test.each([
  [1, 360, 8, 8, [['Block', 7, 7]]],
  [
    6,
    360,
    30,
    20,
    [
      ['Pulsar', 2, 2],
      ['Blinker', 22, 9],
    ],
  ],
  [4 * 7 * 9, 4 * 7 * 9 * 10, 7, 9, [['Glider', 0, 0]]],
  [null, 25, 8, 8, [['Blinker', 2, 2]]],
])('finds the least period %s from the guess %i', async (period, guess, width, height, placed) => {
  const board = await boardWith(width, height, ...placed);
  expect(await leastPeriod(board, guess, createReferenceEngine)).toBe(period);
  expect(board.generation).toBe(1000);
});

test('equal hashes prove nothing: the cells decide', async () => {
  const colliding = (engine) => Object.assign(engine, { hash: async () => 'always the same' });
  const create = async (setup) => colliding(await createReferenceEngine(setup));
  expect(await leastPeriod(colliding(await boardWith(6, 6, ['Glider', 0, 0])), 48, create)).toBe(24);
  expect(await leastPeriod(colliding(await boardWith(30, 30, ['Acorn', 9, 9])), 12, create)).toBeNull();
});

test('bisection finds every onset', async () => {
  for (let onset = 3; onset <= 20; onset++) {
    expect(await findOnset(3, 20, async (generation) => generation >= onset)).toBe(onset);
  }
});

/** How many looks it takes to see a board of that period again, `stride` giving the generations between looks. */
function looksUntilSeenAgain(sightings, period, stride) {
  for (let looks = 1, generation = 0; looks < 100_000; looks++, generation += stride(generation)) {
    const found = sightings.add(
      generation,
      mix(generation % period)
        .toString(16)
        .padStart(8, '0'),
    );
    if (!found) continue;
    expect((found.again - found.first) % period).toBe(0);
    return looks;
  }
  return Number.POSITIVE_INFINITY;
}

test('uneven batches meet a long period in far fewer looks than it has generations', () => {
  const period = 4 * 30 * 29;
  expect(looksUntilSeenAgain(new SeenHashes(), period, () => 4001)).toBe(period + 1);
  expect(looksUntilSeenAgain(new SeenHashes(), period, (at) => unevenLength(4001, at))).toBeLessThan(period / 10);
});

test('a cycle with more sightings than there is room for is still noticed within two laps', () => {
  expect(looksUntilSeenAgain(new SeenHashes(64), 5000, () => 1)).toBeLessThanOrEqual(10_000);
});
