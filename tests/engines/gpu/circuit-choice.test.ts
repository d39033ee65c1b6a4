import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CircuitChoice, race } from '../../../src/engines/gpu/circuit-choice.ts';

/** How many of 300 races the three-input circuit wins, if it takes `share` of the other's time, give or take `noise`. */
async function wins(share, noise) {
  const jitters = fc.sample(fc.noBias(fc.integer({ min: -1000, max: 1000 })), { seed: 1, numRuns: 6000 });
  const timeHeat = async (circuit) => (circuit === 'three-input' ? share : 1) * (1 + (noise * jitters.pop()) / 1000);
  let won = 0;
  for (let count = 0; count < 300; count++) if ((await race(timeHeat)) === 'three-input') won++;
  return won;
}

test('a circuit that is clearly faster wins', async () => {
  expect(await wins(0.85, 0.05)).toBe(300);
});

test('noise hardly ever makes a slower circuit win', async () => {
  expect(await wins(1.05, 0.3)).toBeLessThanOrEqual(3);
  expect(await wins(1, 0.01)).toBe(0);
});

test('a device that speeds up during the race favours neither', async () => {
  let ms = 1000;
  expect(await race(async () => (ms *= 0.9))).toBe('two-input');
});

/** The time at which a race is first due, with a pass every `gapMs`; null if it is not within a minute. */
function dueAt(blocks, gapMs, circuit = 'timed') {
  let now = 0;
  const choice = new CircuitChoice({ clock: () => now }, circuit);
  for (; now <= 60_000; now += gapMs) if (choice.notePass(blocks)) return now;
  return null;
}

test('only a long run of large passes is held up for a race', () => {
  expect(dueAt(2 ** 15, 10)).toBe(20_000);
  expect(dueAt(2 ** 11, 10)).toBeNull();
  expect(dueAt(2 ** 15, 5000)).toBeNull();
  expect(dueAt(2 ** 15, 10, 'two-input')).toBeNull();
});
