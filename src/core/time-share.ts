interface TimeShareOptions {
  /** The time, in milliseconds, that the work takes its share of. By default the wall clock. */
  readonly clock?: () => number;
  /** An assumed timing to start from. Pass 0 if the first run is unusually slow, say because it compiles a shader. */
  readonly firstCostMs?: number;
}

/**
 * Keeps recurring side work, such as drawing or counting, to a share of the time. The work is timed, and then has to
 * rest in proportion: work that took 10 ms and may have a fifth of the time is next due after 40 ms.
 */
export class TimeShare {
  readonly #clock: () => number;
  #recentCostsMs: number[];
  #endedAt = Number.NEGATIVE_INFINITY;

  constructor({ clock = () => performance.now(), firstCostMs }: TimeShareOptions = {}) {
    this.#clock = clock;
    this.#recentCostsMs = firstCostMs === undefined ? [] : [firstCostMs];
  }

  /** The median of the last three timings, so that one hiccup of the machine does not count. 0 until it has run. */
  get costMs(): number {
    const sorted = this.#recentCostsMs.toSorted((a, b) => a - b);
    return sorted[(sorted.length - 1) >> 1] ?? 0;
  }

  /** The work has just ended, and took so long. */
  record(costMs: number): void {
    this.#recentCostsMs = [...this.#recentCostsMs.slice(-2), costMs];
    this.#endedAt = this.#clock();
  }

  /** Does the work and records how long it took. Work that fails is not recorded. */
  async time<Result>(work: () => Promise<Result>): Promise<Result> {
    const start = performance.now();
    const result = await work();
    this.record(performance.now() - start);
    return result;
  }

  /** How long until the work is due, if it may take `share` of the time and start at most once in `periodMs`. */
  waitMs(share: number, periodMs = 0): number {
    const restMs = Math.max(this.costMs * (1 / share - 1), periodMs - (this.#recentCostsMs.at(-1) ?? 0));
    return Math.max(this.#endedAt + restMs - this.#clock(), 0);
  }

  isDue(share: number, periodMs = 0): boolean {
    return this.waitMs(share, periodMs) === 0;
  }
}
