import fc from 'fast-check';
import { expect, test } from 'vitest';
import { paintKeptCells } from '../../../../src/app/features/compare/paint.ts';
import { THEMES } from '../../../../src/core/themes.ts';
import { Camera } from '../../../../src/view/camera.ts';
import { randomCells } from '../../../support/boards.ts';

const board = { width: 501, height: 333 };
const viewport = { width: 40, height: 30, pixelRatio: 1 };

test('a window across the corner is painted where it lies, and the rest is left clear', () => {
  const cells = randomCells(9, 7, 1);
  const compared = { generation: 0, windows: [{ x: -4, y: -3, gpu: cells, cpu: cells }] };
  const camera = new Camera(board, viewport, { x: 0, y: 0, zoom: 1 });
  const { data } = paintKeptCells(compared, camera, THEMES.light).gpu;
  const letters = Array.from({ length: 40 * 30 }, (_, at) => (data[4 * at + 3] ? (data[4 * at] ? '.' : 'O') : ' '));
  const rows = cells.toRows().map((row) => row.padStart(25).padEnd(40));
  expect(letters.join('')).toBe(' '.repeat(40 * 12) + rows.join('') + ' '.repeat(40 * 11));
});

test('one differing cell is marked at any zoom, also in a pixel that lies across the seam', () => {
  const cpu = randomCells(board.width, board.height, 2);
  const cells = fc.record({ x: fc.constantFrom(0, 31, 32, 500), y: fc.constantFrom(0, 100, 332) });
  const property = fc.property(cells, fc.double({ min: 0.03, max: 9, noNaN: true }), ({ x, y }, zoom) => {
    const gpu = cpu.crop({ x: 0, y: 0, ...board });
    gpu.set(x, y, !cpu.get(x, y));
    const camera = new Camera(board, viewport, { x: x + 0.5, y: y + 0.5, zoom });
    const { marked } = paintKeptCells({ generation: 0, windows: [{ x: 0, y: 0, gpu, cpu }] }, camera, THEMES.dark);
    expect(marked.some((pixel) => Math.abs(pixel.x - 19.5) < 2 && Math.abs(pixel.y - 14.5) < 2)).toBe(true);
  });
  fc.assert(property, { seed: 6, numRuns: 60 });
});
