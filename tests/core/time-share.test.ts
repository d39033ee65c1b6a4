import { expect, test } from 'vitest';
import { TimeShare } from '../../src/core/time-share.ts';

/** Work that may take a fifth of the time and start once in 14 ms, on a clock that the test sets. */
function timedWork(options = {}) {
  let time = 0;
  const share = new TimeShare({ ...options, clock: () => time });
  return {
    record(costMs, now) {
      time = now;
      share.record(costMs);
    },
    waitMs(now) {
      time = now;
      return share.waitMs(1 / 5, 14);
    },
  };
}

test('work rests long enough to keep to its share', () => {
  const work = timedWork();
  expect(work.waitMs(0)).toBe(0);
  work.record(30, 100);
  work.record(30, 200);
  expect([200, 300, 400].map(work.waitMs)).toEqual([120, 20, 0]);
});

test('one slow turn earns no long rest, and quick work waits for its period', () => {
  const work = timedWork();
  work.record(2, 100);
  expect(work.waitMs(100)).toBe(12);
  work.record(900, 1000);
  expect(work.waitMs(1000)).toBe(8);
});

test('a slow first turn is believed, unless a first cost was given', () => {
  const [believing, doubting] = [timedWork(), timedWork({ firstCostMs: 0 })];
  for (const work of [believing, doubting]) work.record(900, 1000);
  expect([believing.waitMs(1000), doubting.waitMs(1000)]).toEqual([3600, 0]);
});
