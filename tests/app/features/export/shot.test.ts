import { expect, test } from 'vitest';
import { planShots, screenResolution } from '../../../../src/app/features/export/shot.ts';
import { Observable } from '../../../../src/core/observable.ts';
import { Camera } from '../../../../src/view/camera.ts';
import { Chase } from '../../../../src/view/chase.ts';
import { FIRST_TORUS_POSE, facingPoint } from '../../../../src/view/torus-pose.ts';

const BOARD = { width: 400, height: 200 };

/** The clearing is 16:9, and its middle is at cell 100, 50. */
function view({ pixelRatio = 1, showsTorus = false, course = null } = {}) {
  const viewport = { width: 1000, height: 450, pixelRatio };
  return {
    camera: new Observable(new Camera(BOARD, viewport, { x: 120, y: 50, zoom: 5 })),
    clearing: () => ({ x: 0, y: 0, width: 800, height: 450 }),
    showsTorus: new Observable(showsTorus),
    torusPose: new Observable(FIRST_TORUS_POSE),
    autopilot: { course: new Observable(course) },
  };
}

test.each([
  [640, 360, { x: 20, y: 5, width: 160, height: 90 }],
  [1024, 576, { x: 20, y: 5, width: 160, height: 90 }],
  [3840, 2160, { x: 20, y: 5, width: 160, height: 90 }],
  [1080, 1080, { x: 20, y: -30, width: 160, height: 160 }],
])('%i×%i pixels show all of the clearing, in the middle', (width, height, cells) => {
  const { camera } = planShots(view(), { width, height }, 'stays')(0, 0);
  expect(camera.pixels).toEqual({ width, height });
  for (const [side, value] of Object.entries(cells)) expect(camera.visibleArea[side]).toBeCloseTo(value, 0);
});

test("the screen's resolution is that of the clearing, up to 4K", () => {
  expect(screenResolution(view({ pixelRatio: 2 }))).toEqual({ width: 1600, height: 900 });
  expect(screenResolution(view({ pixelRatio: 6 }))).toEqual({ width: 3840, height: 2160 });
});

test('a turn goes evenly round, and ends where it began', () => {
  const shots = planShots(view({ showsTorus: true }), { width: 640, height: 360 }, 'turns');
  const fronts = [0, 0.25, 0.5, 1].map((share) => Number(shots(0, share).torus.front.x.toFixed(6)));
  expect(fronts).toEqual([0.5, 0.25, 0, 0.5]);
});

test('the torus faces a followed spaceship at each generation', () => {
  const placeAt = (generation) => ({ x: generation / 4, y: 30 });
  const course = new Chase(() => placeAt(0), placeAt, 5);
  const { torus } = planShots(view({ showsTorus: true, course }), { width: 640, height: 360 }, 'follows')(2000, 0);
  expect(facingPoint(torus, BOARD)).toEqual({ x: expect.closeTo(100), y: expect.closeTo(30) });
});
