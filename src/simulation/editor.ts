import { checkRegion } from '../core/checks.ts';
import { copyEngine } from '../core/copy.ts';
import type { Engine } from '../core/engine.ts';
import type { Size } from '../core/geometry.ts';
import { fillNewEngine, fillOrDispose } from '../core/new-engine.ts';
import { checkSoup } from '../core/soup.ts';
import { Breather, stageOf, type TaskOptions } from '../core/task.ts';
import { type Action, type CreateAction, patchesOf, type StampAction } from './actions.ts';
import { setupOf } from './history/checkpoint.ts';
import { type Change, cellsTouched, makeChanges, readInverse, regionsOf } from './history/edit.ts';
import { type Entry, type Segment, segmentBytes } from './history/log.ts';
import { PatchCollector } from './history/packed.ts';
import { newBoardEntry, type RecordedBoard } from './recorded-board.ts';
import { copyResized } from './resize.ts';
import type { RiskGuard } from './risk.ts';

/** Larger changes take long enough to want cancelling, so they are made on a copy of the board. */
const MOST_CELLS_IN_PLACE = 2 ** 27;

/** Carries out actions and logs them. Whatever can fail or be cancelled happens on a second engine. */
export class Editor<E extends Engine> {
  readonly #board: RecordedBoard<E>;
  readonly #guard: RiskGuard;
  #lastGesture: { readonly gesture: object; readonly segment: WeakRef<Segment> } | null = null;

  constructor(board: RecordedBoard<E>, guard: RiskGuard) {
    this.#board = board;
    this.#guard = guard;
  }

  async apply(action: Action, label: string, gesture: object | undefined, task: TaskOptions): Promise<void> {
    const board = this.#board;
    const last = this.#lastGesture;
    const continuesStep = !!last && last.gesture === gesture && last.segment.deref() === board.segment;
    if (!continuesStep) await board.rebuilder.recorder.beforeAction(board.engine, task.signal);
    const start = performance.now();
    const { description } = board.segment;
    await this.#carryOut(action, { ...newBoardEntry(label), continuesStep, description }, task);
    board.rebuilder.noteWork(board.segment.edit ? performance.now() - start : 0);
    this.#lastGesture = gesture ? { gesture, segment: new WeakRef(board.segment) } : null;
  }

  #carryOut(action: Action, entry: Entry, task: TaskOptions): Promise<void> {
    const { engine, segment } = this.#board;
    const fresh = { kind: 'create', size: engine, rule: engine.rule } as const;
    switch (action.kind) {
      case 'create':
        return this.#create(action, entry, task);
      case 'stamp':
        return this.#stamp(action, { ...entry, description: action.description ?? entry.description }, task);
      case 'clear':
        if (!action.region) return this.#create(fresh, entry, task);
        return this.#change([{ kind: 'clear', region: action.region }], entry, task);
      case 'randomize':
        checkSoup(action.soup);
        if (!action.region) return this.#create({ ...fresh, soup: action.soup }, entry, task);
        return this.#change([{ kind: 'randomize', region: action.region, soup: action.soup }], entry, task);
      case 'rule': {
        // A soup that has not run yet is the same soup under any rule.
        const recipe = engine.generation === 0 ? segment.recipe : null;
        return this.#change([{ kind: 'rule', rule: action.rule }], { ...entry, recipe }, task);
      }
      case 'resize':
        return this.#resize(action.size, entry, task);
    }
  }

  async #create(action: CreateAction, entry: Entry, task: TaskOptions): Promise<void> {
    const board = this.#board;
    const { size, rule, generation, soup = null, patches, description = null } = action;
    const collector = new PatchCollector(board.history.largestEntry);
    // What a file will take is known only once it has been read.
    if (!patches) await this.#guard.check(entry.label, segmentBytes(entry));
    const setup = { width: size.width, height: size.height, rule, generation };
    const engine = await fillNewEngine(board.createEngine, setup, task, async (fresh) => {
      if (soup) await fresh.randomize(soup, task);
      if (patches) {
        const breather = new Breather(task);
        for await (const patch of patchesOf(patches, task)) {
          await breather.breathe();
          collector.add(patch);
          await fresh.write(patch, patch.cells, 'or');
        }
        await this.#guard.check(entry.label, collector.patches && collector.bytes + segmentBytes(entry));
      }
      task.signal?.throwIfAborted();
    });
    const checkpoint = collector.patches && { ...setupOf(engine), soup, patches: collector.patches };
    const recipe = collector.bytes === 0 && engine.generation === 0 ? soup : null;
    board.commit({ ...entry, description, recipe }, engine, checkpoint);
  }

  async #stamp(action: StampAction, entry: Entry, task: TaskOptions): Promise<void> {
    const { mode, clearFirst, rule } = action;
    const source = typeof action.patches === 'function' ? action.patches : [...action.patches];
    const before: Change[] = [];
    if (rule) before.push({ kind: 'rule', rule });
    if (clearFirst) before.push({ kind: 'clear', region: clearFirst });

    const collector = new PatchCollector(this.#board.history.largestEntry);
    const breather = new Breather(task);
    for await (const patch of patchesOf(source, stageOf(task, 0, 0.5))) {
      await breather.breathe();
      collector.add(patch);
      if (!collector.patches) break;
    }
    const rest = stageOf(task, 0.5, 1);
    if (collector.patches) {
      return this.#change([...before, { kind: 'write', patches: collector.patches, mode }], entry, rest);
    }

    // Too many cells to log: they are read again and go straight to the board.
    await this.#guard.check(entry.label, null);
    const engine = await this.#changeCopy(rest, async (copy, stage) => {
      await makeChanges(copy, before, { signal: stage.signal });
      for await (const patch of patchesOf(source, stage)) {
        await breather.breathe();
        await copy.write(patch, patch.cells, mode);
      }
    });
    this.#board.commit(entry, engine);
  }

  async #change(changes: readonly Change[], base: Entry, task: TaskOptions): Promise<void> {
    let { engine } = this.#board;
    for (const region of regionsOf(changes)) checkRegion(region, engine);
    const inverse = await readInverse(engine, changes);
    const entry: Entry = { ...base, edit: { kind: 'changes', changes }, inverse };
    const bytes = segmentBytes(entry);
    const { holdsBoard, budget } = this.#board.history.state;
    // A board that history does not hold has been warned of, and a stroke on it is undone by its inverse alone.
    const isSafe = inverse !== null && !holdsBoard && bytes <= budget;
    if (!isSafe) await this.#guard.check(entry.label, bytes);
    task.signal?.throwIfAborted();
    if (cellsTouched(changes) <= MOST_CELLS_IN_PLACE) await makeChanges(engine, changes, {});
    else engine = await this.#changeCopy(task, (copy, stage) => makeChanges(copy, changes, stage));
    this.#board.commit(entry, engine);
  }

  async #changeCopy(task: TaskOptions, change: (copy: E, task: TaskOptions) => Promise<void>): Promise<E> {
    const { engine, createEngine } = this.#board;
    const copy = await copyEngine(engine, createEngine, stageOf(task, 0, 0.5));
    return fillOrDispose(copy, () => change(copy, stageOf(task, 0.5, 1)));
  }

  async #resize({ width, height }: Size, entry: Entry, task: TaskOptions): Promise<void> {
    const { engine, createEngine } = this.#board;
    if (width === engine.width && height === engine.height) return;
    await this.#guard.check(entry.label, segmentBytes(entry));
    const size = { width, height };
    this.#board.commit(
      { ...entry, edit: { kind: 'resize', size } },
      await copyResized(engine, size, createEngine, task),
    );
  }
}
