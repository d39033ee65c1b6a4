/** WebGL has no event for a fence, so it is polled. This file says how often. */
import { yieldToEvents } from '../core/task.ts';

/** What waiting depends on, so that it can be tested for every browser. */
export interface Tab {
  isHidden(): boolean;
  /** In a hidden tab this takes a second or more. */
  sleep(ms: number): Promise<void>;
  yieldToEvents(): Promise<void>;
}

/** A `relaxed` wait polls less often, and suits a caller that has given the GPU more to go on with. */
export type Urgency = 'prompt' | 'relaxed';

export const THIS_TAB: Tab = {
  isHidden: () => typeof document !== 'undefined' && document.hidden,
  sleep: (ms) => new Promise((resolve) => setTimeout(resolve, ms)),
  yieldToEvents,
};

/** A fence shows within milliseconds of the GPU's falling idle, so a driver that takes this many does not block. */
const MOST_BLOCKS = 500;

/**
 * Gives a function to await before each look at one fence. A hidden tab's timers are too slow for that, so it calls
 * `blockUntilIdle` instead. Nobody sees it freeze.
 */
export function pausesBetweenPolls(
  tab: Tab,
  clock: () => number,
  urgency: Urgency,
  blockUntilIdle: () => void,
): () => Promise<void> {
  const start = clock();
  let blocks = 0;
  return async () => {
    if (!tab.isHidden() || blocks === MOST_BLOCKS) {
      return backOff(tab, urgency === 'prompt' ? clock() - start : Infinity);
    }
    await tab.yieldToEvents();
    blockUntilIdle();
    blocks++;
  };
}

/** Polling takes a software driver's cores from it, so it slows down as the wait goes on. */
async function backOff(tab: Tab, waitedMs: number): Promise<void> {
  if (waitedMs < 1) return tab.yieldToEvents();
  await tab.sleep(waitedMs < 6 ? 1 : 4);
  // Browsers hold back a timer set by a timer for 4 ms; a message in between lifts that.
  if (waitedMs < 6) await tab.yieldToEvents();
}
