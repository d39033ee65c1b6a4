import fc from 'fast-check';
import { MAX_SIDE } from '../../src/core/checks.ts';
import { Camera } from '../../src/view/camera.ts';

export const share = fc.nat(9999).map((parts) => parts / 10_000);
const side = fc.oneof(fc.integer({ min: 1, max: 300 }), fc.integer({ min: 1, max: MAX_SIDE }));

export function cameras({ leastZoom = 1 / 4096 } = {}) {
  const viewport = fc.record({
    width: fc.integer({ min: 200, max: 700 }),
    height: fc.integer({ min: 200, max: 500 }),
    pixelRatio: fc.constantFrom(0.8, 1, 1.1, 1.25, 1.5, 2, 2.625, 3),
  });
  return fc.tuple(side, side, viewport, share, share, share).map(([width, height, view, u, v, closeness]) => {
    const zoom = leastZoom * (160 / leastZoom) ** closeness;
    return new Camera({ width, height }, view, { x: u * width, y: v * height, zoom });
  });
}
