/** Keeps some recurring work to a share of the time, by making it rest in proportion to what it took. */
export class Budget {
  #costMs = 0;
  #lastCostMs = 0;
  #endedAt = Number.NEGATIVE_INFINITY;

  /** The work has just ended. One slow turn, such as the one that compiles a shader, earns no long rest. */
  record(costMs: number, now = performance.now()): void {
    this.#costMs = Math.min(costMs, this.#lastCostMs);
    this.#lastCostMs = costMs;
    this.#endedAt = now;
  }

  /** How long until it may run again, if it is to take `share` of the time and start at most once in `periodMs`. */
  waitMs(share: number, periodMs: number, now = performance.now()): number {
    const restMs = Math.max(this.#costMs * (1 / share - 1), periodMs - this.#lastCostMs);
    return Math.max(this.#endedAt + restMs - now, 0);
  }
}
