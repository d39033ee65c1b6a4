import { expect, test } from 'vitest';
import { Budget } from '../../src/core/time-share.ts';

test('work rests long enough to keep to its share', () => {
  const budget = new Budget();
  expect(budget.waitMs(1 / 5, 14, 0)).toBe(0);
  budget.record(30, 100);
  budget.record(30, 200);
  expect([200, 300, 400].map((now) => budget.waitMs(1 / 5, 14, now))).toEqual([120, 20, 0]);
});

test('one slow turn earns no long rest, and quick work waits for its period', () => {
  const budget = new Budget();
  budget.record(2, 100);
  expect(budget.waitMs(1 / 5, 14, 100)).toBe(12);
  budget.record(900, 1000);
  expect(budget.waitMs(1 / 5, 14, 1000)).toBe(8);
});
