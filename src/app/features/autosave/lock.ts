/** Keeps two tabs from writing one save. A lock ends with its tab, even after a crash. */

export interface SaveLock {
  /** False once it is released, or another tab has taken it. */
  readonly isHeld: boolean;
  release(): Promise<void>;
}

const PREFIX = 'torus-life.autosave.';
/** After a reload, how long to wait for the old page to release its lock. A duplicated tab never gets it. */
const HANDOVER_MS = 1000;
/** Without Web Locks, how long a tab waits for another to say that it has the save. */
const ANSWER_MS = 400;

/** Null if another tab has the save. `wasOwn` says that this tab had it before it was reloaded. */
export function claimSave(id: string, wasOwn = false): Promise<SaveLock | null> {
  // A page served over plain http has no Web Locks.
  return navigator.locks ? claimWebLock(PREFIX + id, wasOwn) : claimByAsking(PREFIX + id);
}

/** For a new id, which no other tab knows yet, so there is no need to wait. */
export function claimNewSave(id: string): SaveLock {
  if (!navigator.locks) return answerFor(new BroadcastChannel(PREFIX + id));
  const claimed = claimWebLock(PREFIX + id, false);
  return lockThatEndsBy(async () => (await claimed)?.release());
}

function claimWebLock(name: string, wasOwn: boolean): Promise<SaveLock | null> {
  const options = wasOwn ? { signal: AbortSignal.timeout(HANDOVER_MS) } : { ifAvailable: true };
  return new Promise((resolve) => {
    const hold = (letGo: (value: null) => void): void =>
      resolve(
        lockThatEndsBy(async () => {
          letGo(null);
          await released;
        }),
      );
    const released = navigator.locks
      .request(name, options, (lock) => (lock ? new Promise(hold) : resolve(null)))
      .catch(() => resolve(null));
  });
}

/** A question is the time at which it was asked, and an answer is null. */
function claimByAsking(name: string): Promise<SaveLock | null> {
  const channel = new BroadcastChannel(name);
  return new Promise((resolve) => {
    const timer = setTimeout(() => resolve(answerFor(channel)), ANSWER_MS);
    // Another tab's question counts too: if two ask at once, neither gets the save.
    channel.onmessage = () => {
      clearTimeout(timer);
      channel.close();
      resolve(null);
    };
    channel.postMessage(Date.now());
  });
}

function answerFor(channel: BroadcastChannel): SaveLock {
  const lock = lockThatEndsBy(async () => channel.close());
  channel.onmessage = ({ data: askedAt }: MessageEvent<number | null>) => {
    // A tab that was busy or frozen answers too late, and must assume that the other has taken the save.
    if (askedAt === null || Date.now() - askedAt > ANSWER_MS / 2) void lock.release();
    else channel.postMessage(null);
  };
  return lock;
}

function lockThatEndsBy(end: () => Promise<void>): SaveLock {
  const lock = {
    isHeld: true,
    release(): Promise<void> {
      lock.isHeld = false;
      return end();
    },
  };
  return lock;
}
