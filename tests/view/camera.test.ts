import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { MAX_SIDE } from '../../src/core/checks.ts';
import { wrap } from '../../src/core/geometry.ts';
import { Camera } from '../../src/view/camera.ts';
import { cameras, share } from './cameras.ts';

const SEEDED = { seed: 7, numRuns: 300 };
const VIEWPORT = { width: 1280, height: 800, pixelRatio: 1 };
const pointIn = (camera, u, v) => ({ x: u * camera.viewport.width, y: v * camera.viewport.height });
const distanceRound = (a, b, length) => Math.min(wrap(a - b, length), wrap(b - a, length));

describe('picking', () => {
  test('the middle of a drawn cell picks that cell', () => {
    fc.assert(
      fc.property(cameras({ leastZoom: 2 }), share, share, (camera, u, v) => {
        const cell = camera.planeCellAt(pointIn(camera, u, v));
        const middle = camera.toScreen({ x: cell.x + 0.5, y: cell.y + 0.5 });
        expect(camera.cellAt(middle)).toEqual({
          x: wrap(cell.x, camera.board.width),
          y: wrap(cell.y, camera.board.height),
        });
      }),
      SEEDED,
    );
  });

  test.each([1, 1.25, 2, 3])('the four corner cells meet at one pixel of the largest board, at ratio %d', (ratio) => {
    const board = { width: MAX_SIDE, height: MAX_SIDE };
    const camera = new Camera(board, { ...VIEWPORT, pixelRatio: ratio }, { x: MAX_SIDE - 1, y: MAX_SIDE - 1, zoom: 8 });
    expect(camera.cellAt({ x: 647.9, y: 407.9 })).toEqual({ x: MAX_SIDE - 1, y: MAX_SIDE - 1 });
    expect(camera.cellAt({ x: 648.1, y: 407.9 })).toEqual({ x: 0, y: MAX_SIDE - 1 });
    expect(camera.cellAt({ x: 648.1, y: 408.1 })).toEqual({ x: 0, y: 0 });
  });
});

describe('moving', () => {
  test('zooming keeps the point under the pointer', () => {
    fc.assert(
      fc.property(cameras(), share, share, fc.double({ min: 0.1, max: 10, noNaN: true }), (camera, u, v, factor) => {
        const point = pointIn(camera, u, v);
        const zoomed = camera.zoomBy(factor, point);
        const [before, after] = [camera.cellAt(point), zoomed.cellAt(point)];
        const slack = 1 + 1 / camera.scale + 1 / zoomed.scale;
        expect(distanceRound(before.x, after.x, camera.board.width)).toBeLessThanOrEqual(slack);
        expect(distanceRound(before.y, after.y, camera.board.height)).toBeLessThanOrEqual(slack);
      }),
      SEEDED,
    );
  });

  test('small zoom steps add up although cells stay a whole number of pixels', () => {
    let camera = new Camera({ width: 500, height: 500 }, VIEWPORT, { x: 0, y: 0, zoom: 5 });
    for (let step = 0; step < 70; step++) {
      camera = camera.zoomBy(1.01);
      expect(camera.scale % 1).toBe(0);
    }
    expect(camera.scale).toBe(10);
  });

  test('dragging a thousand laps ends where it began', () => {
    const camera = new Camera({ width: 33, height: 31 }, VIEWPORT, { x: 5, y: 7, zoom: 20 });
    expect(camera.dragBy(33 * 20_000, -31 * 20_000).pose).toEqual(camera.pose);
    expect(camera.dragBy(200, 0).pose).toEqual({ x: 28, y: 7, zoom: 20 });
  });

  test('fitting shows the whole board', () => {
    fc.assert(
      fc.property(cameras(), (camera) => {
        const { x, y, width, height } = camera.fit().visibleArea;
        expect(Math.max(x, y)).toBeLessThanOrEqual(0);
        expect(x + width).toBeGreaterThanOrEqual(camera.board.width);
        expect(y + height).toBeGreaterThanOrEqual(camera.board.height);
      }),
      SEEDED,
    );
  });

  test('zoom stops at both ends', () => {
    const camera = new Camera({ width: 65_536, height: 65_536 }, VIEWPORT);
    expect(camera.zoomBy(1e-9).zoom).toBeCloseTo(camera.zoom / 3, 9);
    expect(camera.zoomBy(1e9).zoom).toBe(160);
  });
});

describe('screenRects', () => {
  test('gives each copy in view, also of a rectangle across the seam', () => {
    const viewport = { width: 400, height: 100, pixelRatio: 2 };
    const camera = new Camera({ width: 30, height: 30 }, viewport, { x: 20, y: 5, zoom: 10 });
    expect(camera.screenRects({ x: 28, y: 1, width: 4, height: 2 })).toEqual([
      { x: -20, y: 10, width: 40, height: 20 },
      { x: 280, y: 10, width: 40, height: 20 },
    ]);
    expect(camera.screenRects({ x: 0, y: 15, width: 4, height: 2 })).toEqual([]);
  });

  test('stays few on a board thinner than a pixel', () => {
    const camera = new Camera({ width: MAX_SIDE, height: 1 }, VIEWPORT);
    expect(camera.screenRects({ x: MAX_SIDE / 2, y: 0, width: 1, height: 1 })).toHaveLength(1);
  });
});
