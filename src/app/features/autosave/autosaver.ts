import { TimeShare } from '../../../core/time-share.ts';
import type { App } from '../../app.ts';
import { prune } from './prune.ts';
import { Slot } from './slot.ts';
import { SaveStore } from './store.ts';
import { SAVE_VERSION, type Summary } from './stored-form.ts';

/** The least rest after a write, and the share of the time that writing may take. */
const LIMITS = { paused: { gapMs: 200, share: 1 / 3 }, running: { gapMs: 2000, share: 1 / 41 } };
const RETRY_MS = 5000;
const LONGEST_GAP_MS = 20_000;

/** Writes the board and the view to this tab's save whenever they have changed. It never asks the GPU for anything. */
export class Autosaver {
  readonly store = new SaveStore();
  readonly #app: App;
  #slot: Slot | null = null;
  #isDirty = false;
  #hasFailed = false;
  #hasComplained = false;
  #isPruned = false;
  #writes = 0;
  #newestWrite = 0;
  #lastWrite: Promise<void> = Promise.resolve();
  readonly #time = new TimeShare();
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(app: App) {
    this.#app = app;
    const { simulation, viewer, lifecycle } = app;
    const noteChange = (): void => {
      this.#isDirty = true;
      this.#schedule();
    };
    simulation.subscribe((state, previous) => {
      const isOtherBoard = state.revision !== previous.revision || state.generation !== previous.generation;
      if (isOtherBoard || state.history.holdsBoard !== previous.history.holdsBoard) noteChange();
      else if (state.isRunning !== previous.isRunning) this.#schedule();
    });
    viewer.camera.onChange(noteChange);
    lifecycle.link.onChange(noteChange);
    lifecycle.signal.addEventListener('abort', () => this.#leaveSlot());
  }

  get slotId(): string | null {
    return this.#slot?.id ?? null;
  }

  /** Whether closing the page now would lose more than a soup that its seed brings back. */
  get isAtRisk(): boolean {
    const { history, recipe } = this.#app.simulation.state;
    return !history.holdsBoard || this.store.isWritingAhead || (this.#hasFailed && recipe === null);
  }

  /** Writes to this slot from now on. The save in the last one stays as it is. */
  use(slot: Slot = Slot.create()): void {
    this.#leaveSlot();
    this.#slot = slot;
    slot.remember();
    this.#isDirty = true;
    this.#isPruned = false;
    this.#schedule();
  }

  /** Brings the save up to date and stops writing to it. */
  async detach(): Promise<void> {
    await this.flush();
    this.#leaveSlot();
  }

  /** Starts a write at once if anything has changed, and waits for it. It never rejects. */
  flush(): Promise<void> {
    const slot = this.#slot;
    const { isRunning } = this.#app.simulation.state;
    if (this.store.isWritingAhead) return this.#lastWrite.then(() => this.flush());
    if (slot && (this.#isDirty || this.#hasFailed || isRunning)) this.#lastWrite = this.#write(slot);
    return this.#lastWrite;
  }

  /** Says once why there is no autosave. */
  complain(error: unknown): void {
    this.#hasFailed = true;
    if (this.#hasComplained) return;
    this.#hasComplained = true;
    const isFull = error instanceof Error && error.name === 'QuotaExceededError';
    const cause = isFull
      ? 'The browser’s storage is full, so the board cannot be autosaved. Deleting earlier boards (History folder) may help.'
      : 'The browser’s storage is unavailable, so the board cannot be autosaved.';
    this.#app.notices.show(`${cause} Use Save to keep it.`, { kind: 'warning' });
  }

  /** The lock is kept until the last write is over, so that no other tab takes a save that is about to change. */
  #leaveSlot(): void {
    const slot = this.#slot;
    this.#slot = null;
    clearTimeout(this.#timer);
    void this.#lastWrite.then(() => slot?.release());
  }

  #schedule(): void {
    clearTimeout(this.#timer);
    if (!this.#slot || !this.#isDirty || this.#writes > 0) return;
    const { gapMs, share } = LIMITS[this.#app.simulation.state.isRunning ? 'running' : 'paused'];
    const { costMs } = this.#time;
    const leastShare = costMs / (costMs + LONGEST_GAP_MS);
    const waitMs = this.#time.waitMs(Math.max(share, leastShare), costMs + (this.#hasFailed ? RETRY_MS : gapMs));
    this.#timer = setTimeout(() => this.flush(), waitMs);
  }

  async #write(slot: Slot): Promise<void> {
    const record = this.#app.simulation.record();
    this.#isDirty = false;
    if (!record) return;
    const start = performance.now();
    const number = ++this.#newestWrite;
    this.#writes++;
    try {
      await this.store.write(this.#summary(slot, record.generation), record, slot.keys);
      // Writes can overlap, and the success of an older one must not hide the failure of a newer one.
      if (number === this.#newestWrite) this.#hasFailed = false;
      if (!this.#isPruned) prune(this.store).catch((error: unknown) => this.complain(error));
      this.#isPruned = true;
    } catch (error) {
      this.complain(error);
    }
    this.#writes--;
    this.#time.record(performance.now() - start);
    this.#schedule();
  }

  #summary({ id }: Slot, generation: number): Summary {
    const { simulation, viewer, lifecycle } = this.#app;
    const { width, height, rule, description, recipe } = simulation.state;
    const { x, y, zoom } = viewer.camera.value.pose;
    return {
      version: SAVE_VERSION,
      id,
      savedAt: Date.now(),
      link: lifecycle.link.value,
      view: { x, y, zoom },
      width,
      height,
      ruleName: rule.name,
      generation,
      name: description?.name ?? null,
      isSoup: recipe !== null,
    };
  }
}
