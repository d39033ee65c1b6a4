import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findActiveAreas } from '../../../src/analysis/activity.ts';
import { cutAlongGrid, wholeRect } from '../../../src/core/geometry.ts';
import { copyBoard } from '../../../src/core/new-engine.ts';
import { CONWAY, lifeLikeRule } from '../../../src/core/rule.ts';
import { cpuEngines } from '../../../src/engines/cpu/engine.ts';
import { createReferenceEngine } from '../../../src/engines/reference/engine.ts';
import { cellsUnder, sizeInSamples } from '../../../src/view/samples.ts';
import { boardWith, cellsOf, GLIDER } from '../../support/boards.ts';

const whole = (min, max) => fc.noBias(fc.integer({ min, max }));
const ONE = { width: 1, height: 1 };
const inThreads = (threads, tallestSlab) =>
  cpuEngines({ threads }, { leastCellsPerThread: 1, leastGapMs: 0, tallestSlab });

function countPlainly(area, level, isCounted) {
  const side = { width: 2 ** level, height: 2 ** level };
  return [...cutAlongGrid(area, side)].map((square) => [...cutAlongGrid(square, ONE)].filter(isCounted).length);
}

test.each([1, 3])('on %i threads, squares of any size count each kind of cell rightly', async (threads) => {
  const rules = fc.constantFrom(CONWAY, lifeLikeRule([0, 3], [2, 3]));
  const setups = fc.record({ width: whole(1, 150), height: whole(8, 70), rule: rules });
  const corners = fc.record({ x: whole(0, 99), y: whole(0, 99) });
  const property = fc.asyncProperty(setups, whole(0, 7), corners, async (setup, level, corner) => {
    const [engine, reference] = await Promise.all([inThreads(threads, 11)(setup), createReferenceEngine(setup)]);
    const region = { x: 0, y: 0, width: setup.width, height: setup.height >> 1 };
    for (const each of [engine, reference]) await each.randomize({ density: 0.6, seed: level }, { region });
    await engine.step(1);
    const before = await cellsOf(reference);
    const now = await reference.step(1).then(() => cellsOf(reference));
    const ahead = await reference.step(4).then(() => cellsOf(reference));

    const lap = sizeInSamples(setup, level);
    const [x, y] = [corner.x % lap.width, corner.y % lap.height];
    const squares = { x, y, width: Math.ceil((lap.width - x) * 0.8), height: Math.ceil((lap.height - y) * 0.8) };
    const area = cellsUnder(squares, level, setup);
    const kinds = {
      live: ({ x, y }) => now.get(x, y),
      born: ({ x, y }) => now.get(x, y) && !before.get(x, y),
      died: ({ x, y }) => !now.get(x, y) && before.get(x, y),
      changing: ({ x, y }) => now.get(x, y) !== ahead.get(x, y),
    };
    for (const [kind, isCounted] of Object.entries(kinds)) {
      const counts = await engine.cells.count({ kind, area, level }, engine.rule);
      expect([...counts], kind).toEqual(countPlainly(area, level, isCounted));
    }
    expect((await cellsOf(engine)).toRows()).toEqual(now.toRows());
    engine.dispose();
  });
  await fc.assert(property, { seed: threads, numRuns: threads > 1 ? 8 : 20 });
});

test('counts asked for during a step are of one generation, and leave the step exact', async () => {
  const setup = { width: 200, height: 96 };
  const [engine, reference] = await Promise.all([inThreads(3, 16)(setup), createReferenceEngine(setup)]);
  for (const each of [engine, reference]) await each.randomize({ density: 0.4, seed: 5 });
  const query = { area: wholeRect(setup), level: 3 };
  const stepping = engine.step(160);
  const seen = new Map();
  while (engine.generation < 160) {
    const { generation } = engine;
    const counting = ['live', 'changing'].map((kind) => engine.cells.count({ ...query, kind }, engine.rule));
    seen.set(generation, (await Promise.all(counting))[0]);
    await new Promise((resolve) => setImmediate(resolve));
  }
  await stepping;
  expect(seen.size).toBeGreaterThan(1);
  for (const [generation, counts] of seen) {
    await reference.step(generation - reference.generation);
    const cells = await cellsOf(reference);
    expect([...counts]).toEqual(countPlainly(query.area, 3, ({ x, y }) => cells.get(x, y)));
  }
  await reference.step(160 - reference.generation);
  expect(await engine.hash()).toBe(await reference.hash());
  engine.dispose();
});

test('it tells where edits were, until a step or too many of them leave any cell in doubt', async () => {
  const engine = await cpuEngines()({ width: 50, height: 40 });
  const { cells } = engine;
  await engine.write({ x: 49, y: 3 }, GLIDER);
  await engine.clear({ region: { x: 5, y: 6, width: 7, height: 8 } });
  expect(cells.changedSince(0)).toMatchObject([
    { x: 49, width: 3 },
    { x: 5, width: 7 },
  ]);
  expect(cells.changedSince(cells.revision)).toEqual([]);

  await engine.step(1);
  expect(cells.changedSince(2)).toEqual([wholeRect(engine)]);
  for (let x = 0; x < 300; x++) await engine.write({ x, y: 0 }, GLIDER);
  expect(cells.changedSince(3)).toEqual([wholeRect(engine)]);
  expect(cells.changedSince(cells.revision - 2)).toHaveLength(2);
});

test('its own search for activity finds the areas that the plain one does', async () => {
  const placed = [
    ['Glider', 254, 100],
    ['Block', 20, 280],
    ['Blinker', 530, 20],
    ['Glider', 560, 270],
  ];
  const reference = await boardWith(600, 300, ...placed);
  const engine = await copyBoard(reference, inThreads(2, 64));
  const areas = await findActiveAreas(engine);
  expect(areas).toHaveLength(3);
  expect(areas).toEqual(await findActiveAreas(reference));
  engine.dispose();
});
