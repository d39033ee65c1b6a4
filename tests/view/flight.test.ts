import fc from 'fast-check';
import { expect, test } from 'vitest';
import { nearestCopy } from '../../src/core/geometry.ts';
import { flightPath } from '../../src/view/flight.ts';
import { share } from './cameras.ts';

const HUGE = { width: 65_536, height: 65_536 };
const VIEW_SIDE = 600;
const aims = fc
  .tuple(share, share, share)
  .map(([u, v, closeness]) => ({ x: u * HUGE.width, y: v * HUGE.height, zoom: 0.003 * 50_000 ** closeness }));
const pairs = fc.oneof(
  fc.tuple(aims, aims),
  fc.tuple(aims, aims).map(([from, { zoom }]) => [from, { ...from, zoom }]),
  aims.map((aim) => [aim, aim]),
);

/** How far the picture moves from one aim to the next, in views: by panning, and by zooming. */
function motion(a, b) {
  return Math.hypot((Math.hypot(a.x - b.x, a.y - b.y) * a.zoom) / VIEW_SIDE, Math.log(b.zoom / a.zoom) / 2);
}

test('a flight joins its two ends without a jump, in two seconds at most', () => {
  fc.assert(
    fc.property(pairs, ([from, to]) => {
      const path = flightPath(from, to, HUGE, VIEW_SIDE);
      expect(motion(from, path.at(0))).toBeLessThan(1e-4);
      expect(motion({ ...to, ...nearestCopy(to, from, HUGE) }, path.at(1))).toBeLessThan(1e-4);
      const steps = Array.from({ length: 100 }, (_, step) => motion(path.at(step / 100), path.at((step + 1) / 100)));
      expect(Math.max(...steps)).toBeLessThan(0.12);
      expect(path.durationMs).toBeLessThanOrEqual(2000);
    }),
    { seed: 14 },
  );
});

test('a long flight climbs until both its ends are in sight', () => {
  const path = flightPath({ x: 0, y: 0, zoom: 16 }, { x: 30_000, y: 0, zoom: 16 }, HUGE, VIEW_SIDE);
  expect(path.at(0.5).x).toBeCloseTo(15_000);
  expect(VIEW_SIDE / path.at(0.5).zoom).toBeCloseTo(30_000, 0);
});

test('a flight crosses the seam where that is the short way', () => {
  const path = flightPath({ x: 5, y: 65_530, zoom: 16 }, { x: 65_531, y: 6, zoom: 16 }, HUGE, VIEW_SIDE);
  expect(path.at(0.5)).toEqual({ x: expect.closeTo(0), y: expect.closeTo(65_536), zoom: expect.closeTo(15, 0) });
});
