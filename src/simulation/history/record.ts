/** A record is one board's part of history as plain data. It is how a board leaves history, and how it comes back. */
import { type BoardSetup, type Engine, type EngineFactory, setupOf } from '../../core/engine.ts';
import type { Soup } from '../../core/soup.ts';
import type { TaskOptions } from '../../core/task.ts';
import type { Description } from '../../formats/pattern.ts';
import { Jumper } from '../jumps/jumper.ts';
import { packedBytes } from '../packed.ts';
import type { Origin } from '../state.ts';
import { Archive } from './archive.ts';
import type { Checkpoint } from './checkpoint.ts';
import { type Edit, isDrawing, ruleSetBy } from './edit.ts';
import { type Entry, entryBytes, Log, type LogPosition } from './log.ts';
import { rebuild } from './replay.ts';

export type RecordedEdit = Pick<Entry, 'label' | 'continuesGesture' | 'madeAt'> & { readonly edit: Edit };

export interface BoardRecord {
  readonly origin: Origin;
  readonly start: Checkpoint;
  /** The edits that lead from the start to the board. */
  readonly edits: readonly RecordedEdit[];
  /** A later checkpoint that saves replaying from the start, and how many of the edits it includes. */
  readonly shortcut: { readonly checkpoint: Checkpoint; readonly edits: number } | null;
  readonly generation: number;
  /** Null if it had not been counted. */
  readonly population: number | null;
  readonly description: Description | null;
  readonly recipe: Soup | null;
  /** What Undo and going back have left ahead of the board. */
  readonly ahead: {
    /** How far the board has been run with no further edit. */
    readonly reached: number;
    readonly edits: readonly (RecordedEdit & Pick<Entry, 'description' | 'reached' | 'undone'>)[];
    /** How many of the edits the timeline leads through. Only Redo reaches the others. */
    readonly onTimeline: number;
  };
}

/** Null if no checkpoint leads to the position. */
export function recordOf(
  log: Log,
  archive: Archive,
  position: LogPosition,
  population: number | null,
): BoardRecord | null {
  const [start, nearest] = [archive.earliest(position), archive.nearest(position)];
  if (!start || !nearest) return null;
  const { entry, generation } = position;
  const { origin, description, recipe } = entry;
  const recorded = ({ label, continuesGesture, madeAt }: Entry, edit: Edit): RecordedEdit => ({
    edit,
    label,
    continuesGesture,
    madeAt,
  });
  const edits = log.route(start, position).edits.map((each) => recorded(each.entry, each.edit));
  const shortcut =
    start === nearest ? null : { checkpoint: nearest.checkpoint, edits: nearest.entry.index - start.entry.index };
  // Once the budget has taken every checkpoint from before the next edit, nothing leads to what lies ahead.
  const { entries, onTimeline } = log.isPastNextEntry(start) ? { entries: [], onTimeline: 0 } : log.after(entry);
  const editsAhead = entries.flatMap((each) =>
    each.edit
      ? { ...recorded(each, each.edit), description: each.description, reached: each.reached, undone: each.undone }
      : [],
  );
  const ahead = { reached: entry.reached, edits: editsAhead, onTimeline };
  return { origin, start: start.checkpoint, edits, shortcut, generation, population, description, recipe, ahead };
}

/** Logs a record as a new board, and makes the recorded position the present. */
export function appendRecord(log: Log, archive: Archive, record: BoardRecord, label: string): void {
  const { origin, start, edits, shortcut, description, ahead } = record;
  const recipeAfter = (count: number): Soup | null => (count === edits.length ? record.recipe : null);
  archive.append({ label, origin, description, recipe: recipeAfter(0) }, start.generation, start);
  const opening = log.present.entry;
  for (const [index, logged] of [...edits, ...ahead.edits].entries()) {
    log.runTo(logged.madeAt);
    archive.append({ description, ...logged, recipe: recipeAfter(index + 1), isRestored: true }, logged.madeAt);
  }
  const moveTo = (count: number, generation: number): void =>
    log.moveTo({ entry: log.at(opening.index + count) ?? opening, generation });
  for (const [index, { reached }] of [ahead, ...ahead.edits].entries()) moveTo(edits.length + index, reached);
  if (shortcut) {
    moveTo(shortcut.edits, shortcut.checkpoint.generation);
    archive.keep(shortcut.checkpoint);
  }
  moveTo(edits.length, record.generation);
  log.endTimelineAt(log.at(log.present.entry.index + ahead.onTimeline) ?? log.present.entry);
}

/** A new engine with the recorded board. */
export function replayRecord(
  record: BoardRecord,
  createEngine: EngineFactory,
  task: TaskOptions,
  jumper = new Jumper(),
): Promise<Engine> {
  const recent = sinceLastCheckpoint(record);
  const log = new Log(0);
  const archive = new Archive(log, Infinity);
  appendRecord(log, archive, recent, '');
  const { start } = recent;
  const from = { entry: log.at(log.present.entry.chapter) ?? log.present.entry, generation: start.generation };
  const options = { ...task, createEngine, jumper, offer: async () => false };
  return rebuild({ ...from, checkpoint: start, bytes: 0 }, log.route(from, log.present), options);
}

/** The same board, without the past that lies before its last checkpoint, and with nothing ahead. */
export function sinceLastCheckpoint(record: BoardRecord): BoardRecord {
  const { start, edits, shortcut, generation } = record;
  const ahead = { reached: generation, edits: [], onTimeline: 0 };
  return {
    ...record,
    start: shortcut?.checkpoint ?? start,
    edits: edits.slice(shortcut?.edits),
    shortcut: null,
    ahead,
  };
}

/** At most how many cell updates `replayRecord` takes. Filling and reading the board count as two generations. */
export function updatesToReplay(record: BoardRecord): number {
  const { start, edits } = sinceLastCheckpoint(record);
  const sizes = [start, ...edits.flatMap(({ edit }) => (edit.kind === 'resize' ? [edit.size] : []))];
  const cells = Math.max(...sizes.map(({ width, height }) => width * height));
  return cells * (record.generation - start.generation + 2);
}

export function recordBytes(record: BoardRecord): number {
  const checkpointBytes = packedBytes(record.start.patches) + packedBytes(record.shortcut?.checkpoint.patches ?? []);
  return allEdits(record).reduce((sum, edit) => sum + entryBytes(edit, null), checkpointBytes);
}

/** The size, rule and generation of the recorded board. */
export function setupAfter({ start, edits, generation }: BoardRecord): Required<BoardSetup> {
  const size = edits.flatMap(({ edit }) => (edit.kind === 'resize' ? edit.size : [])).at(-1);
  const rule = edits.map(({ edit }) => ruleSetBy(edit)).findLast(Boolean) ?? start.rule;
  return { ...setupOf(start), ...size, rule, generation };
}

/** Whether the user loaded the board or drew on it. */
export function holdsWork(record: BoardRecord): boolean {
  return record.origin.isLoaded || allEdits(record).some(isDrawing);
}

/** Whether it began empty and nothing was put on it. */
export function isBlank(record: BoardRecord): boolean {
  return !record.start.soup?.density && record.start.patches.length === 0 && !holdsWork(record);
}

/** The same object in every record of a board, until the next edit. */
export function lastEditOf({ edits, ahead }: BoardRecord): Edit | undefined {
  return (ahead.edits.at(-1) ?? edits.at(-1))?.edit;
}

function allEdits({ edits, ahead }: BoardRecord): Edit[] {
  return [...edits, ...ahead.edits].map(({ edit }) => edit);
}
