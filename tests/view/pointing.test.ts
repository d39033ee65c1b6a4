import fc from 'fast-check';
import { expect, test } from 'vitest';
import { wholeRect } from '../../src/core/geometry.ts';
import { Observable } from '../../src/core/observable.ts';
import { Camera } from '../../src/view/camera.ts';
import { Pointing } from '../../src/view/pointing.ts';
import { cameras, share } from './cameras.ts';

/** Cells 40 to 59 each way are in view, 10 pixels each, and a panel covers the columns from 56 on. */
function pointingAtBoard() {
  const viewport = { width: 200, height: 200, pixelRatio: 1 };
  const camera = new Observable(new Camera({ width: 100, height: 100 }, viewport, { x: 50, y: 50, zoom: 10 }));
  const pointing = new Pointing(camera, () => ({ x: 0, y: 0, width: 160, height: 200 }));
  const panRight = (cells) => (camera.value = camera.value.dragBy(-10 * cells, 0));
  return { camera, pointing, panRight };
}

test('a pinned cell stays as the view moves, while the mouse points at whatever comes under it', () => {
  const { pointing, panRight } = pointingAtBoard();
  pointing.pin({ x: 148, y: -55 });
  panRight(3);
  expect(pointing.cell.value).toEqual({ x: 48, y: 45 });
  expect(pointing.point).toEqual({ x: 55, y: 55 });

  pointing.hover({ x: 5, y: 5 });
  panRight(2);
  expect(pointing.cell.value).toEqual({ x: 45, y: 40 });
});

test('a key takes the cell from a resting mouse, and a mouse that leaves gives it back', () => {
  const { pointing } = pointingAtBoard();
  pointing.hover({ x: 5, y: 5 });
  pointing.pin({ x: 48, y: 45 });
  expect(pointing.cell.value).toEqual({ x: 48, y: 45 });
  pointing.hover({ x: 155, y: 5 });
  expect(pointing.cell.value).toEqual({ x: 55, y: 40 });
  pointing.hover(null);
  expect(pointing.cell.value).toEqual({ x: 48, y: 45 });
});

test('a cell that goes under the panel or off the board is let go, and the middle of the clearing follows', () => {
  const { camera, pointing, panRight } = pointingAtBoard();
  pointing.pin({ x: 54, y: 45 });
  panRight(-3);
  expect(pointing.cell.value).toBeNull();
  expect(pointing.ensureCell()).toEqual({ x: 45, y: 50 });
  expect(pointing.cell.value).toEqual({ x: 45, y: 50 });

  camera.value = camera.value.withBoard({ width: 8, height: 8 });
  expect(pointing.cell.value).toBeNull();
});

test('any cell in view is found on the screen, on whichever side of the seam', () => {
  const check = (camera, u, v) => {
    const { width, height } = camera.viewport;
    const pointing = new Pointing(new Observable(camera), () => wholeRect(camera.viewport));
    const inside = (share, side) => side / 2 + (share - 0.5) * Math.max(side - 2 * camera.cellSize, 0);
    const cell = camera.cellAt({ x: inside(u, width), y: inside(v, height) });
    expect(camera.cellAt(pointing.placeOf(cell))).toEqual(cell);
  };
  fc.assert(fc.property(cameras({ leastZoom: 4 }), share, share, check), { seed: 1 });
});
