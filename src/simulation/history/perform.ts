/**
 * Carries out an action, and says what the log needs to do it again. An action that fails or is cancelled must change
 * nothing, so only small edits, checked beforehand, are made in place. All others are made on a second engine.
 */

import { checkRegion } from '../../core/checks.ts';
import { type Engine, type EngineFactory, setupOf } from '../../core/engine.ts';
import { isSameSize } from '../../core/geometry.ts';
import { copyEngine, fillNewEngine, fillOrDispose } from '../../core/new-engine.ts';
import { checkSoup, type Soup } from '../../core/soup.ts';
import { stageOf, type TaskOptions } from '../../core/task.ts';
import type { Action, CreateAction, StampAction } from '../actions.ts';
import { PatchCollector } from '../packed.ts';
import { copyResized } from '../resize.ts';
import type { Origin } from '../state.ts';
import type { Checkpoint } from './checkpoint.ts';
import { applyEdit, cellsTouched, type InPlaceEdit, patchesOf, readInverse, regionsOf } from './edit.ts';
import { ENTRY_BYTES, entryBytes, type NewEntry } from './log.ts';

/** Larger edits take so long that the user may want to cancel them. */
const MOST_CELLS_IN_PLACE = 2 ** 27;

/** The board that an action starts from, and what history allows the action. */
interface Before {
  readonly engine: Engine;
  readonly origin: Origin;
  readonly recipe: Soup | null;
  readonly createEngine: EngineFactory;
  /** Cells that take more than this cannot be logged. */
  readonly mostBytes: number;
  /** Told what the action will add to history, or null if that is too much. Rejects if it must not go ahead. */
  readonly approve: (bytes: number | null, hasInverse?: boolean) => Promise<void>;
}

/** The engine that holds the result, and what to log. A new board comes with its checkpoint, if that fits. */
interface After extends NewEntry {
  readonly engine: Engine;
  readonly checkpoint?: Checkpoint | null;
}

/** Null if there was nothing to do. */
export async function perform(action: Action, before: Before, task: TaskOptions): Promise<After | null> {
  const { engine } = before;
  const empty = { kind: 'create', size: engine, rule: engine.rule } as const;
  switch (action.kind) {
    case 'create':
      return create(action, before, task);
    case 'stamp': {
      const { description } = action;
      return { ...(await stamp(action, before, task)), ...(description && { description }) };
    }
    case 'clear':
      if (!action.region) return create(empty, before, task);
      return applyLogged({ kind: 'clear', region: action.region }, before, task);
    case 'randomize':
      checkSoup(action.soup);
      if (!action.region) return create({ ...empty, soup: action.soup }, before, task);
      return applyLogged({ kind: 'randomize', region: action.region, soup: action.soup }, before, task);
    case 'rule': {
      // A soup that has not run yet is the same soup under any rule.
      const recipe = engine.generation === 0 ? before.recipe : null;
      return { ...(await applyLogged({ kind: 'rule', rule: action.rule }, before, task)), recipe };
    }
    case 'resize': {
      const size = { width: action.size.width, height: action.size.height };
      if (isSameSize(size, engine)) return null;
      await before.approve(ENTRY_BYTES);
      return { engine: await copyResized(engine, size, before.createEngine, task), edit: { kind: 'resize', size } };
    }
  }
}

async function create(action: CreateAction, before: Before, task: TaskOptions): Promise<After> {
  const { size, rule, generation, soup = null, patches, description = null } = action;
  const { link = '', isLoaded = patches !== undefined, isFromPlane = false } = action;
  const collector = new PatchCollector(before.mostBytes);
  // What a file will take is known only once it has been read.
  if (!patches) await before.approve(ENTRY_BYTES);
  const setup = { width: size.width, height: size.height, rule, generation };
  const engine = await fillNewEngine(before.createEngine, setup, task, async (fresh) => {
    if (soup) await fresh.randomize(soup, task);
    if (patches) {
      for await (const patch of patchesOf(patches, task)) {
        collector.add(patch);
        await fresh.write(patch, patch.cells, 'or');
      }
      await before.approve(collector.patches && collector.bytes + ENTRY_BYTES);
    }
    task.signal?.throwIfAborted();
  });
  const checkpoint = collector.patches && { ...setupOf(engine), soup, patches: collector.patches };
  const recipe = collector.bytes === 0 && engine.generation === 0 ? soup : null;
  return { engine, checkpoint, description, origin: { link, isLoaded, isFromPlane }, recipe };
}

async function stamp(action: StampAction, before: Before, task: TaskOptions): Promise<After> {
  const { kind, mode, clearFirst, rule } = action;
  // An iterator would give its patches only once.
  const source = typeof action.patches === 'function' ? action.patches : [...action.patches];
  const collector = new PatchCollector(before.mostBytes);
  for await (const patch of patchesOf(source, stageOf(task, 0, 0.5))) {
    collector.add(patch);
    if (!collector.patches) break;
  }
  const rest = stageOf(task, 0.5, 1);
  if (collector.patches) return applyLogged({ kind, patches: collector.patches, mode, clearFirst, rule }, before, rest);

  // These are too many cells to log, so they are read again and go straight to the board, which counts as a new one.
  await before.approve(null);
  const origin = { ...before.origin, isLoaded: true };
  return { engine: await applyToCopy({ ...action, patches: source }, before, rest), origin };
}

async function applyLogged(edit: InPlaceEdit, before: Before, task: TaskOptions): Promise<After> {
  let { engine } = before;
  for (const region of regionsOf(edit)) checkRegion(region, engine);
  const inverse = await readInverse(engine, edit);
  await before.approve(entryBytes(edit, inverse), inverse !== null);
  task.signal?.throwIfAborted();
  if (cellsTouched(edit) <= MOST_CELLS_IN_PLACE) await applyEdit(engine, edit);
  else engine = await applyToCopy(edit, before, task);
  return { engine, edit, inverse };
}

async function applyToCopy(edit: InPlaceEdit | StampAction, before: Before, task: TaskOptions): Promise<Engine> {
  const copy = await copyEngine(before.engine, before.createEngine, stageOf(task, 0, 0.5));
  return fillOrDispose(copy, () => applyEdit(copy, edit, stageOf(task, 0.5, 1)));
}
