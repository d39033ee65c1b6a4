import type { Era } from './state.ts';

/** The generations that the timeline spends in one era, from the era's start to `end`. */
export interface Stretch {
  readonly era: Era;
  readonly end: number;
}

/** A stretch, and then those before it in which any generation ran. */
export function* stretchesBackFrom(last: Stretch): Generator<Stretch> {
  yield last;
  for (let { era } = last; era.before; era = era.before) {
    if (era.before.start < era.start) yield { era: era.before, end: era.start };
  }
}
