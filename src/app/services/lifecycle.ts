import { Observable } from '../../core/observable.ts';

/** How the page gets its first board, and how it ends. */
export class Lifecycle {
  /** True once the first board is in place. */
  readonly isReady = new Observable(false);
  /** A feature may replace this to supply the first board for a link. It resolves to whether it has done so. */
  restore = async (_link: string): Promise<boolean> => false;
  /** A feature may replace this, to hear that a link has taken the place of another board. */
  afterLink = (): void => {};
  /** A feature may replace this. It runs with the board paused and still there, and by rejecting stops the quit. */
  beforeQuit = async (): Promise<void> => {};

  readonly #quitting = new AbortController();

  /** Aborted once the page has quit. Give it to listeners on the window and the document. */
  get signal(): AbortSignal {
    return this.#quitting.signal;
  }

  async quit(): Promise<void> {
    await this.beforeQuit();
    this.#quitting.abort();
  }
}
