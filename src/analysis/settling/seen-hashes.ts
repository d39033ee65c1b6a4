/** Two generations at which the board had the same hash. */
export interface Recurrence {
  readonly first: number;
  readonly again: number;
}

/**
 * The hashes that a run has had, in bounded memory. They may be taken at any generations: on a cycle, two of them
 * are sooner or later a whole number of periods apart.
 */
export class SeenHashes {
  readonly #generationOf = new Map<string, number>();
  readonly #capacity: number;

  constructor(capacity = 32_768) {
    this.#capacity = capacity;
  }

  /** Remembers a hash, and says when it was first seen if that was at an earlier generation. */
  add(generation: number, hash: string): Recurrence | null {
    const first = this.#generationOf.get(hash);
    if (first !== undefined) return first < generation ? { first, again: generation } : null;
    if (this.#generationOf.size >= this.#capacity) this.#thin();
    this.#generationOf.set(hash, generation);
    return null;
  }

  /**
   * The last generation that is known to lie before the cycle. Each hash is kept only once, so if two kept generations
   * are a whole number of periods apart, their boards differed and the earlier one was not yet on the cycle.
   */
  lastBeforeCycle(period: number): number | null {
    const phasesSeenLater = new Set<number>();
    for (const generation of [...this.#generationOf.values()].reverse()) {
      if (phasesSeenLater.has(generation % period)) return generation;
      phasesSeenLater.add(generation % period);
    }
    return null;
  }

  /**
   * Forgets half of the hashes. Keeping the smallest rather than the newest leaves a fair sample of the
   * whole run, so that a cycle with more hashes than there is room for is still noticed.
   */
  #thin(): void {
    const hashes = [...this.#generationOf.keys()].sort();
    for (const hash of hashes.slice(hashes.length >> 1)) this.#generationOf.delete(hash);
  }
}
