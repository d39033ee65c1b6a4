/** A record is one board's part of history as plain data. It is how a board leaves history, and how it comes back. */
import type { Soup } from '../../core/soup.ts';
import type { Description } from '../../formats/pattern.ts';
import { type Archive, bytesToRebuild } from './archive.ts';
import type { Checkpoint } from './checkpoint.ts';
import type { Edit } from './edit.ts';
import { type Entry, entryBytes, type Log, type LogPosition } from './log.ts';
import { packedBytes } from './packed.ts';

/** A record goes back to the board's start, so that Reset and Undo outlive a reload, if that adds no more than this. */
const MOST_BYTES_OF_PAST = 4 * 2 ** 20;

export interface BoardRecord {
  readonly start: Checkpoint;
  readonly edits: readonly (Pick<Entry, 'label' | 'continuesGesture' | 'madeAt'> & { readonly edit: Edit })[];
  /** A later checkpoint that saves replaying from the start, and how many of the edits it includes. */
  readonly shortcut: { readonly checkpoint: Checkpoint; readonly edits: number } | null;
  readonly generation: number;
  readonly description: Description | null;
  readonly recipe: Soup | null;
}

/** Null if no checkpoint leads to the position. */
export function recordOf(log: Log, archive: Archive, position: LogPosition): BoardRecord | null {
  const [earliest, nearest] = [archive.earliest(position), archive.nearest(position)];
  if (!earliest || !nearest) return null;
  const start = bytesToRebuild(earliest, nearest) <= MOST_BYTES_OF_PAST ? earliest : nearest;
  const edits = log
    .route(start, position)
    .edits.map(({ edit, entry: { label, continuesGesture, madeAt } }) => ({ edit, label, continuesGesture, madeAt }));
  const shortcut =
    start === nearest ? null : { checkpoint: nearest.checkpoint, edits: nearest.entry.index - start.entry.index };
  const { description, recipe } = position.entry;
  return { start: start.checkpoint, edits, shortcut, generation: position.generation, description, recipe };
}

/** Logs a record as a new board, and makes its end the present. */
export function appendRecord(log: Log, archive: Archive, record: BoardRecord, label: string): void {
  const { start, edits, shortcut, description } = record;
  for (let count = 0; count <= edits.length; count++) {
    const logged = edits[count - 1];
    const recipe = count === edits.length ? record.recipe : null;
    if (logged) {
      log.runTo(logged.madeAt);
      archive.append({ ...logged, description, recipe }, logged.madeAt);
    } else {
      archive.append({ label, description, recipe }, start.generation, start);
    }
    if (shortcut?.edits !== count) continue;
    log.runTo(shortcut.checkpoint.generation);
    archive.keep(shortcut.checkpoint);
  }
  log.runTo(record.generation);
}

export function recordBytes({ start, edits, shortcut }: BoardRecord): number {
  const checkpointBytes = packedBytes(start.patches) + packedBytes(shortcut?.checkpoint.patches ?? []);
  return edits.reduce((sum, { edit }) => sum + entryBytes(edit, null), checkpointBytes);
}

/** The same board, without the past that lies before its last checkpoint. */
export function sinceLastCheckpoint(record: BoardRecord): BoardRecord {
  const { edits, shortcut } = record;
  if (!shortcut) return record;
  return { ...record, start: shortcut.checkpoint, edits: edits.slice(shortcut.edits), shortcut: null };
}
