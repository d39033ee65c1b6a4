import { expect, onTestFinished, test, vi } from 'vitest';
import { Bitmap } from '../../../src/core/bitmap.ts';
import { lifeLikeRule } from '../../../src/core/rule.ts';
import { cpuEngines } from '../../../src/engines/cpu/engine.ts';
import { openHashLife } from '../../../src/engines/hashlife/open.ts';
import { Jumper } from '../../../src/simulation/jumps/jumper.ts';
import { Simulation } from '../../../src/simulation/simulation.ts';
import { engineWith, expectSameBoards, expectSameCells, GLIDER, randomCells } from '../../support/boards.ts';
import { alwaysJumping } from '../../support/jumps.ts';
import { untilPaused } from '../../support/simulation-model.ts';

const createEngine = cpuEngines({ threads: 1 });
const SIZE = { width: 301, height: 203 };
const CHAOS = { ...SIZE, rule: lifeLikeRule([3, 4], [3, 4]) };
const BLOCK = Bitmap.fromRows(['OO', 'OO']);
const BILLION = 10 ** 9;

async function withGlider(jumps) {
  const simulation = await Simulation.create(createEngine, SIZE, jumps);
  onTestFinished(() => simulation.dispose());
  await simulation.apply({ kind: 'create', size: SIZE, patches: [{ x: 0, y: 0, cells: GLIDER }] });
  return simulation;
}

async function expectGliderAt({ state }, generation, population = 5) {
  const place = { x: (generation / 4) % SIZE.width, y: (generation / 4) % SIZE.height, width: 3, height: 3 };
  expect([state.generation, state.population]).toEqual([generation, population]);
  expectSameCells(await state.engine.read(place), GLIDER);
}

test('left to itself, history jumps a billion generations, and goes back, undoes, recovers and reloads', async () => {
  const jumps = { createEngine: openHashLife() };
  const simulation = await withGlider(jumps);
  await simulation.goTo(BILLION);
  await expectGliderAt(simulation, BILLION);
  expect(simulation.state.isJumping).toBe(false);
  expect(simulation.state.skipped.to).toBeGreaterThan(0.99 * BILLION);

  await simulation.apply({ kind: 'stamp', mode: 'or', patches: [{ x: 9, y: 9, cells: BLOCK }] });
  await simulation.step(4);
  const record = structuredClone(simulation.record());
  await simulation.undo();
  await expectGliderAt(simulation, BILLION);
  await simulation.goTo(BILLION / 2);
  simulation.lose();
  await simulation.recover(createEngine);
  await expectGliderAt(simulation, BILLION / 2);

  const reloaded = await withGlider(jumps);
  await reloaded.restore({ ...record, shortcut: null }, 'Restore');
  await expectGliderAt(reloaded, BILLION + 4, 9);
});

test('a run past the highest speed goes on by whole frames, and counts where each ends', async () => {
  const jumps = alwaysJumping();
  const simulation = await withGlider(jumps);
  const seen = [];
  simulation.observe({
    detail: 'last-turnover',
    longestBatch: () => 1,
    afterBatch: ({ turnovers }) => void seen.push(...turnovers),
  });
  simulation.setGenerationsPerFrame(2 ** 20);
  simulation.run(2 ** 21 + 8);
  await untilPaused(simulation);
  await expectGliderAt(simulation, 2 ** 21 + 8);
  const ends = [2 ** 20, 2 ** 21, 2 ** 21 + 8];
  expect(seen).toEqual(ends.map((generation) => ({ generation, population: 5, births: 2, deaths: 2 })));
  expect(simulation.state).toMatchObject({ isJumping: false, skipped: { from: 0, to: 2 ** 21 + 7 } });

  await simulation.goTo(1000);
  expect(simulation.state.skipped).toEqual({ from: 0, to: 1000 });
  simulation.setSpeed(60);
  expect(simulation.state.generationsPerFrame).toBeNull();
});

test('the board is read once for many jumps, and only what changed is written back', async () => {
  const engine = await engineWith(createEngine, { width: 9000, height: 2000 }, GLIDER);
  await engine.write({ x: 5000, y: 1500 }, BLOCK);
  const [read, write] = [vi.spyOn(engine, 'bands'), vi.spyOn(engine, 'write')];
  const jumper = new Jumper(alwaysJumping());
  for (const generations of [40, 40, 40]) await jumper.advance(engine, generations, {});
  expect(read).toHaveBeenCalledOnce();
  expect(write.mock.calls.map(([{ x, y }, { width }]) => [x, y, width])).toEqual(Array(3).fill([0, 0, 64]));
  expectSameCells(await engine.read({ x: 30, y: 30, width: 3, height: 3 }), GLIDER);
});

test('a cancelled jump leaves the board whole, at the generation that it had reached', async () => {
  const [engine, twin] = await Promise.all([0, 1].map(() => engineWith(createEngine, CHAOS, randomCells(301, 203, 1))));
  const cancel = new AbortController();
  const task = { signal: cancel.signal, onProgress: (fraction) => fraction > 0 && cancel.abort() };
  await expect(new Jumper(alwaysJumping()).advance(engine, BILLION, task)).rejects.toThrow(/abort/);
  expect(engine.generation).toBeGreaterThan(0);
  await twin.step(engine.generation);
  await expectSameBoards(engine, twin);
});

test.each([
  ['at once', 301],
  ['on the way', 20],
])('a board that HashLife refuses %s is stepped', async (_, side) => {
  const cells = randomCells(side, Math.min(side, 203), 1);
  const [engine, twin] = await Promise.all([0, 1].map(() => engineWith(createEngine, CHAOS, cells)));
  const jumps = alwaysJumping({ memoryLimit: 2 ** 13 });
  await Promise.all([new Jumper(jumps).advance(engine, 900, {}), twin.step(900)]);
  expect(jumps.createEngine).toHaveBeenCalledOnce();
  await expectSameBoards(engine, twin);
});
