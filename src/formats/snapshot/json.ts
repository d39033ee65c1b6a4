import { InputError } from '../../core/errors.ts';
import { formatBytes } from '../../core/text.ts';
import { MAX_SNAPSHOT_BAND_LENGTH, MAX_SNAPSHOT_FIELDS_LENGTH } from '../limits.ts';

/** Enough of the outline's end to hold the key of an array that is opening. */
const OUTLINE_END_LENGTH = 40;

/**
 * Splits a JSON object that is too long for one string into parts that `JSON.parse` can take: each element of one
 * top-level array, and the outline, which is all the rest with `0` in the elements' places.
 *
 * A streaming parser such as @streamparser/json does not do instead. It stops at the first slip, before the rest of
 * the file can show that it is cut short or no snapshot at all; and it builds whatever nesting it meets, so that a
 * few megabytes of "[" take gigabytes of memory.
 */
export class JsonSplitter {
  /** Whether the object's closing brace has been seen. */
  isComplete = false;
  outline = '';
  readonly #arrayKey: RegExp;
  /** A copy of the outline's end. Searching the outline itself would make the engine flatten all of it each time. */
  #outlineEnd = '';
  /** The text so far of the element that is being read. */
  #element: string | null = null;
  #depth = 0;
  #isInString = false;
  /** Whether the last chunk ended in a backslash that escapes the next character. */
  #isEscaped = false;
  #isInArray = false;

  constructor(arrayKey: string) {
    this.#arrayKey = new RegExp(`"${arrayKey}"\\s*:$`);
  }

  /** Gives the text of each element that ends in this chunk. */
  *feed(chunk: string): Generator<string> {
    const structure = /["{}[\]]/g;
    let kept = 0;
    const keepUpTo = (end: number): void => {
      this.#keep(chunk.slice(kept, end));
      kept = end;
    };
    for (let index = 0; index < chunk.length && !this.isComplete; ) {
      if (this.#isInString) {
        index = this.#skipString(chunk, index);
        continue;
      }
      structure.lastIndex = index;
      const symbol = structure.exec(chunk)?.[0];
      if (!symbol) break;
      index = structure.lastIndex;
      if (symbol === '"') this.#isInString = true;
      else if (symbol === '{' || symbol === '[') {
        if (this.#depth === 1 || this.#depth === 2) keepUpTo(index - 1);
        this.#open(symbol);
      } else if (--this.#depth === 0) {
        keepUpTo(index);
        this.isComplete = true;
      } else if (this.#depth === 2 && this.#element !== null) {
        keepUpTo(index);
        yield this.#element;
        this.#element = null;
        this.outline += '0';
      }
    }
    if (!this.isComplete) keepUpTo(chunk.length);
  }

  #open(symbol: string): void {
    if (this.#depth === 1) this.#isInArray = symbol === '[' && this.#arrayKey.test(this.#outlineEnd);
    if (this.#depth === 2 && this.#isInArray) this.#element = '';
    this.#depth++;
  }

  /** Gives the index after the string's closing quote, or the chunk's end. */
  #skipString(chunk: string, start: number): number {
    for (let from = start; ; ) {
      const quote = chunk.indexOf('"', from);
      const end = quote < 0 ? chunk.length : quote;
      let backslashes = 0;
      while (end - backslashes > from && chunk[end - backslashes - 1] === '\\') backslashes++;
      if (end - backslashes === from && this.#isEscaped) backslashes++;
      const isEscaped = backslashes % 2 === 1;
      this.#isEscaped = quote < 0 && isEscaped;
      if (quote < 0) return end;
      if (!isEscaped) {
        this.#isInString = false;
        return end + 1;
      }
      from = end + 1;
    }
  }

  #keep(text: string): void {
    if (this.#element === null) {
      this.outline += text;
      this.#outlineEnd = (this.#outlineEnd + text).trimEnd().slice(-OUTLINE_END_LENGTH);
    } else this.#element += text;
    const limit = this.#element === null ? MAX_SNAPSHOT_FIELDS_LENGTH : MAX_SNAPSHOT_BAND_LENGTH;
    if ((this.#element ?? this.outline).length > limit) {
      const problem = `a part of it is past the limit of ${formatBytes(limit)}`;
      throw new InputError(`This JSON is not a snapshot, or is corrupt: ${problem}.`);
    }
  }
}
