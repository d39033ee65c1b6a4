import type { Notices } from './services/notices.ts';

/** Gives a function that starts `work`. Calls that come while it is under way make it run once more afterwards. */
export function refresher(notices: Notices, work: () => Promise<void>): () => void {
  let isStale = false;
  let isWorking = false;
  return async () => {
    isStale = true;
    if (isWorking) return;
    isWorking = true;
    while (isStale) {
      isStale = false;
      await notices.attempt(work);
    }
    isWorking = false;
  };
}
