import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Bitmap } from '../../src/core/bitmap.ts';
import { DensityMap, projectArea } from '../../src/core/density.ts';
import { wholeRect, wrap } from '../../src/core/geometry.ts';
import { randomCells } from '../support/boards.ts';

test('counting by words equals counting cell by cell, wherever the torus lies on the canvas', () => {
  const board = { width: 101, height: 40 };
  const pixels = { width: 5, height: 3 };
  const cells = randomCells(board.width, board.height, 3);
  const offset = fc.integer({ min: -50, max: 50 });
  const property = fc.property(fc.constantFrom(2, 8, 32), offset, offset, (cellsPerPixel, x, y) => {
    const densities = new DensityMap(pixels);
    const origin = { x: x - 0.5, y: y - 0.5 };
    densities.add(cells, projectArea({ board, pixels, scale: 1 / cellsPerPixel, origin }, wholeRect(board)));

    const expected = new Float64Array(pixels.width * pixels.height);
    for (let row = 0; row < pixels.height * cellsPerPixel; row++) {
      for (let column = 0; column < pixels.width * cellsPerPixel; column++) {
        const at = Math.floor(row / cellsPerPixel) * pixels.width + Math.floor(column / cellsPerPixel);
        expected[at] += cells.get(wrap(x * cellsPerPixel + column, 101), wrap(y * cellsPerPixel + row, 40));
      }
    }
    expect(densities.live).toEqual(expected);
    expect(new Set(densities.cells)).toEqual(new Set([cellsPerPixel ** 2]));
  });
  fc.assert(property, { seed: 4, numRuns: 60 });
});

test('an empty pixel has the first shade and a full one the last, and a lone cell shows', () => {
  const cells = new Bitmap(3000, 1);
  for (let x = 1999; x < 3000; x++) cells.set(x, 0);
  const columns = [0, 1, 2].map((pixel) => ({ pixel, from: 1000 * pixel, to: 1000 * (pixel + 1) }));
  const densities = new DensityMap({ width: 3, height: 1 });
  densities.add(cells, { columns, rows: [{ pixel: 0, from: 0, to: 1 }] });
  expect([...densities.shades()]).toEqual([0, 90, 255]);
});
