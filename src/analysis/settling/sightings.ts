/** Two generations at which the board had the same hash. */
export interface Recurrence {
  readonly first: number;
  readonly again: number;
}

/**
 * The hashes that a run has had, in bounded memory. They may be taken at any generations: on a cycle, two of them
 * are sooner or later a whole number of periods apart.
 */
export class Sightings {
  readonly #generationOf = new Map<string, number>();
  readonly #capacity: number;

  constructor(capacity = 32_768) {
    this.#capacity = capacity;
  }

  add(generation: number, hash: string): Recurrence | null {
    const first = this.#generationOf.get(hash);
    if (first !== undefined) return first < generation ? { first, again: generation } : null;
    if (this.#generationOf.size >= this.#capacity) this.#thin();
    this.#generationOf.set(hash, generation);
    return null;
  }

  /** The last generation known to lie before the cycle, since whole periods later the board had another hash. */
  lastBeforeCycle(period: number): number | null {
    const phasesSeenLater = new Set<number>();
    for (const generation of [...this.#generationOf.values()].reverse()) {
      if (phasesSeenLater.has(generation % period)) return generation;
      phasesSeenLater.add(generation % period);
    }
    return null;
  }

  /**
   * Forgets half. Keeping the least hashes, not the newest, keeps a fair sample of the whole run,
   * so that a cycle with more sightings than there is room for is still noticed.
   */
  #thin(): void {
    const hashes = [...this.#generationOf.keys()].sort();
    for (const hash of hashes.slice(hashes.length >> 1)) this.#generationOf.delete(hash);
  }
}
