import { formatCount } from '../../core/text.ts';
import type { Era, Skipped } from '../state.ts';
import { stretchesBackFrom } from '../stretch.ts';

/** Remembers where the timeline was crossed in jumps, so that whoever watches a board can say what it did not see. */
export class SkippedGenerations {
  readonly #byEra = new WeakMap<Era, Skipped>();
  #hasAny = false;

  add(era: Era, skipped: Skipped): void {
    if (skipped.to - skipped.from < 2) return;
    this.#byEra.set(era, joined(this.#byEra.get(era), skipped));
    this.#hasAny = true;
  }

  /** From the first jump to the last, on the timeline that leads to a board. */
  upTo(last: Era, generation: number): Skipped | null {
    if (!this.#hasAny) return null;
    let all: Skipped | null = null;
    for (const { era, end } of stretchesBackFrom({ era: last, end: generation })) {
      const own = this.#byEra.get(era);
      if (own && own.from < end) all = joined(all, { from: own.from, to: Math.min(own.to, end) });
    }
    return all;
  }
}

export function describeSkipped({ from, to }: Skipped): string {
  return `Jumps skipped generations between ${formatCount(from)} and ${formatCount(to)}.`;
}

function joined(one: Skipped | null | undefined, other: Skipped): Skipped {
  return one ? { from: Math.min(one.from, other.from), to: Math.max(one.to, other.to) } : other;
}
