/**
 * The log has one entry for each action, with the generation at which it was made. Generations themselves need no
 * entry, since Life is deterministic: an entry and a generation, which together are a position, name one exact board.
 *
 * A new board does not follow from the one before it. Its entry has no edit, and opens a chapter. Within a chapter a
 * replay leads from any position to the later ones, but only a checkpoint leads into the chapter.
 */
import { clamp } from '../../core/geometry.ts';
import type { Soup } from '../../core/soup.ts';
import type { Description } from '../../formats/pattern.ts';
import { OVERHEAD_BYTES, packedBytes } from '../packed.ts';
import type { Era, Origin } from '../state.ts';
import type { Edit, InPlaceEdit } from './edit.ts';

export interface Entry {
  readonly label: string;
  /** Null for a new board, and for the log's first entry. */
  edit: Edit | null;
  /** Takes `edit` back. Null if that was too much to read. */
  inverse: InPlaceEdit | null;
  /** Whether it is undone together with the entry before, as the parts of one stroke are. */
  readonly continuesGesture: boolean;
  readonly description: Description | null;
  /** Whether it came out of a record, and was not made by an action just now. */
  readonly isRestored: boolean;
  /** The soup that the board equals after this entry, if any. */
  readonly recipe: Soup | null;

  readonly index: number;
  era: Era;
  /** Shared by all the entries of a chapter. */
  readonly origin: Origin;
  /** The index of the entry that opened this one's chapter. */
  readonly chapter: number;
  /** The board's generation just before the action. */
  readonly madeAt: number;
  /** The board's generation just after it, which differs from `madeAt` only for a new board. */
  readonly start: number;
  /** The bytes of all entries up to and including this one, forgotten ones too. */
  readonly endByte: number;
  /** The furthest generation that the board has run to from this entry. */
  reached: number;
  /** Set on the first entry of a gesture for as long as Undo has taken it back. */
  undone: Undone | null;
}

/** How things stood when Undo was pressed, so that Redo can put them back. */
export interface Undone {
  readonly generation: number;
  /** How many entries after the gesture's first were in effect, and how many were on the timeline. */
  readonly inEffect: number;
  readonly onTimeline: number;
}

const BLANK_ENTRY = {
  label: '',
  edit: null,
  inverse: null,
  continuesGesture: false,
  description: null,
  isRestored: false,
  recipe: null,
  undone: null,
};
const BLANK_ORIGIN: Origin = { link: '', isLoaded: false, isFromPlane: false };

/** What the log is told of an action. It works out the rest of the entry. Only a new board has an `origin`. */
export type NewEntry = Partial<Pick<Entry, keyof typeof BLANK_ENTRY | 'origin'>>;

/** One exact board: the entries up to this one, each at its generation, and then steps up to `generation`. */
export interface LogPosition {
  readonly entry: Entry;
  readonly generation: number;
}

/** The way from one position to a later one. It holds the edits itself, so the log may forget them meanwhile. */
export interface Route {
  readonly from: LogPosition;
  readonly to: LogPosition;
  readonly edits: readonly { readonly entry: Entry; readonly edit: Edit }[];
}

/** What an entry takes beside its cells. */
export const ENTRY_BYTES = 2 * OVERHEAD_BYTES;

export class Log {
  readonly #entries: Entry[] = [];
  #present: LogPosition;
  /** The index of the timeline's last entry. Those beyond it were undone or run past, and only Redo reaches them. */
  #timelineEnd = 0;

  constructor(generation: number) {
    this.#present = this.#push({}, 0, 0, generation, generation);
  }

  get present(): LogPosition {
    return this.#present;
  }

  /** The first entry is never replayed, and so is not counted. */
  get bytes(): number {
    return this.#last.endByte - this.#first.endByte;
  }

  /** The timeline's last generation. */
  get latest(): number {
    return this.positionAt(Infinity)?.entry.reached ?? this.#present.generation;
  }

  /** The board just before the last action, or before the start of its gesture. */
  get undoTarget(): LogPosition | null {
    let opening = this.#present.entry;
    for (let before = this.at(opening.index - 1); before; before = this.at(before.index - 1)) {
      if (!opening.continuesGesture || before === this.#first) return { entry: before, generation: opening.madeAt };
      opening = before;
    }
    return null;
  }

  get redoTarget(): LogPosition | null {
    return this.#redoFrom(this.#present);
  }

  /** Where Redo leads if it is pressed until the chapter ends. */
  get chapterEnd(): LogPosition {
    let end = this.#present;
    for (let next = this.#redoFrom(end); next?.entry.edit; next = this.#redoFrom(next)) end = next;
    return end;
  }

  /** The later entries of an entry's chapter, and how many of them lie on the timeline. */
  after(entry: Entry): { entries: Entry[]; onTimeline: number } {
    const entries: Entry[] = [];
    for (let next = this.at(entry.index + 1); next?.edit; next = this.at(next.index + 1)) entries.push(next);
    return { entries, onTimeline: clamp(this.#timelineEnd - entry.index, 0, entries.length) };
  }

  at(index: number): Entry | undefined {
    return this.#entries[index - this.#first.index];
  }

  /** False once an entry has been forgotten, or replaced by a new action after an Undo. */
  has(entry: Entry): boolean {
    return this.at(entry.index) === entry;
  }

  route(from: LogPosition, to: LogPosition): Route {
    const edits = this.#between(from.entry, to.entry).flatMap((entry) =>
      entry.edit ? [{ entry, edit: entry.edit }] : [],
    );
    return { from, to, edits };
  }

  /** Whether a replay leads from one position to the other. */
  leadsTo(from: LogPosition, to: LogPosition): boolean {
    if (from.entry === to.entry) return from.generation <= to.generation;
    return from.entry.chapter === to.entry.chapter && from.entry.index < to.entry.index && !this.isPastNextEntry(from);
  }

  /** After going back, the board can be run past the generation of a later edit without making that edit. */
  isPastNextEntry({ entry, generation }: LogPosition): boolean {
    return generation > (this.at(entry.index + 1)?.madeAt ?? Infinity);
  }

  /** The timeline's position at a generation, after the edits that were made in it. Null before the chapter starts. */
  positionAt(generation: number): LogPosition | null {
    let entry: Entry | undefined = this.#present.entry;
    while (entry && generation < entry.start) entry = entry.edit ? this.at(entry.index - 1) : undefined;
    if (!entry) return null;
    for (const next of this.#between(entry, this.at(this.#timelineEnd) ?? entry)) {
      if (!next.edit || next.madeAt > generation) break;
      entry = next;
    }
    return { entry, generation };
  }

  /** The edits that lead from the present straight back to `target`; null if any generation ran in between. */
  inversesTo(target: LogPosition): InPlaceEdit[] | null {
    const undone = this.#between(target.entry, this.#present.entry).reverse();
    const isDirect = undone.every((entry) => entry.inverse && entry.start === target.generation);
    if (undone.length === 0 || !isDirect || this.#present.generation !== target.generation) return null;
    return undone.flatMap((entry) => entry.inverse ?? []);
  }

  /** Adds an entry at the present, in place of whatever could be redone. */
  append(added: NewEntry, start: number): void {
    const { entry, generation } = this.#present;
    const index = entry.index + 1;
    this.dropFuture();
    this.#present = this.#push(added, index, added.edit ? entry.chapter : index, generation, start);
    this.#timelineEnd = index;
  }

  moveTo({ entry, generation }: LogPosition): void {
    this.#present = { entry, generation };
    entry.reached = Math.max(entry.reached, generation);
    this.#timelineEnd = this.isPastNextEntry(this.#present) ? entry.index : Math.max(this.#timelineEnd, entry.index);
  }

  runTo(generation: number): void {
    this.moveTo({ entry: this.#present.entry, generation });
  }

  /** Makes an entry the timeline's last. Later ones stay for Redo. */
  endTimelineAt(entry: Entry): void {
    this.#timelineEnd = entry.index;
  }

  /** Wraps the move to `undoTarget`. */
  async undo(move: () => Promise<void>): Promise<void> {
    const [{ entry, generation }, timelineEnd] = [this.#present, this.#timelineEnd];
    await move();
    this.endTimelineAt(this.#present.entry);
    const first = this.at(this.#timelineEnd + 1);
    if (first)
      first.undone = { generation, inEffect: entry.index - first.index, onTimeline: timelineEnd - first.index };
  }

  /** Wraps the move to `redoTarget`, which may be cancelled on the way. */
  async redo(move: () => Promise<void>): Promise<void> {
    const first = this.at(this.#present.entry.index + 1);
    try {
      await move();
    } finally {
      if (first?.undone && first.index <= this.#present.entry.index) {
        this.#timelineEnd = Math.min(first.index + first.undone.onTimeline, this.#last.index);
        first.undone = null;
      }
    }
  }

  dropFuture(): void {
    this.#timelineEnd = this.#present.entry.index;
    this.#entries.splice(this.#timelineEnd - this.#first.index + 1);
  }

  /** Drops the inverses, and gives every entry a new era, so that nothing that was filed under the old one is found. */
  forgetComputed(): void {
    for (const entry of this.#entries) {
      const before = entry.edit ? this.at(entry.index - 1) : undefined;
      entry.era = { start: entry.start, before: before?.era ?? null };
      entry.inverse = null;
    }
  }

  /** Makes an entry the first, to which only a checkpoint leads. */
  dropBefore(entry: Entry): void {
    this.#entries.splice(0, entry.index - this.#first.index);
    entry.edit = null;
    entry.inverse = null;
  }

  get #first(): Entry {
    return this.#entries[0] ?? this.#present.entry;
  }

  get #last(): Entry {
    return this.#entries.at(-1) ?? this.#present.entry;
  }

  #redoFrom(position: LogPosition): LogPosition | null {
    let entry = this.at(position.entry.index + 1);
    if (!entry) return null;
    const { undone, index } = entry;
    if (undone) return { entry: this.at(index + undone.inEffect) ?? entry, generation: undone.generation };
    for (let next = this.at(index + 1); next?.continuesGesture; next = this.at(next.index + 1)) entry = next;
    return { entry, generation: entry.start };
  }

  /** The entries after `from`, up to and including `to`. */
  #between(from: Entry, to: Entry): Entry[] {
    return this.#entries.slice(from.index - this.#first.index + 1, to.index - this.#first.index + 1);
  }

  #push(added: NewEntry, index: number, chapter: number, madeAt: number, start: number): LogPosition {
    const told = { ...BLANK_ENTRY, ...added };
    const last = this.#entries.at(-1);
    const endByte = (last?.endByte ?? 0) + entryBytes(told.edit, told.inverse);
    const before = told.edit ? last : undefined;
    const origin = before?.origin ?? added.origin ?? { ...BLANK_ORIGIN };
    const era = { start, before: before?.era ?? null };
    const entry = { ...told, index, era, origin, chapter, madeAt, start, endByte, reached: start };
    this.#entries.push(entry);
    return { entry, generation: start };
  }
}

export function comparePositions(a: LogPosition, b: LogPosition): number {
  return a.entry.index - b.entry.index || a.generation - b.generation;
}

export function logBytesBetween(from: LogPosition, to: LogPosition): number {
  return to.entry.endByte - from.entry.endByte;
}

export function entryBytes(edit: Edit | null, inverse: Edit | null): number {
  const cellBytes = (each: Edit | null): number => (each?.kind === 'stamp' ? packedBytes(each.patches) : 0);
  return ENTRY_BYTES + cellBytes(edit) + cellBytes(inverse);
}
