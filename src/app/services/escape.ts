/** What Esc cancels: the thing that began last. */
export class EscapeStack {
  #entries: { cancel: () => void }[] = [];

  /**
   * Makes one press of Esc call `cancel`: the next press, or with 'last' the one after all else has been cancelled.
   * Call the returned function when there is no longer anything to cancel.
   */
  push(cancel: () => void, place: 'next' | 'last' = 'next'): () => void {
    const entry = { cancel };
    this.#entries = place === 'next' ? [...this.#entries, entry] : [entry, ...this.#entries];
    return () => {
      this.#entries = this.#entries.filter((other) => other !== entry);
    };
  }

  /** False if nothing was under way. */
  cancelLatest(): boolean {
    const latest = this.#entries.pop();
    latest?.cancel();
    return latest !== undefined;
  }
}
