import { InputError } from '../core/errors.ts';
import { formatBytes } from '../core/text.ts';
import { toPlainLine } from './description.ts';
import { INVISIBLE } from './io/lines.ts';
import { MAX_JSON_ELEMENT_LENGTH, MAX_JSON_OUTLINE_LENGTH } from './limits.ts';
import { Tail } from './prose.ts';
import type { ReaderInput } from './reader.ts';

/** Enough of the outline's end to hold the key of an array that is opening. */
const OUTLINE_END_LENGTH = 100;

/** An object or a list within a list. */
export interface ListElement {
  /** Counts the lists, since keys may repeat. */
  readonly list: number;
  /** Empty if the list is the whole JSON. */
  readonly key: string;
  readonly text: string;
}

/**
 * Splits JSON that is too long for one string into parts that `JSON.parse` can take: the elements of its outermost
 * lists, and the outline, which is all the rest with `0` in the elements' places.
 *
 * A streaming parser such as @streamparser/json does not do instead. It stops at the first slip, before the rest of
 * the file can show that it is cut short or no snapshot at all; and it builds whatever nesting it meets, so that a
 * few megabytes of "[" take gigabytes of memory.
 */
export class JsonSplitter {
  /** Whether the last closing bracket has been seen. */
  isComplete = false;
  outline = '';
  /** How many lie within the JSON. */
  lineEnds = 0;
  readonly tail = new Tail();
  readonly #isWanted: (key: string) => boolean;
  /** A copy of the outline's end. Searching the outline itself would make the engine flatten all of it each time. */
  #outlineEnd = '';
  /** The text so far of the element that is being read. */
  #element: string | null = null;
  #depth = 0;
  #isInString = false;
  /** Whether the last chunk ended in a backslash that escapes the next character. */
  #isEscaped = false;
  /** The depth at which the lists open: 0 if the JSON is a list, and 1 if it is an object. */
  #listDepth = 1;
  #lists = 0;
  /** That of the list that is being split. */
  #key: string | null = null;

  /** `isWanted` picks the lists of an object by their keys. */
  constructor(isWanted: (key: string) => boolean) {
    this.#isWanted = isWanted;
  }

  /** Gives each element that ends in this chunk. */
  *feed(chunk: string): Generator<ListElement> {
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
        if (this.#depth <= this.#listDepth + 1) keepUpTo(index - 1);
        this.#open(symbol);
      } else if (--this.#depth === 0) {
        keepUpTo(index);
        this.isComplete = true;
      } else if (this.#depth === this.#listDepth + 1 && this.#element !== null) {
        keepUpTo(index);
        yield { list: this.#lists, key: this.#key ?? '', text: this.#element };
        this.#element = null;
        this.outline += '0';
      }
    }
    if (this.isComplete) this.tail.add(chunk.slice(kept));
    else keepUpTo(chunk.length);
  }

  #open(symbol: string): void {
    if (this.#depth === 0 && symbol === '[') this.#listDepth = 0;
    if (this.#depth === this.#listDepth) {
      const key = /"([^"]*)"\s*:$/.exec(this.#outlineEnd)?.[1] ?? '';
      this.#key = symbol === '[' && this.#isWanted(key) ? key : null;
      this.#lists++;
    }
    if (this.#depth === this.#listDepth + 1 && this.#key !== null) this.#element = '';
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
    for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) this.lineEnds++;
    if (this.#element === null) {
      this.outline += text;
      this.#outlineEnd = (this.#outlineEnd + text).trimEnd().slice(-OUTLINE_END_LENGTH);
    } else this.#element += text;
    const limit = this.#element === null ? MAX_JSON_OUTLINE_LENGTH : MAX_JSON_ELEMENT_LENGTH;
    if ((this.#element ?? this.outline).length > limit) {
      const problem = `a part of it is past the limit of ${formatBytes(limit)}`;
      throw new InputError(`This JSON is neither a snapshot nor a list of rows, or is corrupt: ${problem}.`);
    }
  }
}

/** The elements of the JSON that starts on the input's first line, those of each chunk together. */
export async function* splitJson(
  { readText, start, task }: ReaderInput,
  json: JsonSplitter,
): AsyncGenerator<ListElement[]> {
  // Forum markup has brackets too.
  const opening = start.raw.search(/\{|\[(?!code)/i);
  for await (const chunk of readText(start.offset + opening, task)) yield [...json.feed(chunk)];
}

/** `refusal` makes the error from the reason why the text is not JSON. */
export function parseJson(text: string, refusal: (reason: string) => InputError): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    // A web page may have put in blanks that JSON forbids. Replacing them before trying would change valid comments.
    const mended = text.replace(INVISIBLE, '').replaceAll('\u00a0', ' ');
    if (mended !== text) return parseJson(mended, refusal);
    throw refusal(describeSyntaxError(error));
  }
}

/** Leaves out the position, which counts from the start of an element or of the outline and not of the file. */
function describeSyntaxError(error: unknown): string {
  const message = error instanceof Error ? error.message : '';
  return toPlainLine(
    message.replace(/( in JSON)? at (position|line) .*| is not valid JSON$/s, '').replace(/\s+/g, ' '),
  );
}
