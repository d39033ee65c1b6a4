/** A promise for the latest of several attempts. Whoever still waits when a new one begins gets the new one's outcome. */
export class Readiness {
  #settle: { resolve(): void; reject(error: unknown): void } | null = null;
  #promise = this.#begin();

  get promise(): Promise<void> {
    return this.#promise;
  }

  renew(): void {
    if (!this.#settle) this.#promise = this.#begin();
  }

  resolve(): void {
    this.#settle?.resolve();
    this.#settle = null;
  }

  reject(error: unknown): void {
    this.renew();
    this.#settle?.reject(error);
    this.#settle = null;
  }

  #begin(): Promise<void> {
    const promise = new Promise<void>((resolve, reject) => (this.#settle = { resolve, reject }));
    // The element shows the error, so it has been handled even if nobody awaits it.
    promise.catch(() => undefined);
    return promise;
  }
}
