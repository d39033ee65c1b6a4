import { type Rect, type Size, wholeRect } from '../../core/geometry.ts';

/** A stroke makes a few edits between two frames. Whoever is further behind is told that all has changed. */
const MOST_REMEMBERED = 256;

/** Numbers the changes to a board, and remembers where the latest edits were. */
export class ChangeLog {
  revision = 0;
  readonly #whole: Rect;
  /** The regions of the latest revisions, oldest first. */
  #edits: Rect[] = [];

  constructor(size: Size) {
    this.#whole = wholeRect(size);
  }

  /** Without a region, any cell may have changed. */
  add(region?: Rect): void {
    this.revision++;
    this.#edits = region ? [...this.#edits.slice(1 - MOST_REMEMBERED), region] : [];
  }

  since(revision: number): readonly Rect[] {
    const start = this.#edits.length - (this.revision - revision);
    return start < 0 ? [this.#whole] : this.#edits.slice(start);
  }
}
