import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { compareEngines, compareKeepingCells } from '../../../src/analysis/comparison/compare.ts';
import { describeComparison } from '../../../src/analysis/comparison/describe.ts';
import { selfTest } from '../../../src/analysis/comparison/self-test.ts';
import { Bitmap } from '../../../src/core/bitmap.ts';
import { InputError } from '../../../src/core/errors.ts';
import { cutAtEdges, wrap } from '../../../src/core/geometry.ts';
import { lifeLikeRule } from '../../../src/core/rule.ts';
import { cpuEngines } from '../../../src/engines/cpu/engine.ts';
import { createReferenceEngine } from '../../../src/engines/reference/engine.ts';
import { altered, miscomputing } from '../../support/faulty-engines.ts';

const createEngine = createReferenceEngine;
const inWindows = { wholeBoardLimit: 0, windowLimits: { side: 8, liveWindows: 2 } };

async function soup(width, height, setup = {}) {
  const board = await createReferenceEngine({ width, height, ...setup });
  await board.randomize({ density: 0.4, seed: 7 });
  return board;
}

function covers(comparison, cell) {
  return comparison.checked.windows.some(
    ({ x, y, width, height }) =>
      wrap(cell.x - x, comparison.width) < width && wrap(cell.y - y, comparison.height) < height,
  );
}

describe('a whole board', () => {
  test('gives what a plain run gives, and leaves the board as it was', async () => {
    const setup = { generation: 1000, rule: lifeLikeRule([3, 6], [2, 3]) };
    const [board, plain] = [await soup(33, 21, setup), await soup(33, 21, setup)];
    const comparison = await compareEngines(board, { createEngine, generations: 130 });
    expect([board.generation, await board.hash()]).toEqual([1000, await plain.hash()]);

    await plain.step(130);
    const totals = { population: await plain.population(), hash: await plain.hash() };
    expect(comparison).toMatchObject({ ...totals, gpu: totals, cpu: totals, match: true, differingCells: 0 });
    expect(comparison).toMatchObject({ rule: 'B36/S23', generation: 1130, checked: { share: 1, referenceShare: 1 } });
    expect(comparison).not.toHaveProperty('firstDifference');
    expect(comparison).not.toHaveProperty('referenceSidesWith');
    expect(JSON.parse(JSON.stringify(comparison))).toEqual(comparison);
  });

  test('is run many generations a call', async () => {
    const calls = [];
    const spied = altered(createEngine, (engine) => ({
      step(generations) {
        calls.push(generations);
        return engine.step(generations);
      },
    }));
    await compareEngines(await soup(9, 9), { createEngine: spied, generations: 130 });
    expect(calls.filter(Boolean)).toEqual([61, 61, 8]);
  });

  test('shows a fault that dies out again', async () => {
    const fault = { generation: 70, x: 3, y: 4 };
    const board = await createReferenceEngine({ width: 9, height: 9 });
    const { comparison, atFirstDifference } = await compareKeepingCells(board, {
      createEngine,
      generations: 100,
      fault,
    });
    expect(comparison).toMatchObject({ match: false, firstDifference: fault, differingCells: 0 });
    expect(atFirstDifference.windows.map(({ gpu, cpu }) => [gpu.get(3, 4), cpu.get(3, 4)])).toEqual([[true, false]]);
    expect(describeComparison(comparison)[0]).toBe(
      'The engines differ, first at generation 70, cell (3, 4). The difference is gone by generation 100. The reference sides with the CPU.',
    );
  });

  test('finds where an engine first went wrong in the middle of a call', async () => {
    const cell = { x: 32, y: 0 };
    const broken = miscomputing(createEngine, cell, (generation) => generation >= 75);
    const comparison = await compareEngines(await soup(33, 12), { createEngine: broken, generations: 140 });
    expect(comparison.firstDifference).toEqual({ generation: 75, ...cell });
    expect(comparison.differingCells).toBeGreaterThan(0);
    expect(comparison.gpu.hash).not.toBe(comparison.cpu.hash);
  });

  test('finds a fault that only long calls have', async () => {
    const cell = { x: 2, y: 5 };
    const broken = miscomputing(createEngine, cell, (generation, intoCall) => generation > 61 && intoCall >= 17);
    const board = await createReferenceEngine({ width: 8, height: 8 });
    const comparison = await compareEngines(board, { createEngine: broken, generations: 140 });
    expect(comparison.firstDifference).toEqual({ generation: 78, ...cell });
  });

  test('reports a fault that never recurs where it was seen', async () => {
    let strikesLeft = 1;
    const flaky = miscomputing(createEngine, { x: 1, y: 1 }, (generation) => generation === 20 && strikesLeft-- > 0);
    const board = await createReferenceEngine({ width: 8, height: 8 });
    const comparison = await compareEngines(board, { createEngine: flaky, generations: 20 });
    expect(comparison.firstDifference).toEqual({ generation: 20, x: 1, y: 1 });
  });

  test('compares cells, so a hash that agrees hides nothing', async () => {
    const board = await createReferenceEngine({ width: 8, height: 8 });
    const broken = miscomputing(createEngine, { x: 1, y: 1 }, () => true);
    const lying = altered(broken, () => ({ hash: () => board.hash(), population: async () => 0 }));
    expect((await compareEngines(board, { createEngine: lying, generations: 3 })).match).toBe(false);
  });
});

describe('windows', () => {
  test('agree on any board and rule, never overlap, and say their true share', async () => {
    const rules = [lifeLikeRule([3], [2, 3]), lifeLikeRule([0, 1, 3], [2, 8]), lifeLikeRule([1], [1])];
    const side = fc.integer({ min: 1, max: 45 });
    const property = fc.asyncProperty(side, side, fc.nat(17), fc.constantFrom(...rules), async (w, h, n, rule) => {
      const board = await soup(w, h, { rule });
      const { comparison } = await compareKeepingCells(board, { createEngine, generations: n, ...inWindows });
      expect(comparison).toMatchObject({ match: true, gpu: { hash: comparison.cpu.hash } });
      const covered = new Bitmap(w, h);
      for (const { onBoard } of comparison.checked.windows.flatMap((window) => [...cutAtEdges(window, board)])) {
        covered.write(onBoard, Bitmap.fromRows(Array(onBoard.height).fill('O'.repeat(onBoard.width))), 'xor');
      }
      expect(comparison.checked).toMatchObject({ share: 1, referenceShare: covered.population() / (w * h) });
    });
    await fc.assert(property, { seed: 5, numRuns: 40 });
  });

  test('lie on the corner, on every seam and on a lone glider', async () => {
    const board = await createReferenceEngine({ width: 100, height: 90 });
    await board.write({ x: 70, y: 22 }, Bitmap.fromRows(['.O.', '..O', 'OOO']));
    const seams = [
      { x: 0, y: 0 },
      { x: 44, y: 60 },
    ];
    const tiled = altered(createEngine, () => ({ seams }));
    const { comparison } = await compareKeepingCells(board, { createEngine: tiled, generations: 2, ...inWindows });
    const corners = seams.flatMap(({ x, y }) => [0, 1].flatMap((dx) => [0, 1].map((dy) => ({ x: x - dx, y: y - dy }))));
    expect([...corners, { x: 71, y: 23 }].filter((cell) => !covers(comparison, cell))).toEqual([]);
    expect(comparison).toMatchObject({ population: 5, cpu: { population: 5 }, checked: { margin: 2 } });
    expect(describeComparison(comparison)[2]).toMatch(/^Every cell .* and 4.3% against the reference: 6 windows/);
  });

  test('catch a mistake that both engines share, also in a margin and in a later call', async () => {
    for (const fault of [
      { generation: 2, x: 5, y: 0 },
      { generation: 70, x: 149, y: 139 },
    ]) {
      const broken = miscomputing(createEngine, fault, (generation) => generation >= fault.generation);
      const options = { createEngine: broken, createCpuEngine: broken, generations: 72, ...inWindows };
      const { comparison } = await compareKeepingCells(await soup(150, 140), options);
      expect(comparison).toMatchObject({ match: false, firstDifference: fault, referenceSidesWith: 'neither' });
      expect(describeComparison(comparison)[0]).toMatch(/^Both engines differ from the reference, first at/);
    }
  });
});

describe('outside every window', () => {
  const fault = { generation: 5, x: 30, y: 300 };
  const broken = miscomputing(createEngine, fault, (generation) => generation >= 5);

  test.each([
    ['cpu', { createEngine: broken }],
    ['cpu', { createEngine, fault }],
    ['gpu', { createEngine, createCpuEngine: broken }],
    ['cpu', { createEngine: altered(broken, () => ({ hash: async () => '0' })) }],
  ])('a fault is found, and the reference sides with the %s', async (side, engines) => {
    const { comparison } = await compareKeepingCells(await soup(60, 520), { generations: 9, ...engines, ...inWindows });
    expect(covers(comparison, fault)).toBe(false);
    expect(comparison).toMatchObject({ match: false, firstDifference: fault, referenceSidesWith: side });
  });

  test('a fault that has died out is still the first, when a later one is seen', async () => {
    const twice = miscomputing(broken, { x: 9, y: 100 }, (generation) => generation === 3);
    const board = await createReferenceEngine({ width: 60, height: 520 });
    const { comparison } = await compareKeepingCells(board, { createEngine: twice, generations: 9, ...inWindows });
    expect(comparison.firstDifference).toEqual({ generation: 3, x: 9, y: 100 });
  });

  test('a large board keeps windows on its differences, and the squares that hold them', async () => {
    const board = await cpuEngines()({ width: 5000, height: 4000 });
    const far = { generation: 1, x: 4999, y: 2100 };
    const options = { createEngine: cpuEngines({ threads: 1 }), generations: 1, fault: far };
    const { comparison, atEnd } = await compareKeepingCells(board, options);
    board.dispose();
    expect(covers(comparison, far)).toBe(false);
    expect(atEnd.differences.squares.map(({ area }) => area)).toEqual([{ x: 4992, y: 2048, width: 8, height: 64 }]);
    expect(atEnd.windows.map(({ gpu, cpu }) => [gpu.population(), cpu.population()])).toEqual([
      [0, 0],
      [1, 0],
    ]);
  });
});

test.each([
  ['a whole board', {}],
  ['windows', inWindows],
])('an injected fault is found at its generation and cell in %s', async (_, mode) => {
  const [width, height, start, generations] = [35, 23, 9, 66];
  const board = await soup(width, height, { generation: start });
  const faults = fc.record(
    { generation: fc.integer({ min: start, max: start + generations }), x: fc.nat(width - 1), y: fc.nat(height - 1) },
    { noNullPrototype: true },
  );
  const property = fc.asyncProperty(faults, async (fault) => {
    const { comparison } = await compareKeepingCells(board, { createEngine, generations, fault, ...mode });
    expect(comparison).toMatchObject({ match: false, firstDifference: fault, generation: start + generations });
    expect(comparison.referenceSidesWith).toBe('cpu');
  });
  const examples = [start, start + 61, start + generations].map((generation) => [{ generation, x: 34, y: 22 }]);
  await fc.assert(property, { seed: 3, numRuns: 15, examples });
});

test('progress only rises, and cancelling at any point frees every engine', async () => {
  const board = await soup(24, 24);
  let alive = 0;
  const counted = altered(createEngine, () => {
    alive++;
    return { dispose: () => alive-- };
  });
  const fault = { generation: 100, x: 0, y: 0 };
  const options = { createEngine: counted, createCpuEngine: counted, generations: 130, fault };
  const shares = [];
  await compareKeepingCells(board, { ...options, onProgress: (share) => shares.push(share) });
  expect(shares.filter((share, index) => share < (shares[index - 1] ?? 0) - 1e-9 || share > 1)).toEqual([]);

  for (const cancelAt of [0.1, 0.93]) {
    const controller = new AbortController();
    const onProgress = (share) => share > cancelAt && controller.abort();
    const run = compareKeepingCells(board, { ...options, signal: controller.signal, onProgress });
    await expect(run).rejects.toMatchObject({ name: 'AbortError' });
    expect(alive).toBe(0);
  }
});

test.each([
  [{ generations: -1 }, 'The number of generations'],
  [
    { generations: 5, fault: { generation: 6, x: 0, y: 0 } },
    "The fault's generation must be a whole number, from 0 to 5",
  ],
  [{ generations: 5, fault: { generation: 1, x: 8, y: 0 } }, "The fault's x"],
  [{ generations: 5, threads: 0 }, 'The number of threads'],
  [{ generations: 5, wholeBoardLimit: 2 ** 29 }, 'The whole-board limit'],
])('%j is refused', async (options, message) => {
  const run = compareEngines(await soup(8, 8), { createEngine, ...options });
  await expect(run).rejects.toThrow(InputError);
  await expect(run).rejects.toThrow(message);
});

test.each([
  [null, createEngine],
  ['it got a small test board wrong', miscomputing(createEngine, { x: 130, y: 36 }, () => true)],
  ['it miscounted the cells of a small test board', altered(createEngine, () => ({ population: async () => 1 }))],
  ['it miscounted the cells of a small test board', altered(createEngine, () => ({ hash: async () => '0' }))],
  ['it made the wrong soup from a seed', altered(createEngine, () => ({ randomize: async () => {} }))],
])('the self-test says: %s', async (verdict, factory) => {
  expect(await selfTest(factory)).toBe(verdict);
});
