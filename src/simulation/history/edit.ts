import type { Patch } from '../../core/board.ts';
import type { Engine } from '../../core/engine.ts';
import type { Rect } from '../../core/geometry.ts';
import { totalArea } from '../../core/geometry.ts';
import type { Rule } from '../../core/rule.ts';
import { Breather, type TaskOptions } from '../../core/task.ts';
import type { Action, CreateAction, PatchSource, StampAction } from '../actions.ts';
import { type PackedPatch, packPatch, unpackPatch } from '../packed.ts';

interface PackedStamp extends Omit<StampAction, 'patches' | 'description'> {
  readonly patches: readonly PackedPatch[];
}

/**
 * An action that changes the board and does not replace it, as the log keeps it: a stamp's cells are packed, so that
 * it is plain data and can be applied again, and `clear` and `randomize` always have a region.
 */
export type Edit = PackedStamp | Required<Exclude<Action, StampAction | CreateAction>>;

/** Every edit but a resize, which needs a new engine. */
export type InPlaceEdit = Exclude<Edit, { kind: 'resize' }>;

/** An engine, or something that stands in for one. */
export type Editable = Pick<Engine, 'write' | 'clear' | 'randomize' | 'setRule'>;

/** Reading more than this would make an edit feel slow. */
const MOST_CELLS_TO_INVERT = 2 ** 24;
const MOST_REGIONS_TO_INVERT = 64;

/** Editing, undoing, replaying and rescuing all come here, so they cannot disagree about what an edit does. */
export async function applyEdit(
  target: Editable,
  edit: InPlaceEdit | StampAction,
  task: TaskOptions = {},
): Promise<void> {
  switch (edit.kind) {
    case 'rule':
      return target.setRule(edit.rule);
    case 'clear':
      return target.clear({ ...task, region: edit.region });
    case 'randomize':
      return target.randomize(edit.soup, { ...task, region: edit.region });
    case 'stamp':
      if (edit.rule) await target.setRule(edit.rule);
      if (edit.clearFirst) await target.clear({ signal: task.signal, region: edit.clearFirst });
      for await (const patch of patchesOf(edit.patches, task)) await target.write(patch, patch.cells, edit.mode);
  }
}

/** Gives the patches one at a time, unpacked, and lets the page respond in between. */
export async function* patchesOf(
  source: PatchSource | readonly PackedPatch[],
  task: TaskOptions,
): AsyncGenerator<Patch> {
  const breather = new Breather(task);
  let done = 0;
  for await (const patch of typeof source === 'function' ? source(task) : source) {
    await breather.breathe(Array.isArray(source) ? done++ / source.length : undefined);
    yield 'cells' in patch ? patch : unpackPatch(patch);
  }
}

/**
 * The edit that takes `edit` back: a stamp of the cells that it is about to cover. Null if they are too many to read.
 * With it a stroke is undone at once, even on a board that would take minutes to replay.
 */
export async function readInverse(engine: Engine, edit: InPlaceEdit): Promise<InPlaceEdit | null> {
  const regions = regionsOf(edit);
  if (cellsTouched(edit) > MOST_CELLS_TO_INVERT || regions.length > MOST_REGIONS_TO_INVERT) return null;
  const patches: PackedPatch[] = [];
  for (const { x, y, width, height } of regions) {
    patches.push(packPatch({ x, y, cells: await engine.read({ x, y, width, height }) }));
  }
  return { kind: 'stamp', patches, mode: 'copy', rule: ruleSetBy(edit) && engine.rule };
}

/** Whether it sets cells, and so is work that no seed or link would bring back. */
export function isDrawing(edit: Edit | null): boolean {
  return edit !== null && edit.kind !== 'rule' && edit.kind !== 'resize';
}

export function ruleSetBy(edit: Edit): Rule | undefined {
  return 'rule' in edit ? edit.rule : undefined;
}

export function regionsOf(edit: InPlaceEdit): readonly Rect[] {
  if (edit.kind === 'stamp') return edit.clearFirst ? [edit.clearFirst, ...edit.patches] : edit.patches;
  return edit.kind === 'rule' ? [] : [edit.region];
}

export function cellsTouched(edit: InPlaceEdit): number {
  return totalArea(regionsOf(edit));
}
