import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { recordInto } from '../../../../src/app/features/plot/recorder.ts';
import { Series, toCsv } from '../../../../src/app/features/plot/series.ts';
import { Bitmap } from '../../../../src/core/bitmap.ts';
import { DeviceError } from '../../../../src/core/errors.ts';
import { lifeLikeRule } from '../../../../src/core/rule.ts';
import { createReferenceEngine } from '../../../../src/engines/reference/engine.ts';
import { Simulation } from '../../../../src/simulation/simulation.ts';
import { BLINKER, cellsOf } from '../../../support/boards.ts';
import { untilPaused } from '../../../support/simulation-model.ts';
import { watchedEngines } from '../../../support/watched-engines.ts';

const SIZE = { width: 12, height: 12 };
const stamp = (cells, x, y) => ({ kind: 'stamp', patches: [{ x, y, cells }], mode: 'xor' });

/** A blinker with its plot open. */
async function plotted(createEngine = createReferenceEngine, detail = 'last-turnover') {
  const simulation = await Simulation.create(createEngine, SIZE);
  onTestFinished(() => simulation.dispose());
  await simulation.apply({ kind: 'create', size: SIZE, patches: [{ x: 2, y: 2, cells: BLINKER }] });
  const series = new Series();
  const open = () => recordInto(series, simulation, { detail, onChange: () => {} });
  let stop = open();
  const close = () => stop();
  const reopen = () => {
    stop();
    stop = open();
  };
  const rows = async () => {
    await simulation.idle();
    return toCsv(series.upTo(simulation.state)).trim().split('\n').slice(1);
  };
  return { simulation, close, reopen, rows };
}

async function stepSingly(simulation, generations) {
  for (let done = 0; done < generations; done++) await simulation.step();
}

test('Undo and Redo bring back the rows of the board that they bring back', async () => {
  const { simulation, rows } = await plotted();
  await stepSingly(simulation, 4);
  await simulation.back();
  await simulation.back();
  await simulation.apply(stamp(Bitmap.fromRows(['OO.OO.O', 'OO.OO.O']), 2, 8));
  await stepSingly(simulation, 2);
  const edited = await rows();
  expect(edited.slice(0, 3)).toEqual(['0,3,,', '1,3,2,2', '2,13,,']);

  await simulation.undo();
  expect(await rows()).toEqual(['0,3,,', '1,3,2,2', '2,3,2,2']);
  await simulation.undo();
  expect(await rows()).toEqual(['0,0,,']);
  await simulation.redo();
  await simulation.redo();
  expect(await rows()).toEqual(edited);
});

test('a pause in the middle of a batch ends in a counted generation, without a look into history', async () => {
  const engines = watchedEngines();
  const { simulation, rows } = await plotted(engines.create);
  const boardAt = vi.spyOn(simulation, 'boardAt');
  engines.isStalling = true;
  simulation.run();
  await vi.waitUntil(() => simulation.state.engine.generation === 2, { interval: 1 });
  simulation.pause();
  engines.isStalling = false;
  expect(await rows()).toEqual(['0,3,,', '1,3,2,2', '3,3,2,2']);
  expect([simulation.state.generation, boardAt.mock.calls]).toEqual([3, []]);
});

test('a plot that was closed keeps its rows, and counts the generation at which it is opened again', async () => {
  const { simulation, close, reopen, rows } = await plotted();
  await simulation.step();
  close();
  await simulation.step(6);
  reopen();
  expect(await rows()).toEqual(['0,3,,', '1,3,2,2', '7,3,2,2']);
});

test('with no room for a second board, a generation that was jumped to has no row, and no error', async () => {
  const createEngine = vi.fn(createReferenceEngine);
  const { simulation, rows } = await plotted(createEngine);
  const errors = [];
  simulation.onError((error) => errors.push(error));
  createEngine.mockRejectedValue(new DeviceError('There is no room.'));
  await simulation.goTo(5);
  expect([await rows(), errors]).toEqual([['0,3,,'], []]);
});

/** The row of a generation of the present timeline, from the cells of the boards that history rebuilds. */
async function trueRow(simulation, generation) {
  const cellsAt = async (wanted) => {
    const board = wanted === simulation.state.generation ? simulation.state.engine : await simulation.boardAt(wanted);
    return [...(await cellsOf(board)).toRows().join('')];
  };
  const cells = await cellsAt(generation);
  const population = cells.filter((cell) => cell === 'O').length;
  for (let { era } = simulation.state; era; era = era.before) {
    if (era.start === generation) return `${generation},${population},,`;
  }
  const changed = (await cellsAt(generation - 1)).filter((cell, index) => cell !== cells[index]);
  const births = changed.filter((was) => was === '.').length;
  return [generation, population, births, changed.length - births].join();
}

const MOVES = {
  step: ({ simulation }) => simulation.step(),
  run: ({ simulation }, n) => {
    simulation.run(n + 1);
    return untilPaused(simulation);
  },
  drawDuringRun: async (plot, n) => {
    plot.simulation.run(n + 3);
    await MOVES.draw(plot, n);
    await untilPaused(plot.simulation);
  },
  draw: ({ simulation }, n) => simulation.apply(stamp(BLINKER, n, 2 * n)),
  rule: ({ simulation }, n) => simulation.apply({ kind: 'rule', rule: lifeLikeRule([3, 4 + (n % 4)], [2, 3]) }),
  resize: ({ simulation }, n) => simulation.apply({ kind: 'resize', size: { width: 5 + n, height: 9 } }),
  load: ({ simulation }, n) =>
    simulation.apply({ kind: 'create', size: SIZE, generation: n, soup: { density: 0.4, seed: n } }),
  goTo: ({ simulation }, n) => simulation.goTo(simulation.state.history.earliest + n),
  back: ({ simulation }) => simulation.back(),
  undo: ({ simulation }) => simulation.undo(),
  redo: ({ simulation }) => simulation.redo(),
  stepWhileClosed: async ({ simulation, close, reopen }, n) => {
    close();
    await simulation.step(n);
    reopen();
  },
};

test('after any moves, every row is true of the timeline, the last is the present, and none is lost', async () => {
  const kind = fc.constantFrom(...Object.keys(MOVES), 'step', 'undo', 'redo');
  const moves = fc.array(fc.tuple(kind, fc.nat(9)), { minLength: 15, maxLength: 25 });
  const staysTrue = async (detail, session) => {
    const plot = await plotted(createReferenceEngine, detail);
    const { simulation } = plot;
    const rowsOfBoard = new Map();
    for (const [move, n] of session) {
      await MOVES[move](plot, n);
      const rows = await plot.rows();
      const { era, generation } = simulation.state;
      const generations = rows.map((row) => Number.parseInt(row, 10));
      expect(rows).toEqual(await Promise.all(generations.map((each) => trueRow(simulation, each))));
      expect(generations).toEqual([...new Set([...generations, generation])].sort((a, b) => a - b));

      const earlierVisits = rowsOfBoard.get(era) ?? {};
      expect(rows).toEqual(expect.arrayContaining(earlierVisits[generation] ?? []));
      rowsOfBoard.set(era, { ...earlierVisits, [generation]: rows });
    }
  };
  const detail = fc.constantFrom('last-turnover', 'every-turnover');
  await fc.assert(fc.asyncProperty(detail, moves, staysTrue), { seed: 3, numRuns: 20 });
});
