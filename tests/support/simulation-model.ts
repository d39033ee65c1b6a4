/** A model of the simulation that keeps whole boards and knows nothing of checkpoints, and random sessions to try it on. */
import fc from 'fast-check';
import { expect } from 'vitest';
import { Bitmap } from '../../src/core/bitmap.ts';
import { CONWAY, lifeLikeRule } from '../../src/core/rule.ts';
import { isAliveInSoup } from '../../src/core/soup.ts';
import { cellAt, cellIndex, countPopulation, emptyGrid } from '../../src/engines/reference/life.ts';
import { Simulation } from '../../src/simulation/simulation.ts';
import { stepGrid } from './grids.ts';

const RULES = [CONWAY, lifeLikeRule([3, 6], [2, 3])];
const SMALLEST_SIDE = 4;

const side = fc.integer({ min: SMALLEST_SIDE, max: 11 });
const size = fc.record({ width: side, height: side });
const point = { x: fc.integer({ min: -5, max: 14 }), y: fc.integer({ min: -5, max: 14 }) };
const extent = fc.integer({ min: 1, max: SMALLEST_SIDE });
const region = fc.record({ ...point, width: extent, height: extent });
const soup = fc.record({ density: fc.constantFrom(0.3, 0.5), seed: fc.nat(1000) });
const rule = fc.constantFrom(...RULES);
const cells = fc.array(fc.stringMatching(/^[.O]{3}$/), { minLength: 1, maxLength: 3 }).map(Bitmap.fromRows);
const patches = fc.array(fc.record({ ...point, cells }), { minLength: 1, maxLength: 2 });
const of = (kind, fields = {}) => fc.record({ kind: fc.constant(kind), ...fields });
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const mode = fc.constantFrom('or', 'xor', 'copy', 'erase');

const command = fc.oneof(
  { weight: 3, arbitrary: of('stamp', { patches, mode, clearFirst: maybe(region) }) },
  { weight: 2, arbitrary: of('stroke', { patches }) },
  of('clear', { region: maybe(region) }),
  of('randomize', { soup, region: maybe(region) }),
  of('rule', { rule }),
  of('resize', { size }),
  of('create', { size, rule, generation: fc.nat(20), soup: maybe(soup), patches: maybe(patches) }),
  { weight: 4, arbitrary: of('step', { count: fc.integer({ min: 1, max: 6 }) }) },
  { weight: 2, arbitrary: of('run', { count: fc.integer({ min: 1, max: 20 }) }) },
  { weight: 4, arbitrary: of('back') },
  { weight: 3, arbitrary: of('goTo', { offset: fc.nat(30) }) },
  of('reset'),
  { weight: 4, arbitrary: of('undo') },
  { weight: 4, arbitrary: of('redo') },
  of('recover'),
  { weight: 2, arbitrary: of('reload') },
);

export const sessions = fc.record({
  size,
  soup,
  commands: fc.array(command, { minLength: 10, maxLength: 40, size: 'max' }),
});

function fill(grid, area, stateOf) {
  const next = { ...grid, cells: grid.cells.slice() };
  for (let y = area.y; y < area.y + area.height; y++) {
    for (let x = area.x; x < area.x + area.width; x++) {
      const index = cellIndex(grid, x, y);
      const onBoard = { x: index % grid.width, y: Math.floor(index / grid.width) };
      next.cells[index] = Number(stateOf(x - area.x, y - area.y, next.cells[index] === 1, onBoard));
    }
  }
  return next;
}

const COMBINE = { or: (a, b) => a || b, xor: (a, b) => a !== b, copy: (_, b) => b, erase: (a, b) => a && !b };
const whole = (grid) => ({ x: 0, y: 0, width: grid.width, height: grid.height });
const sow = (grid, area, recipe) => fill(grid, area, (_x, _y, _old, { x, y }) => isAliveInSoup(recipe, x, y));
const stamp = (grid, list, how) =>
  list.reduce(
    (before, { x, y, cells: bitmap }) =>
      fill(before, { ...whole(bitmap), x, y }, (dx, dy, old) => COMBINE[how](old, bitmap.get(dx, dy))),
    grid,
  );

/** The board after an action, and whether it is a new one, with a timeline of its own. */
function act(board, action) {
  const { grid } = board;
  const edited = (next) => ({ board: { ...board, grid: next }, isNew: false });
  const fresh = (next) => ({ board: { ...board, grid: next, generation: 0 }, isNew: true });
  switch (action.kind) {
    case 'stamp':
      return edited(
        stamp(action.clearFirst ? fill(grid, action.clearFirst, () => false) : grid, action.patches, action.mode),
      );
    case 'clear':
      return action.region ? edited(fill(grid, action.region, () => false)) : fresh(emptyGrid(grid));
    case 'randomize':
      return (action.region ? edited : fresh)(sow(grid, action.region ?? whole(grid), action.soup));
    case 'rule':
      return { board: { ...board, rule: action.rule }, isNew: false };
    case 'resize': {
      const isKept = (x, y) => x < grid.width && y < grid.height && cellAt(grid, x, y) === 1;
      return edited(fill(emptyGrid(action.size), whole(action.size), isKept));
    }
    default: {
      const empty = emptyGrid(action.size);
      const next = stamp(action.soup ? sow(empty, whole(empty), action.soup) : empty, action.patches ?? [], 'or');
      return { board: { grid: next, rule: action.rule, generation: action.generation }, isNew: true };
    }
  }
}

export function stepTo(board, generation) {
  let { grid } = board;
  for (let at = board.generation; at < generation; at++) grid = stepGrid(grid, board.rule);
  return { ...board, grid, generation };
}

export class Model {
  /** Each action with the boards just before and just after it. `done` of them are in effect. */
  actions = [];
  done = 0;
  /** How many of them the timeline passes through. */
  onTimeline = 0;

  constructor(board) {
    this.board = board;
    this.actions.push({ after: board, isNew: true });
    this.done = this.onTimeline = 1;
  }

  get earliest() {
    return this.actions.slice(0, this.done).findLast((action) => action.isNew).after.generation;
  }

  apply(action, continuesStep = false) {
    const { grid } = this.board;
    if (action.kind === 'resize' && action.size.width === grid.width && action.size.height === grid.height) return;
    const { board, isNew } = act(this.board, action);
    this.actions.splice(this.done, Infinity, { before: this.board, after: board, isNew, continuesStep });
    this.onTimeline = ++this.done;
    this.board = board;
  }

  step(count) {
    this.board = stepTo(this.board, this.board.generation + count);
    if (this.board.generation > this.actions[this.done]?.before.generation) this.onTimeline = this.done;
  }

  goTo(generation) {
    while (generation < this.actions[this.done - 1].after.generation) this.done--;
    const leadsOn = (next) => this.done < this.onTimeline && !next.isNew && next.before.generation <= generation;
    while (leadsOn(this.actions[this.done])) this.done++;
    this.board = this.actions[this.done - 1].after;
    this.step(generation - this.board.generation);
  }

  undo() {
    if (this.done === 1) return;
    const { board, done, onTimeline } = this;
    do this.board = this.actions[--this.done].before;
    while (this.actions[this.done].continuesStep);
    this.actions[this.done].beforeUndo = { board, done, onTimeline };
    this.onTimeline = this.done;
  }

  redo() {
    const next = this.actions[this.done];
    if (!next) return;
    do this.board = this.actions[this.done++].after;
    while (this.actions[this.done]?.continuesStep);
    this.onTimeline = Math.max(this.onTimeline, this.done);
    Object.assign(this, next.beforeUndo);
    next.beforeUndo = undefined;
  }

  /** Forgets every board but the present one, of which it keeps both the past and what lies ahead. */
  reload() {
    const from = this.actions.slice(0, this.done).findLastIndex((action) => action.isNew);
    const to = this.actions.findIndex((action, index) => action.isNew && index > from);
    this.actions = this.actions.slice(from, to < 0 ? undefined : to);
    for (const counts of [this, ...this.actions.flatMap((action) => action.beforeUndo ?? [])]) {
      counts.done -= from;
      counts.onTimeline = Math.min(counts.onTimeline - from, this.actions.length);
    }
  }
}

async function perform(simulation, model, command, createEngine) {
  switch (command.kind) {
    case 'stroke': {
      const gesture = {};
      for (const [index, patch] of command.patches.entries()) {
        const action = { kind: 'stamp', patches: [patch], mode: 'or' };
        model.apply(action, index > 0);
        await simulation.apply(action, { gesture });
        model.step(patch.x & 1);
        await simulation.step(patch.x & 1);
      }
      return;
    }
    case 'step':
      model.step(command.count);
      return simulation.step(command.count);
    case 'run':
      model.step(command.count);
      simulation.run(command.count);
      return untilPaused(simulation);
    case 'back':
      if (model.board.generation > model.earliest) model.goTo(model.board.generation - 1);
      return simulation.back();
    case 'goTo':
      model.goTo(model.earliest + command.offset);
      return simulation.goTo(model.board.generation);
    case 'reset':
      model.goTo(model.earliest);
      return simulation.reset();
    case 'undo':
    case 'redo':
      model[command.kind]();
      return simulation[command.kind]();
    case 'reload': {
      model.reload();
      const { latest } = simulation.state.history;
      await simulation.restore(structuredClone(simulation.record()), 'Restore');
      await simulation.forgetPast();
      return expect(simulation.state.history.latest).toBe(latest);
    }
    case 'recover':
      simulation.lose();
      return simulation.recover(createEngine);
    default:
      model.apply(command);
      return simulation.apply(command);
  }
}

export async function untilPaused(simulation) {
  if (simulation.state.isRunning) {
    await new Promise((resolve) => {
      const stop = simulation.subscribe((state) => state.isRunning || resolve(stop()));
    });
  }
  await simulation.idle();
}

export function rowsOfGrid(grid) {
  return Array.from({ length: grid.height }, (_, y) =>
    Array.from({ length: grid.width }, (_cell, x) => (cellAt(grid, x, y) ? 'O' : '.')).join(''),
  );
}

async function expectBoard(simulation, { grid, rule: expectedRule, generation }) {
  const { state } = simulation;
  expect([
    (await state.engine.read(whole(state))).toRows(),
    state.rule.name,
    state.generation,
    state.population,
  ]).toEqual([rowsOfGrid(grid), expectedRule.name, generation, countPopulation(grid)]);
}

/** Checks the board after every command, and at the end that its record brings it back in another simulation. */
export async function checkAgainstModel(createEngine, { size: firstSize, soup: firstSoup, commands }, jumps) {
  const simulation = await Simulation.create(createEngine, firstSize, jumps);
  const other = await Simulation.create(createEngine, { width: 1, height: 1 }, jumps);
  try {
    if (jumps) simulation.setGenerationsPerFrame(8);
    await simulation.apply({ kind: 'randomize', soup: firstSoup });
    await simulation.forgetPast();
    const grid = sow(emptyGrid(firstSize), whole(firstSize), firstSoup);
    const model = new Model({ grid, rule: CONWAY, generation: 0 });
    for (const next of commands) {
      await perform(simulation, model, next, createEngine);
      await expectBoard(simulation, model.board);
      const { earliest, undoLabel, redoLabel } = simulation.state.history;
      expect([earliest, undoLabel !== null, redoLabel !== null]).toEqual([
        model.earliest,
        model.done > 1,
        model.done < model.actions.length,
      ]);
    }
    await other.restore(structuredClone(simulation.record()), 'Restore');
    await expectBoard(other, model.board);
  } finally {
    simulation.dispose();
    other.dispose();
  }
}
