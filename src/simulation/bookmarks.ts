import { Observable } from '../core/observable.ts';
import type { Bookmark } from '../formats/pattern.ts';
import type { Origin } from './state.ts';

/**
 * The bookmarks of every board. They belong to a board and not to a moment of it, so Undo and the timeline leave them
 * alone, and they come back whenever their board does.
 */
export class Bookmarks {
  readonly #lists = new WeakMap<Origin, readonly Bookmark[]>();
  readonly #changes = new Observable(0);

  of(board: Origin): readonly Bookmark[] {
    return this.#lists.get(board) ?? [];
  }

  set(board: Origin, bookmarks: readonly Bookmark[]): void {
    this.#lists.set(board, bookmarks);
    this.#changes.value++;
  }

  /** Calls `listener` after any board's bookmarks have been set, until the returned function is called. */
  onChange(listener: () => void): () => void {
    return this.#changes.onChange(listener);
  }
}
