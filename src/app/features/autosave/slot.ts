import { PartKeys } from './store.ts';

const SESSION_KEY = 'torus-life.autosave';
/** After a reload, how long to wait for the old page to release its lock. A duplicated tab never gets it. */
const HANDOVER_MS = 1000;

/** A save that this tab alone may write. It holds a Web Lock, which the browser releases even after a crash. */
export class Slot {
  readonly id: string;
  readonly release: () => void;
  keys = new PartKeys();

  private constructor(id: string, release: () => void) {
    this.id = id;
    this.release = release;
  }

  /** A new slot. There is no need to wait for its lock, because no other tab knows its id yet. */
  static create(): Slot {
    const id = crypto.getRandomValues(new Uint32Array(3)).join('-');
    const claimed = Slot.claim(id);
    return new Slot(id, () => void claimed.then((slot) => slot?.release()));
  }

  /** Null if another tab has it. Without locks, as over plain HTTP, any save but this tab's own may be another's. */
  static claim(id: string): Promise<Slot | null> {
    const isOwn = id === ownSaveId();
    if (!navigator.locks) return Promise.resolve(isOwn ? new Slot(id, () => {}) : null);
    const options = isOwn ? { signal: AbortSignal.timeout(HANDOVER_MS) } : { ifAvailable: true };
    return new Promise((resolve) => {
      const hold = (lock: Lock | null): Promise<void> | void =>
        lock ? new Promise((release) => resolve(new Slot(id, release))) : resolve(null);
      navigator.locks.request(`${SESSION_KEY}.${id}`, options, hold).catch(() => resolve(null));
    });
  }

  /** Makes this the save that a reload of the tab returns to. */
  remember(): void {
    try {
      sessionStorage.setItem(SESSION_KEY, this.id);
    } catch {
      // A reload then takes the newest save, which is this one unless another tab is open.
    }
  }
}

export function ownSaveId(): string | null {
  try {
    return sessionStorage.getItem(SESSION_KEY);
  } catch {
    return null;
  }
}
