/** What moving pictures need from the browser. Tests pass their own, and turn it by hand. */
export interface MotionClock {
  /** In milliseconds. */
  now(): number;
  /** Calls `draw` once, before the screen's next frame. */
  onNextFrame(draw: () => void): void;
  prefersReducedMotion(): boolean;
}

export function reducedMotionQuery(): MediaQueryList {
  return matchMedia('(prefers-reduced-motion: reduce)');
}

export function prefersReducedMotion(): boolean {
  return reducedMotionQuery().matches;
}

export const SCREEN_CLOCK: MotionClock = {
  now: () => performance.now(),
  onNextFrame: (draw) => requestAnimationFrame(draw),
  prefersReducedMotion,
};
