import { describe, expect, test, vi } from 'vitest';
import { Bitmap } from '../../src/core/bitmap.ts';
import { ContextLostError } from '../../src/core/errors.ts';
import { lifeLikeRule } from '../../src/core/rule.ts';
import { createReferenceEngine } from '../../src/engines/reference/engine.ts';
import { lastCheckpointOf, replayRecord } from '../../src/simulation/history/history.ts';
import { cellsOf, GLIDER, randomCells } from '../support/boards.ts';
import { miscomputing } from '../support/faulty-engines.ts';
import { untilPaused } from '../support/simulation-model.ts';
import { rowsOf, SOUP, soupRows, soupSimulation, watchedEngines } from '../support/watched-engines.ts';

const stamp = (x, y, cells = GLIDER, mode = 'xor') => ({ kind: 'stamp', patches: [{ x, y, cells }], mode });
const sum = (values) => values.reduce((total, value) => total + value, 0);

async function runFor(simulation, generations) {
  simulation.run(generations);
  await untilPaused(simulation);
}

describe('after a long run', () => {
  test('history has taken under 5% of it, and a step back replays only a moment of it', async () => {
    const engines = watchedEngines({ generationMs: 3, readMs: 20, copyMs: 2 });
    const simulation = await soupSimulation(engines.create);
    await runFor(simulation, 4000);
    expect((engines.readingMs + 2 * engines.calls.copyFrom) / engines.now).toBeLessThan(0.05);

    const replayed = [];
    for (let count = 0; count < 100; count++) {
      engines.steps.length = 0;
      await simulation.back();
      replayed.push(sum(engines.steps));
    }
    expect(Math.max(...replayed)).toBeLessThan(45);
    expect(sum(replayed) / replayed.length).toBeLessThan(12);
    expect(await rowsOf(simulation)).toEqual(await soupRows(3900));
  });

  test('checkpoints are thinned to the budget, and lie closest together near the present', async () => {
    const engines = watchedEngines({ generationMs: 5 });
    const simulation = await soupSimulation(engines.create);
    await simulation.setHistoryBudget(6000);
    const sizes = [];
    simulation.subscribe(({ history }) => sizes.push(history.bytes));
    await runFor(simulation, 2000);
    expect(Math.max(...sizes)).toBeLessThanOrEqual(6000);

    const replayFor = async (generation) => {
      engines.steps.length = 0;
      const engine = await simulation.boardAt(generation);
      expect((await cellsOf(engine)).toRows()).toEqual(await soupRows(generation));
      engine.dispose();
      return sum(engines.steps);
    };
    expect(await replayFor(1990)).toBeLessThan(20);
    expect(await replayFor(1000)).toBeLessThan(500);
    expect(simulation.state.history).toMatchObject({ earliest: 0, latest: 2000 });
  });

  test('a stroke is undone without replaying anything', async () => {
    const engines = watchedEngines();
    const simulation = await soupSimulation(engines.create);
    await runFor(simulation, 50);
    const gesture = {};
    for (const x of [9, 10, 11]) await simulation.apply(stamp(x, 7), { gesture });
    engines.steps.length = 0;
    await simulation.undo();
    expect([engines.steps, await rowsOf(simulation)]).toEqual([[], await soupRows(50)]);
  });
});

describe('a drawing that lies ahead', () => {
  /** Run to 20, draw, run to 30, go to 5. */
  async function goneBack() {
    const simulation = await soupSimulation(watchedEngines().create);
    await simulation.apply(stamp(9, 9));
    await simulation.step(20);
    await simulation.apply(stamp(2, 2));
    const drawn = await rowsOf(simulation);
    await simulation.step(10);
    const last = await rowsOf(simulation);
    await simulation.goTo(5);
    const keeper = { keepBoard: vi.fn(), keepBranch: vi.fn() };
    simulation.setKeeper(keeper);
    return { simulation, drawn, last, keeper };
  }
  const rowsIn = async (record) => (await cellsOf(await replayRecord(record, createReferenceEngine, {}))).toRows();

  test('stays on the timeline through a record, and through Undo and Redo', async () => {
    const { simulation, last } = await goneBack();
    await simulation.undo();
    await simulation.restore(structuredClone(simulation.record()), 'Restore');
    await simulation.redo();
    expect(simulation.state).toMatchObject({ generation: 5, history: { latest: 30 } });
    await simulation.goTo(30);
    expect(await rowsOf(simulation)).toEqual(last);
  });

  test.each([[stamp(0, 0)], [{ kind: 'clear' }]])('is handed over before an action drops it', async (action) => {
    const { simulation, drawn, keeper } = await goneBack();
    await simulation.step(40);
    await simulation.apply(action);
    const [[branch], ...others] = keeper.keepBranch.mock.calls;
    expect([await rowsIn(branch), branch.ahead.reached, others]).toEqual([drawn, 30, []]);
  });

  test('is part of the board that Undo leaves', async () => {
    const { simulation, last, keeper } = await goneBack();
    await simulation.goTo(30);
    await simulation.restore(structuredClone(simulation.record()), 'Restore');
    for (let count = 0; count < 3; count++) await simulation.undo();
    expect(keeper.keepBoard).toHaveBeenCalledTimes(2);
    expect(await rowsIn(keeper.keepBoard.mock.lastCall[0])).toEqual(last);
  });

  test.each([
    ['a correction is dropped', 10, false, stamp(4, 4), 0],
    ['a great deal of undoing is kept', 11, false, stamp(4, 4), 1],
    ['a stroke from a record is kept', 1, true, stamp(4, 4), 1],
    ['a stroke is kept if a new board follows', 1, false, { kind: 'randomize', soup: SOUP }, 1],
    ['a stroke is kept if a resize follows', 1, false, { kind: 'resize', size: { width: 9, height: 9 } }, 1],
  ])('after Undo: %s', async (_name, strokes, isRestored, next, branches) => {
    const { simulation, keeper } = await goneBack();
    await simulation.goTo(30);
    for (let count = 0; count < strokes; count++) await simulation.apply(stamp(count, 0));
    if (isRestored) await simulation.restore(structuredClone(simulation.record()), 'Restore');
    for (let count = 0; count < strokes; count++) await simulation.undo();
    await simulation.apply(next);
    expect(keeper.keepBranch).toHaveBeenCalledTimes(branches);
  });
});

describe('the budget', () => {
  const large = {
    kind: 'create',
    size: { width: 256, height: 64 },
    patches: [{ x: 0, y: 0, cells: randomCells(256, 64, 1) }],
  };

  test('takes nothing for a soup, which can go back even with no budget at all', async () => {
    const simulation = await soupSimulation(watchedEngines({ generationMs: 50 }).create);
    await simulation.setHistoryBudget(0);
    await runFor(simulation, 30);
    await simulation.back();
    expect(simulation.state.history).toMatchObject({ bytes: 0, holdsBoard: true });
    expect(await rowsOf(simulation)).toEqual(await soupRows(29));
  });

  test('makes endless editing forget its oldest steps, and keep the newest exact', async () => {
    const simulation = await soupSimulation(watchedEngines().create);
    await simulation.setHistoryBudget(20_000);
    const boards = [];
    for (let count = 0; count < 200; count++) {
      boards.push(await rowsOf(simulation));
      await simulation.apply(stamp(count, 3 * count));
      await simulation.step();
      expect(simulation.state.history.bytes).toBeLessThanOrEqual(20_000);
      expect(simulation.state.history.holdsBoard).toBe(true);
    }
    while (simulation.state.history.undoLabel) {
      await simulation.undo();
      expect(await rowsOf(simulation)).toEqual(boards.pop());
    }
    expect(200 - boards.length).toBeGreaterThan(8);
    expect(200 - boards.length).toBeLessThan(20);
  });

  test('asks before a board that it cannot keep, and before losing that board', async () => {
    const simulation = await soupSimulation(watchedEngines().create);
    await simulation.setHistoryBudget(4000);
    const confirm = vi.fn().mockResolvedValue(false);
    simulation.guard(confirm);
    await expect(simulation.apply(large, { label: 'Load' })).rejects.toMatchObject({ name: 'AbortError' });
    expect(confirm).toHaveBeenLastCalledWith({ label: 'Load', cannotBeUndone: false, cannotBeKept: true });
    expect(await rowsOf(simulation)).toEqual(await soupRows(0));

    confirm.mockResolvedValueOnce(true);
    await simulation.apply(large);
    expect([simulation.state.history.holdsBoard, simulation.record()]).toEqual([false, null]);
    for (const losing of [simulation.apply({ kind: 'clear' }), simulation.undo()]) {
      await expect(losing).rejects.toMatchObject({ name: 'AbortError' });
      expect(confirm.mock.lastCall[0]).toMatchObject({ cannotBeUndone: true, cannotBeKept: false });
    }

    await simulation.setHistoryBudget(100_000);
    await simulation.step();
    await simulation.back();
    expect(await rowsOf(simulation)).toEqual(large.patches[0].cells.toRows());
  });

  test('lets a placed file that is too large to log be undone all the same', async () => {
    const size = { width: 256, height: 64 };
    const simulation = await soupSimulation(watchedEngines().create, size);
    await simulation.setHistoryBudget(4000);
    await simulation.apply({ kind: 'stamp', mode: 'copy', patches: large.patches });
    expect(await rowsOf(simulation)).toEqual(large.patches[0].cells.toRows());
    await simulation.undo();
    expect(await rowsOf(simulation)).toEqual(await soupRows(0, size));
  });
});

describe('a lost engine', () => {
  test('stops the run, refuses edits, and is recovered even if it is lost again on the way', async () => {
    const engines = watchedEngines();
    const simulation = await soupSimulation(engines.create);
    await simulation.step(3);
    await simulation.apply(stamp(2, 2));
    await simulation.step(4);
    const rows = await rowsOf(simulation);
    const failing = () => Promise.reject(new ContextLostError());
    simulation.state.engine.step = failing;
    await runFor(simulation, 0);
    expect(simulation.state).toMatchObject({ isLost: true, generation: 7 });
    await expect(simulation.apply(stamp(0, 0))).rejects.toThrow(ContextLostError);

    const doomed = async (setup) => Object.assign(await engines.create(setup), { write: failing });
    await expect(simulation.recover(doomed)).rejects.toThrow(ContextLostError);
    expect(simulation.state).toMatchObject({ isLost: true, generation: 7 });
    expect(await simulation.recover(engines.create)).toBe(true);
    expect([simulation.state.generation, await rowsOf(simulation), engines.live.size]).toEqual([7, rows, 1]);
  });

  test('leaves a last checkpoint that can be read without any engine', async () => {
    const size = { width: 70, height: 300 };
    const simulation = await soupSimulation(watchedEngines().create, size);
    const rule = lifeLikeRule([3, 6], [2, 3]);
    await simulation.apply({ kind: 'clear', region: { x: 60, y: 250, width: 30, height: 70 } });
    await simulation.apply({
      kind: 'randomize',
      soup: { ...SOUP, seed: 9 },
      region: { x: -5, y: -3, width: 9, height: 9 },
    });
    await simulation.apply({ ...stamp(50, 240, randomCells(40, 90, 2), 'copy'), rule });
    const rows = await rowsOf(simulation);
    await simulation.step();
    await simulation.apply(stamp(0, 0));

    const board = lastCheckpointOf(simulation.record());
    const cells = new Bitmap(board.width, board.height);
    for await (const band of board.bands()) cells.write(band, band.cells);
    expect([board.generation, board.rule, cells.toRows()]).toEqual([0, rule, rows]);
    const area = { x: 33, y: 245, width: 37, height: 40 };
    expect((await board.read(area)).toRows()).toEqual(cells.crop(area).toRows());
  });
});

test('once an engine is distrusted, no checkpoint, inverse or era of its making is used again', async () => {
  const engines = watchedEngines({ generationMs: 3, readMs: 1 });
  const simulation = await soupSimulation(miscomputing(engines.create, { x: 3, y: 3 }, () => true));
  const right = await soupSimulation(createReferenceEngine);
  for (const each of [simulation, right]) {
    await runFor(each, 200);
    await each.apply(stamp(2, 2));
  }
  const { era } = simulation.state;
  expect(simulation.record().shortcut).not.toBeNull();
  expect(await rowsOf(simulation)).not.toEqual(await rowsOf(right));

  simulation.distrust();
  expect(simulation.record().shortcut).toBeNull();
  expect(await simulation.recover(createReferenceEngine)).toBe(true);
  expect(simulation.state.era).not.toBe(era);
  expect(simulation.state.era).toEqual(era);
  for (const move of ['idle', 'undo', 'back', 'redo']) {
    await Promise.all([simulation[move](), right[move]()]);
    expect(await rowsOf(simulation), move).toEqual(await rowsOf(right));
  }
});
