import { expect, test } from 'vitest';
import { Activity } from '../../../src/engines/gpu/activity.ts';
import { layOut } from '../../../src/engines/gpu/layout.ts';
import { DEFAULT_TUNING } from '../../../src/engines/gpu/tuning.ts';

function activityAround(x, y, side = 640) {
  const activity = new Activity(layOut({ width: side, height: side }, { ...DEFAULT_TUNING, sectorSize: 32 }));
  activity.wake([{ x, y, width: 1, height: 1 }]);
  return activity;
}

test('without a check, the awake area grows by a sector each time light could have crossed one', () => {
  const activity = activityAround(330, 330);
  for (let pass = 0; pass < 8; pass++) {
    expect(activity.awakeFor(4).areas()).toEqual([{ x: 288, y: 288, width: 96, height: 96 }]);
    activity.passed(4);
  }
  expect(activity.awakeFor(4).areas()).toEqual([{ x: 256, y: 256, width: 160, height: 160 }]);
});

test('waking reaches round the torus, and past a last sector that is only one cell wide', () => {
  expect(activityAround(0, 330, 641).awakeFor(1).areas()).toEqual([
    { x: 0, y: 288, width: 64, height: 96 },
    { x: 608, y: 288, width: 33, height: 96 },
  ]);
});
