/**
 * Random visits to the whole page, beside a model that keeps whole boards. After every move the status line and the
 * plot's CSV equal the reference, and every board that was drawn or loaded can be had from the browser's storage.
 * MODEL_VISITS=40 tries more of them.
 */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseRecord, parseSummary } from '../../src/app/features/autosave/stored-form.ts';
import { Bitmap } from '../../src/core/bitmap.ts';
import { CONWAY } from '../../src/core/rule.ts';
import { createReferenceEngine } from '../../src/engines/reference/engine.ts';
import { countPopulation, emptyGrid } from '../../src/engines/reference/life.ts';
import { joinChunks } from '../../src/formats/io/bytes.ts';
import { writeBoard } from '../../src/formats/write.ts';
import { replayRecord } from '../../src/simulation/history/history.ts';
import { cellsOf } from '../support/boards.ts';
import { follow, goToGeneration, readStorage, showEarlierBoards, untilAutosaved } from '../support/history.ts';
import { eventually, usePages } from '../support/page.ts';
import { Model, rowsOfGrid, stepTo } from '../support/simulation-model.ts';

const open = usePages();
const SIZE = { width: 12, height: 9 };
const VISITS = Number(process.env.MODEL_VISITS ?? 2);

const of = (kind, weight, fields = {}) => ({ weight, arbitrary: fc.record({ kind: fc.constant(kind), ...fields }) });
const rows = fc.array(fc.stringMatching(/^O[.O]{4}$/), { minLength: 3, maxLength: 5 });
const offset = fc.integer({ min: -2, max: 2 });
const move = fc.oneof(
  of('draw', 6, { dx: offset, dy: offset }),
  of('run', 3, { count: fc.integer({ min: 2, max: 40 }) }),
  of('step', 2),
  of('goBack', 3, { share: fc.integer({ min: 0, max: 3 }).map((quarters) => quarters / 4) }),
  of('clear', 1),
  of('load', 2, { rows }),
  of('link', 2, { rows }),
  of('badLink', 1),
  of('undo', 4),
  of('redo', 2),
  of('reload', 2),
  of('otherTab', 2),
);
const visits = fc.sample(fc.noBias(fc.array(move, { minLength: 40, maxLength: 40 })), { seed: 11, numRuns: VISITS });

const nameOf = ({ generation, grid }) => `${generation}: ${rowsOfGrid(grid).join('/')}`;
const creation = (cells) => ({
  kind: 'create',
  size: SIZE,
  rule: CONWAY,
  generation: 0,
  patches: [{ x: 0, y: 0, cells }],
});

/** The user, with one or two tabs. `life` and `model` are those of the tab in front. */
class Visit {
  life;
  model = new Model({ grid: emptyGrid(SIZE), rule: CONWAY, generation: 0 });
  other = null;
  /** The actions that drew or loaded, and whose boards must therefore stay within reach. */
  work = new Set();
  /** Those of them that came back from a save, which Undo does not give up. */
  restored = new Set();
  links = 0;

  constructor(life) {
    this.life = life;
  }

  apply(action, isWork = false) {
    const { actions, done } = this.model;
    for (const dropped of actions.slice(done)) {
      if (dropped.isNew || action.kind !== 'stamp') break;
      if (dropped.beforeUndo && !this.restored.has(dropped)) this.work.delete(dropped);
    }
    this.model.apply(action);
    if (isWork) this.work.add(this.model.actions.at(-1));
  }

  async draw({ dx, dy }) {
    const [camera, clear] = await Promise.all([this.life.camera(), this.life.page.locator('#clearing').boundingBox()]);
    const middle = camera.cellAt({ x: clear.x + clear.width / 2, y: clear.y + clear.height / 2 });
    const cell = { x: middle.x + dx, y: middle.y + dy };
    await this.life.clickCell(cell);
    this.apply({ kind: 'stamp', patches: [{ ...cell, cells: Bitmap.fromRows(['O']) }], mode: 'xor' }, true);
  }

  async run({ count }) {
    await this.life.control('Iterations').fill(String(count));
    await this.life.press('Start');
    this.model.step(count);
  }

  async step() {
    await this.life.press('Step');
    this.model.step(1);
  }

  async goBack({ share }) {
    this.model.goTo(Math.floor(this.model.board.generation * share));
    await goToGeneration(this.life, this.model.board.generation);
  }

  async clear() {
    await this.life.press('Clear');
    this.apply({ kind: 'clear' });
  }

  async load({ rows }) {
    const engine = await createReferenceEngine(SIZE);
    await engine.write({ x: 0, y: 0 }, Bitmap.fromRows(rows));
    await this.life.pickFile(Buffer.from(await joinChunks(writeBoard(engine, 'snapshot'))));
    this.apply(creation(Bitmap.fromRows(rows)), true);
    await this.untilLastActionIs('Load');
  }

  async link({ rows }) {
    const cells = rows.join('$').replaceAll('.', 'b').replaceAll('O', 'o');
    await follow(this.life, `size=12x9&view=6,4.${++this.links},30&paused&cells=${cells}`);
    this.apply(creation(Bitmap.fromRows(rows)));
    await this.untilLastActionIs('Opening the link');
  }

  async badLink() {
    const address = this.life.page.url();
    await follow(this.life, 'size=12x9&cells=13o');
    await this.life.expectNotice('This link cannot be opened');
    await this.life.page.waitForURL(address);
  }

  async undo() {
    if (this.model.done > 1) await this.life.press('Undo');
    this.model.undo();
  }

  async redo() {
    if (this.model.done < this.model.actions.length) await this.life.press('Redo');
    this.model.redo();
  }

  async reload() {
    await this.life.reload();
    this.model.reload();
    for (const action of this.model.actions) this.restored.add(action);
  }

  /** The first time, it opens a tab without a link, which shows a copy of the newest save. Later it changes tabs. */
  async otherTab() {
    const { life, model } = this;
    if (!this.other) {
      const since = Date.now();
      await this.step();
      await untilAutosaved(life, { generation: model.board.generation, savedAt: expect.toSatisfy((at) => at > since) });
      const copy = Object.assign(new Model(model.board), structuredClone({ ...model }));
      copy.reload();
      this.other = { life: await open('', { context: life.page.context() }), model: copy };
    }
    Object.assign(this, this.other, { other: { life, model } });
    await this.life.page.bringToFront();
  }

  untilLastActionIs(label) {
    return eventually(() => this.life.button('Undo').getAttribute('title')).toContain(label);
  }

  /** The board of a generation on the way to the present, before and after the edits that were made in it. */
  boardsAt(generation) {
    const past = this.model.actions.slice(0, this.model.done);
    const chapter = past.slice(past.findLastIndex((action) => action.isNew));
    const upTo = (last) => stepTo(chapter.findLast(({ after }) => after.generation <= last).after, last);
    return { previous: generation > 0 ? upTo(generation - 1) : null, edited: upTo(generation) };
  }

  async expectFigures() {
    const { life, model } = this;
    const { generation, grid } = model.board;
    await life.expectStats({ generation, population: countPopulation(grid) });
    await life.button('Start').waitFor();
    const { bytes } = await life.download(() => life.press('Export CSV'));
    const lines = String(bytes).trim().split('\n').slice(1);
    expect(Number.parseInt(lines.at(-1), 10)).toBe(generation);
    for (const line of lines) {
      const at = Number.parseInt(line, 10);
      const { previous, edited } = this.boardsAt(at);
      const count = (from, to) => to.grid.cells.filter((cell, index) => cell && !from.grid.cells[index]).length;
      const turnover = line.endsWith(',,') ? ',' : [count(previous, edited), count(edited, previous)].join();
      expect(line).toBe(`${at},${countPopulation(edited.grid)},${turnover}`);
    }
  }

  async expectWorkKept() {
    const missing = async () => {
      const kept = (await Promise.all((await savesOf(this.life)).map(boardsIn))).flat();
      return [...this.work].map(({ after }) => nameOf(after)).filter((name) => !kept.includes(name));
    };
    await eventually(missing).toEqual([]);
  }
}

async function savesOf(life) {
  const { summaries, records } = await readStorage(life);
  return summaries.map((summary, index) => parseRecord(parseSummary(summary), records[index], new Map()));
}

async function nameOfRecord(record) {
  const cells = await cellsOf(await replayRecord(record, createReferenceEngine, {}));
  return `${record.generation}: ${cells.toRows().join('/')}`;
}

/** The board at a save's start and after each of its edits: those that Undo and Redo lead through once it is open. */
function boardsIn(record) {
  const all = [...record.edits, ...record.ahead.edits];
  const upTo = (count) => ({
    edits: all.slice(0, count),
    generation: all[count - 1]?.madeAt ?? record.start.generation,
  });
  return Promise.all(
    Array.from({ length: all.length + 1 }, (_, count) => nameOfRecord({ ...record, ...upTo(count), shortcut: null })),
  );
}

test.each(visits.map((moves, number) => [number, moves]))(
  'random visit %i loses no board and shows no wrong figure',
  async (_number, moves) => {
    const visit = new Visit(
      await open('size=12x9&density=0&view=6,4,30&paused', { viewport: { width: 1100, height: 760 } }),
    );
    await visit.life.type('c');
    for (const [index, next] of moves.entries()) {
      try {
        await visit[next.kind](next);
        await visit.expectFigures();
        await visit.expectWorkKept();
      } catch (error) {
        error.message = `After ${moves
          .slice(0, index + 1)
          .map(({ kind }) => kind)
          .join(', ')}: ${error.message}`;
        throw error;
      }
    }

    // So far the saves were only read. Opening the oldest in the list, again and again, goes through them all.
    const { life } = visit;
    await visit.other?.life.page.close();
    const list = await showEarlierBoards(life);
    const unopened = await Promise.all((await savesOf(life)).map(nameOfRecord));
    for (let left = await list.count(); left > 0; left--) {
      const [, generation, population] = /Generation (\d+), population (\d+)/.exec(await list.last().textContent());
      const since = Date.now();
      await list.last().getByRole('button', { name: 'Open' }).click();
      await untilAutosaved(life, { generation: Number(generation), savedAt: expect.toSatisfy((at) => at > since) });
      await life.expectStats({ generation, population });
      const name = `${generation}: ${(await life.cells()).toRows().join('/')}`;
      expect(unopened).toContain(name);
      unopened.splice(unopened.indexOf(name), 1);
      await showEarlierBoards(life);
    }
    expect(unopened).toEqual([nameOf(visit.model.board)]);
  },
  240_000,
);
