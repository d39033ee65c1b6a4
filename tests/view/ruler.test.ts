import fc from 'fast-check';
import { expect, test } from 'vitest';
import { wrap } from '../../src/core/geometry.ts';
import { DEFAULT_DISPLAY } from '../../src/view/display.ts';
import { FLOATS_PER_MARK, rulerFor, windowFor } from '../../src/view/ruler.ts';
import { cameras } from './cameras.ts';

const SEEDED = { seed: 3, numRuns: 300 };

function positionsOf(camera) {
  const window = windowFor(camera);
  const marks = rulerFor('x', camera, window, DEFAULT_DISPLAY);
  return { window, positions: [...marks.filter((_, index) => index % FLOATS_PER_MARK === 0)] };
}

test('every pixel reads inside the window, which has about one sample a pixel at most', () => {
  fc.assert(
    fc.property(cameras(), (camera) => {
      const { window, positions } = positionsOf(camera);
      expect(Math.min(...positions)).toBeGreaterThanOrEqual(1);
      expect(Math.max(...positions)).toBeLessThanOrEqual(window.width - 2);
      expect(window.width).toBeLessThanOrEqual(camera.pixels.width + 40);
    }),
    SEEDED,
  );
});

test('a pixel is mostly the cell that a click on it picks, also between whole zooms', () => {
  fc.assert(
    fc.property(cameras({ leastZoom: 1.3 }), (camera) => {
      const { window, positions } = positionsOf(camera);
      const wrong = positions.findIndex((position, pixel) => {
        const picked = camera.cellAt({ x: ((pixel + 0.5) * camera.viewport.width) / camera.pixels.width, y: 0 }).x;
        const isTie = Math.abs((position % 1) - 0.5) < 1e-3;
        return !isTie && wrap(window.x + Math.round(position), camera.board.width) !== picked;
      });
      expect(wrong).toBe(-1);
    }),
    SEEDED,
  );
});

test('no sample in view is skipped, not even a thin one at the seam', () => {
  fc.assert(
    fc.property(cameras(), (camera) => {
      const { window, positions } = positionsOf(camera);
      const lap = Math.ceil(camera.board.width / 2 ** window.level);
      const read = new Set(positions.flatMap((at) => [Math.floor(at), Math.ceil(at)]).map((at) => wrap(at, lap)));
      const inView = Math.floor(camera.visibleArea.width / 2 ** window.level);
      expect(read.size).toBeGreaterThanOrEqual(Math.min(inView, lap));
    }),
    SEEDED,
  );
});
