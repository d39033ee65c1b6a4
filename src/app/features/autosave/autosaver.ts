import { TimeShare } from '../../../core/time-share.ts';
import { type BoardRecord, isBlank } from '../../../simulation/history/history.ts';
import type { Origin, SimulationState } from '../../../simulation/state.ts';
import type { App } from '../../app.ts';
import { setOwnSaveId } from './own-save.ts';
import { prune } from './prune.ts';
import { type Draft, isWork, Slot } from './slot.ts';
import { SaveStore } from './store.ts';

/** The least rest after a write, and the share of the time that writing may take. */
const LIMITS = { paused: { gapMs: 200, share: 1 / 3 }, running: { gapMs: 2000, share: 1 / 41 } };
const RETRY_MS = 5000;
const LONGEST_GAP_MS = 20_000;

/**
 * Gives every board a save of its own. It writes the present one whenever that has changed, and any other at the moment
 * when history leaves it behind. It never asks the GPU for anything.
 */
export class Autosaver {
  readonly store = new SaveStore();
  readonly #app: App;
  /** Undo can return to a board, which then goes on in the slot that it had. */
  readonly #slots = new WeakMap<Origin, Slot>();
  /** The writes under way. They never reject. */
  readonly #writes = new Map<Promise<void>, Slot>();
  readonly #time = new TimeShare();
  #presentSlot: Slot | null = null;
  #isDirty = false;
  #hasComplained = false;
  #hasAskedToPersist = false;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(app: App) {
    this.#app = app;
    const { simulation, viewer, lifecycle } = app;
    const noteChange = (): void => {
      this.#isDirty = true;
      this.#schedule();
    };
    simulation.subscribe((state, previous) => {
      if (isOtherBoard(state, previous)) noteChange();
      else if (state.isRunning !== previous.isRunning) this.#schedule();
    });
    viewer.camera.onChange(noteChange);
    simulation.bookmarks.onChange(noteChange);
    lifecycle.isReady.onChange(noteChange);
    lifecycle.signal.addEventListener('abort', () => {
      clearTimeout(this.#timer);
      void Promise.all(this.#writes.keys()).then(() => this.#presentSlot?.release());
    });
  }

  /** The id of the present board's save. */
  get presentId(): string | null {
    return this.#slots.get(this.#app.simulation.state.origin)?.id ?? null;
  }

  /** Whether closing the page now would lose more than a soup that its seed brings back. */
  get isAtRisk(): boolean {
    const slots = [this.#presentSlot, ...this.#writes.values()];
    return !this.#app.simulation.state.history.holdsBoard || slots.some((slot) => slot?.isAtRisk);
  }

  /** Tells it which slot a board belongs in, before that board becomes the present one. */
  expect(origin: Origin, slot: Slot): void {
    this.#slots.set(origin, slot);
  }

  /** Saves a board that another is replacing, and gives the id of its save. A blank one is not worth a save. */
  keepBoard(record: BoardRecord): string | null {
    const slot = this.#slotFor(record);
    const draft = this.#draftOf(record);
    this.#presentSlot = null;
    if (isBlank(record) && !isWork(draft)) {
      this.#slots.delete(record.origin);
      this.#track(
        slot,
        Promise.all(this.#writes.keys()).then(() => slot.discard()),
      );
      return null;
    }
    const warn = (error: unknown): void => {
      if (!isWork(draft) || slot.holdsWorkOf(draft)) throw error;
      const text =
        'The board that you have just left could not be autosaved. To keep it, go back with Undo and use Save.';
      this.#app.notices.show(text, { kind: 'warning' });
    };
    // Undo may have returned to the board by the time that it is written.
    const release = (): unknown => slot === this.#presentSlot || slot.release();
    this.#track(slot, this.#write(slot, draft).catch(warn).finally(release));
    return slot.id;
  }

  /** The branch keeps the board's save, which holds most of it already, and the board goes on in a new one. */
  keepBranch(record: BoardRecord): string | null {
    const id = this.keepBoard(record);
    this.#slots.delete(record.origin);
    this.#isDirty = true;
    return id;
  }

  /** Starts to write whatever has changed at once, and waits for all writing to end. It never rejects. */
  async flush(): Promise<void> {
    const { simulation, lifecycle } = this.#app;
    const isStale = this.#isDirty || simulation.state.isRunning || this.#presentSlot?.hasFailed;
    if (isStale && lifecycle.isReady.value && !lifecycle.signal.aborted) this.#writePresent();
    await Promise.all(this.#writes.keys());
  }

  /** Says once why there is no autosave. */
  complain(error: unknown): void {
    if (this.#hasComplained) return;
    this.#hasComplained = true;
    const isFull = error instanceof Error && error.name === 'QuotaExceededError';
    const cause = isFull
      ? 'The browser’s storage is full, so the board cannot be autosaved. Deleting earlier boards (History folder) may help.'
      : 'The browser’s storage is unavailable, so the board cannot be autosaved.';
    this.#app.notices.show(`${cause} Use Save to keep it.`, { kind: 'warning' });
  }

  #schedule(): void {
    clearTimeout(this.#timer);
    if (!this.#isDirty || this.#writes.size > 0) return;
    const { gapMs, share } = LIMITS[this.#app.simulation.state.isRunning ? 'running' : 'paused'];
    const { costMs } = this.#time;
    const leastShare = costMs / (costMs + LONGEST_GAP_MS);
    const waitMs = this.#time.waitMs(
      Math.max(share, leastShare),
      costMs + (this.#presentSlot?.hasFailed ? RETRY_MS : gapMs),
    );
    this.#timer = setTimeout(() => this.flush(), waitMs);
  }

  #writePresent(): void {
    const { simulation } = this.#app;
    const record = simulation.record();
    this.#isDirty = false;
    // A page that lost the GPU while starting has no board of its own yet.
    if (!record || (simulation.state.isLost && isBlank(record))) return;
    const slot = this.#slotFor(record);
    const isFirstWrite = slot !== this.#presentSlot;
    this.#presentSlot = slot;
    setOwnSaveId(slot.id);
    const afterwards = (): void => {
      // The slot may have had to move.
      if (slot === this.#presentSlot) setOwnSaveId(slot.id);
      if (isFirstWrite) prune(this.store).catch((error: unknown) => this.complain(error));
    };
    this.#track(slot, this.#write(slot, this.#draftOf(record)).then(afterwards));
  }

  #draftOf(record: BoardRecord): Draft {
    const { simulation, viewer } = this.#app;
    return { record, bookmarks: simulation.bookmarks.of(record.origin), view: viewer.camera.value.pose };
  }

  #write(slot: Slot, draft: Draft): Promise<void> {
    if (isWork(draft)) this.#askToPersist();
    return slot.write(draft);
  }

  #track(slot: Slot, write: Promise<void>): void {
    const start = performance.now();
    const tracked = write
      .catch((error: unknown) => this.complain(error))
      .then(() => {
        this.#writes.delete(tracked);
        this.#time.record(performance.now() - start);
        this.#schedule();
      });
    this.#writes.set(tracked, slot);
  }

  #slotFor({ origin }: BoardRecord): Slot {
    const slot = this.#slots.get(origin) ?? new Slot(this.store);
    this.#slots.set(origin, slot);
    return slot;
  }

  /** Otherwise the browser may clear the storage to make room. Firefox asks the user, so it waits for a reason. */
  #askToPersist(): void {
    if (this.#hasAskedToPersist) return;
    this.#hasAskedToPersist = true;
    void navigator.storage?.persist().catch(() => false);
  }
}

function isOtherBoard(state: SimulationState, previous: SimulationState): boolean {
  const figures = ['revision', 'generation', 'population'] as const;
  return (
    figures.some((name) => state[name] !== previous[name]) || state.history.holdsBoard !== previous.history.holdsBoard
  );
}
