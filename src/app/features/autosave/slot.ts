import type { Bookmark } from '../../../formats/pattern.ts';
import { type BoardRecord, type Edit, holdsWork, lastEditOf, setupAfter } from '../../../simulation/history/history.ts';
import type { CameraPose } from '../../../view/camera.ts';
import { claimNewSave, claimSave, type SaveLock } from './lock.ts';
import { PartKeys, type Save, type SaveStore } from './store.ts';
import { SAVE_VERSION, type Summary } from './stored-form.ts';

/** A board that is to be saved. */
export interface Draft {
  readonly record: BoardRecord;
  readonly bookmarks: readonly Bookmark[];
  readonly view: CameraPose;
}

/** Whether the user loaded the board, drew on it or bookmarked it. */
export function isWork({ record, bookmarks }: Draft): boolean {
  return holdsWork(record) || bookmarks.length > 0;
}

/** What the user has made of a board. Running it and moving the view change neither of these. */
interface Work {
  readonly lastEdit: Edit | undefined;
  readonly bookmarks: readonly Bookmark[];
}

/** What this tab last knew a save to hold. */
interface Known extends Work {
  readonly id: string;
  readonly savedAt: number;
}

/**
 * The place in storage of one board. No other board is ever written there, and neither is this one if another tab has
 * the save open or has changed it: the slot then moves to a new id, and leaves that save alone.
 */
export class Slot {
  readonly #store: SaveStore;
  #id = newId();
  #keys = new PartKeys();
  #lock: SaveLock | null = null;
  /** Null until there is a save under `#id`. */
  #stored: Known | null = null;
  /** The save that this one is a copy of, until the copy is edited. */
  #original: Omit<Known, 'savedAt'> | null = null;
  #unsaved: Draft | null = null;
  #hasFailed = false;
  /** Work that a write must wait for. Other writes may overlap, since the database keeps them in order. */
  #blocker: Promise<unknown> | null = null;

  constructor(store: SaveStore) {
    this.#store = store;
  }

  /** The slot of a board that has been read from a save. `lock` is null if another tab has that open. */
  static of(store: SaveStore, { summary, record, keys }: Save, lock: SaveLock | null): Slot {
    const slot = new Slot(store);
    const { id, savedAt, copyOf, bookmarks } = summary;
    const work = workOf({ record, bookmarks });
    const originalId = lock ? copyOf : id;
    if (originalId !== null) slot.#original = { id: originalId, ...work };
    if (!lock) return slot;
    slot.#id = id;
    slot.#keys = keys;
    slot.#lock = lock;
    slot.#stored = { id, savedAt, ...work };
    return slot;
  }

  get id(): string {
    return this.#id;
  }

  get hasFailed(): boolean {
    return this.#hasFailed;
  }

  /** Whether the save has all of a board's edits and bookmarks, even if not its latest generation or view. */
  holdsWorkOf(draft: Draft): boolean {
    return isSameWork(workOf(draft), this.#stored);
  }

  /** Whether closing the page now would lose more than a soup that its seed brings back. */
  get isAtRisk(): boolean {
    const draft = this.#unsaved;
    if (!draft || (draft.record.recipe && draft.bookmarks.length === 0)) return false;
    const isWaitingEdit = this.#blocker !== null && !this.holdsWorkOf(draft);
    return this.#hasFailed || this.#keys.isWritingAhead || isWaitingEdit;
  }

  /** Unless it has to wait for a lock or a large write, it hands the work over before it returns, as a closing page needs. */
  async write(draft: Draft): Promise<void> {
    this.#unsaved = draft;
    try {
      if (!this.#stored) this.#lock ??= claimNewSave(this.#id);
      while (this.#blocker || !this.#lock?.isHeld) await (this.#blocker ?? this.#blockUntil(this.#reclaim()));
      if (this.#unsaved === draft) await this.#put(draft);
    } catch (error) {
      this.#hasFailed = true;
      throw error;
    }
  }

  /** Lets other tabs have the save. To be called when no write is under way. */
  async release(): Promise<void> {
    await this.#lock?.release();
  }

  /** Deletes the save, if it is still this tab's. To be called when no write is under way. */
  async discard(): Promise<void> {
    this.#unsaved = null;
    if (this.#lock?.isHeld) await this.#store.delete(this.#id).finally(() => this.release());
  }

  async #put(draft: Draft): Promise<void> {
    const work = workOf(draft);
    if (!isSameWork(work, this.#original)) this.#original = null;
    const summary = summarize(draft, this.#id, this.#original?.id ?? null);
    const writing = this.#store.write(summary, draft.record, this.#keys);
    await (this.#keys.isWritingAhead ? this.#blockUntil(writing) : writing);
    this.#stored = { id: summary.id, savedAt: summary.savedAt, ...work };
    // The success of an older write must not hide the failure of a newer one.
    if (this.#unsaved !== draft) return;
    this.#unsaved = null;
    this.#hasFailed = false;
  }

  /** Takes the save back after other tabs could have had it. */
  async #reclaim(): Promise<void> {
    await this.release();
    const lock = await claimSave(this.#id);
    const found = await this.#store.summary(this.#id).catch(() => null);
    if (lock && found && found.savedAt === this.#stored?.savedAt) {
      this.#lock = lock;
      return;
    }
    await lock?.release();
    this.#original = found && this.#stored;
    this.#id = newId();
    this.#keys = new PartKeys();
    this.#lock = claimNewSave(this.#id);
    this.#stored = null;
  }

  async #blockUntil(work: Promise<void>): Promise<void> {
    this.#blocker = Promise.allSettled([work]).then(() => (this.#blocker = null));
    await this.#blocker;
    await work;
  }
}

function workOf({ record, bookmarks }: Omit<Draft, 'view'>): Work {
  return { lastEdit: lastEditOf(record), bookmarks };
}

function isSameWork(work: Work, other: Work | null): boolean {
  if (!other || work.lastEdit !== other.lastEdit) return false;
  return JSON.stringify(work.bookmarks) === JSON.stringify(other.bookmarks);
}

function newId(): string {
  return crypto.getRandomValues(new Uint32Array(3)).join('-');
}

function summarize(draft: Draft, id: string, copyOf: string | null): Summary {
  const { record, bookmarks } = draft;
  const { x, y, zoom } = draft.view;
  const { width, height, rule, generation } = setupAfter(record);
  return {
    version: SAVE_VERSION,
    id,
    savedAt: Date.now(),
    link: record.origin.link,
    view: { x, y, zoom },
    width,
    height,
    ruleName: rule.name,
    generation,
    population: record.population,
    name: record.description?.name ?? null,
    isSoup: record.recipe !== null,
    holdsWork: isWork(draft),
    copyOf,
    bookmarks: [...bookmarks],
  };
}
