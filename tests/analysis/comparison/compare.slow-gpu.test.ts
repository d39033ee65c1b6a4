import { afterAll, expect, test } from 'vitest';
import { compareKeepingCells } from '../../../src/analysis/comparison/compare.ts';
import { selfTest } from '../../../src/analysis/comparison/self-test.ts';
import { wrap } from '../../../src/core/geometry.ts';
import { GpuDevice } from '../../../src/engines/gpu/device.ts';
import { miscomputing } from '../../support/faulty-engines.ts';

const device = new GpuDevice({ tuning: { sectorSize: 32, tileSide: 3, quietChecks: 'always' } });
afterAll(() => device.dispose());

const { createEngine } = device;
const size = { width: 131, height: 70 };
const modes = [
  ['the whole board', {}],
  ['windows', { wholeBoardLimit: 0, windowLimits: { side: 8, liveWindows: 1 } }],
];

async function soup() {
  const board = await createEngine(size);
  await board.randomize({ density: 0.35, seed: 2 });
  return board;
}

test.each(modes)('the GPU agrees with the reference on %s, and its copies are freed', async (_, mode) => {
  const board = await soup();
  const bytes = device.context.objects.textureBytes();
  const { comparison } = await compareKeepingCells(board, { createEngine, generations: 66, ...mode });
  expect(device.context.objects.textureBytes()).toBe(bytes);
  expect(board.generation).toBe(0);

  await board.step(66);
  expect(comparison).toMatchObject({ match: true, renderer: device.renderer, hash: await board.hash() });
  const isChecked = (cell) =>
    comparison.checked.windows.some(
      ({ x, y, width, height }) => wrap(cell.x - x, size.width) < width && wrap(cell.y - y, size.height) < height,
    );
  expect(board.seams.length).toBeGreaterThan(3);
  expect(board.seams.filter((seam) => !isChecked(seam))).toEqual([]);
});

test.each(modes)('an injected fault is found in %s, on the corner and beside a seam', async (_, mode) => {
  const board = await soup();
  const seam = board.seams.at(-1);
  for (const fault of [
    { generation: 3, x: 130, y: 69 },
    { generation: 15, x: seam.x - 1, y: seam.y },
  ]) {
    const { comparison } = await compareKeepingCells(board, { createEngine, generations: 18, fault, ...mode });
    expect(comparison).toMatchObject({ match: false, firstDifference: fault });
  }
});

test.each(modes)('a fault that dies out in a quiet region is found in %s', async (_, mode) => {
  const fault = { generation: 40, x: 80, y: 50 };
  const { comparison } = await compareKeepingCells(await createEngine(size), {
    createEngine,
    generations: 45,
    fault,
    ...mode,
  });
  expect(comparison).toMatchObject({ match: false, firstDifference: fault, differingCells: 0 });
});

test('windows find a fault on a tile seam that they were not told of', async () => {
  const board = await soup();
  const seam = board.seams.at(-1);
  const broken = miscomputing(createEngine, seam, (generation) => generation >= 5);
  const { comparison } = await compareKeepingCells(board, { createEngine: broken, generations: 9, ...modes[1][1] });
  expect(comparison.firstDifference).toEqual({ generation: 5, ...seam });
});

test('this driver passes the self-test', async () => {
  expect(await selfTest(createEngine)).toBeNull();
});
