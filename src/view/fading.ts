/** Low flicker: how much of the last painting stays in the next. */
import { type Point, type Size, wrap } from '../core/geometry.ts';
import type { Display } from './display.ts';
import { type SampleWindow, sizeInSamples } from './samples.ts';

/** The old picture fades to 1/e in this time: slowly enough to calm three flashes a second. */
const FADE_MS = 300;
const FADE_ENDS_MS = 5 * FADE_MS;
/** A frame after a long gap still fades, or a slow run would cut from one generation to the next. */
const LONGEST_FADE_STEP_MS = 80;

export interface Fade {
  /** Where the new window starts in the earlier one. */
  readonly shift: Point;
  /** The share of the earlier painting that stays. */
  readonly persistence: number;
}

/**
 * Null where nothing of the earlier painting should stay. A paused board is always shown as it is.
 * `gatheredAt` is when the samples last changed.
 */
export function fadeFrom(
  earlier: { readonly window: SampleWindow; readonly at: number },
  { engine, display, isRunning }: { readonly engine: Size; readonly display: Display; readonly isRunning: boolean },
  window: SampleWindow,
  gatheredAt: number,
): Fade | null {
  const now = performance.now();
  if (!display.isLowFlicker || !isRunning || earlier.window.level !== window.level) return null;
  if (now - gatheredAt > FADE_ENDS_MS) return null;

  const lap = sizeInSamples(engine, window.level);
  const nearest = (distance: number, length: number): number => wrap(distance + (length >> 1), length) - (length >> 1);
  return {
    shift: { x: nearest(window.x - earlier.window.x, lap.width), y: nearest(window.y - earlier.window.y, lap.height) },
    persistence: Math.exp(-Math.min(now - earlier.at, LONGEST_FADE_STEP_MS) / FADE_MS),
  };
}
