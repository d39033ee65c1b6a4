/**
 * A pass lasts as long as its slowest thread. Cores differ in speed and strips in how much life they hold, so the slower
 * of two neighbouring threads hands slabs to the other.
 */
import { sum } from '../../core/geometry.ts';

/** So many slabs go from one strip to the next: down from the end of `upper`, or if negative up to it. */
export interface Handover {
  readonly upper: number;
  readonly slabs: number;
}

/** A slab goes only if the gap is this many times its cost. Two would just pay, and noise would move it to and fro. */
const LEAST_GAP_IN_SLABS = 3;
/** Slabs with life are copied on the way, and few at a time keep the memory for that small. */
const MOST_COPIED_SLABS = 8;

/**
 * `slabMs` has the time that each slab of each strip took, which is 0 where there was no life. Even and odd `turn`s
 * look at alternate boundaries, so that no strip is in two handovers at once.
 */
export function planHandovers(slabMs: readonly (readonly number[])[], turn: number, leastGapMs: number): Handover[] {
  return slabMs.flatMap((own, upper) => {
    const below = slabMs[upper + 1];
    if (!below || (upper + turn) % 2 === 1) return [];
    const gap = sum(own) - sum(below);
    if (Math.abs(gap) <= leastGapMs) return [];
    const slabs = gap > 0 ? countToGive(own.toReversed(), gap) : -countToGive(below, -gap);
    return slabs === 0 ? [] : [{ upper, slabs }];
  });
}

/** The costs start at the boundary. Slabs without life go only to reach one that has some. */
function countToGive(costs: readonly number[], gap: number): number {
  let count = 0;
  let copied = 0;
  let gapLeft = gap;
  for (const [index, cost] of costs.entries()) {
    if (cost === 0) continue;
    if (gapLeft < LEAST_GAP_IN_SLABS * cost || ++copied > MOST_COPIED_SLABS) break;
    gapLeft -= 2 * cost;
    count = index + 1;
  }
  return count;
}
