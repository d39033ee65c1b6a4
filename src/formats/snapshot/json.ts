import { InputError } from '../../core/errors.ts';
import { formatBytes } from '../../core/text.ts';

/** More than the base64 of the widest band. */
const LONGEST_PIECE = 2 ** 26;
const LONGEST_OUTLINE = 2 ** 23;
const OUTLINE_END_LENGTH = 40;

/**
 * Reads a JSON object that is too long for one string. It cuts out each object in one of the top-level arrays, and
 * leaves the rest, the outline, with `0` in their places. `JSON.parse` then judges each part.
 */
export class JsonPieces {
  /** Whether the object's closing brace has been seen. */
  isComplete = false;
  outline = '';
  readonly #arrayKey: RegExp;
  /** Kept apart, because looking into a string that is still being joined copies all of it. */
  #outlineEnd = '';
  #piece: string | null = null;
  #depth = 0;
  #isInString = false;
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
      } else if (this.#depth === 2 && this.#piece !== null) {
        keepUpTo(index);
        yield this.#piece;
        this.#piece = null;
        this.outline += '0';
      }
    }
    if (!this.isComplete) keepUpTo(chunk.length);
  }

  #open(symbol: string): void {
    if (this.#depth === 1) this.#isInArray = symbol === '[' && this.#arrayKey.test(this.#outlineEnd);
    if (this.#depth === 2 && this.#isInArray) this.#piece = '';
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
    if (this.#piece === null) {
      this.outline += text;
      this.#outlineEnd = (this.#outlineEnd + text).trimEnd().slice(-OUTLINE_END_LENGTH);
    } else this.#piece += text;
    if (this.outline.length > LONGEST_OUTLINE || (this.#piece?.length ?? 0) > LONGEST_PIECE) {
      const limit = formatBytes(this.#piece === null ? LONGEST_OUTLINE : LONGEST_PIECE);
      throw new InputError(`This JSON is not a snapshot, or is corrupt: a part of it is past the limit of ${limit}.`);
    }
  }
}
