import { expect, test } from 'vitest';
import { clipAreas } from '../../../src/core/geometry.ts';
import { Activity } from '../../../src/engines/gpu/activity.ts';
import { layOut } from '../../../src/engines/gpu/layout.ts';
import { DEFAULT_TUNING } from '../../../src/engines/gpu/tuning.ts';

const activityOn = (side) => new Activity(layOut({ width: side, height: side }, DEFAULT_TUNING));

/** A quad in the middle of a parcel, and that parcel. */
const SPOT = { x: 2048 + 32, y: 2048 + 28, width: 32, height: 4 };
const PARCEL = { x: 2048, y: 2048, width: 128, height: 64 };

function afterCheck(findings) {
  const activity = activityOn(4096);
  activity.wake([SPOT]);
  activity.passed(4);
  activity.settle({ at: 4, stride: 4, period: 12, changed: [], unrepeated: [], updateLiving() {}, ...findings });
  return activity;
}

test('without a check, the awake area stays ahead of light, but not by far', () => {
  const activity = afterCheck({ changed: [SPOT], unrepeated: [SPOT] });
  for (let generations = 4; generations < 1000; generations += 4) {
    const [{ y }, ...others] = activity.awakeFor(4);
    expect(others).toEqual([]);
    expect(SPOT.y - y).toBeGreaterThanOrEqual(generations);
    expect(SPOT.y - y).toBeLessThan(1.25 * generations + 96);
    activity.passed(4);
  }
  expect(activity.period).toBeNull();
});

test('what repeats wakes nothing round it, and gives the board a period until the next edit', () => {
  const activity = afterCheck({ changed: [SPOT] });
  for (let pass = 0; pass < 250; pass++) activity.passed(4);
  expect([activity.awakeFor(4), activity.period]).toEqual([[PARCEL], 12]);
  activity.wake([{ x: 0, y: 0, width: 1, height: 1 }]);
  expect(activity.period).toBeNull();
});

test('after a single step, a check looks at all life again, which may have moved to another parcel', () => {
  const activity = afterCheck({ updateLiving: (living) => living.add([SPOT]) });
  expect(activity.areasToCheck(4, 0)).toEqual([]);
  activity.passed(1);
  activity.passed(4);
  expect(clipAreas(activity.areasToCheck(4, 0), PARCEL)).toEqual([PARCEL]);
});

test('what a look ahead or a cancelled pass has drawn is drawn over once, though nothing changes there', () => {
  const activity = afterCheck({});
  activity.willDraw([PARCEL]);
  expect(activity.awakeFor(4)).toEqual([PARCEL]);
  activity.passed(4);
  expect(activity.awakeFor(4)).toEqual([]);
});

test('a long period is not forgotten when a later check tries a shorter one', () => {
  const activity = afterCheck({ changed: [SPOT], period: 120 });
  activity.settle({ at: 4, stride: 4, period: 12, changed: [SPOT], unrepeated: [SPOT], updateLiving() {} });
  expect(activity.period).toBe(120);
});

test('waking reaches round the torus, and past a last parcel that is only one cell wide', () => {
  const activity = activityOn(1025);
  activity.wake([{ x: 0, y: 330, width: 1, height: 1 }]);
  expect(activity.awakeFor(1)).toEqual([
    { x: 0, y: 256, width: 256, height: 192 },
    { x: 896, y: 256, width: 129, height: 192 },
  ]);
});
