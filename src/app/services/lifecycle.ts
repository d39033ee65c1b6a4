import { Observable } from '../../core/observable.ts';

/** Gets the address's fragment, without its #. Resolves to true if it has put a board in place. */
export type Restorer = (link: string) => Promise<boolean>;

/** How the page gets its first board, and how it ends. */
export class Lifecycle {
  /** The fragment that the board last came from, without its #; empty if there was none. */
  readonly link = new Observable('');
  /** True once the first board is in place. */
  readonly isReady = new Observable(false);

  readonly #quitting = new AbortController();
  readonly #restorers: Restorer[] = [];
  readonly #quitHooks: (() => unknown)[] = [];

  /** Aborted once the page has quit. Give it to listeners on the window and the document. */
  get signal(): AbortSignal {
    return this.#quitting.signal;
  }

  /** Lets a feature supply the first board. If none does, it comes from the link, or else is a soup. */
  onStartUp(restorer: Restorer): void {
    this.#restorers.push(restorer);
  }

  /** `hook` is awaited with the run paused and the board still on the GPU. */
  onQuit(hook: () => unknown): void {
    this.#quitHooks.push(hook);
  }

  async restore(link: string): Promise<boolean> {
    for (const restorer of this.#restorers) {
      if (await restorer(link)) return true;
    }
    return false;
  }

  /** Rejects if a hook fails, and then the page does not quit. */
  async quit(): Promise<void> {
    for (const hook of this.#quitHooks) await hook();
    this.#quitting.abort();
  }
}
