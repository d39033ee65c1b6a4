import { InputError } from '../../core/errors.ts';
import { formatCount } from '../../core/text.ts';
import { MAX_LINE_LENGTH } from '../limits.ts';

export interface TextLine {
  /** Counted from 1. */
  readonly number: number;
  /** Where the line starts in the file's text. */
  readonly offset: number;
  readonly raw: string;
  /** Without the blanks and the forum markup round it. */
  readonly text: string;
}

/** Marks that editors and web pages leave in text unseen: zero-width ones, and the end-of-file mark of DOS. */
export const INVISIBLE = /[\u200b-\u200f\u2060\ufeff\u00ad\cZ]/g;
const CODE_MARKUP = /^>[> ]*|\[\/?code(=\w*)?\]|<\/?(pre|code)>|^(```|~~~)\w*$|^`{1,3}|`{1,3}$/gi;

const TRAILING_BLANK = /[\s\u200b\cZ]/;
/** A `#` may also be a cell, so it opens a note only before a word or a count. */
const NOTE = /\s(?:#\s?(?:(?![ox])\p{L}|\p{L}{2}|[1-9])|<-|←|\/\/|!)/iu;

/** How much of a line past the limit is still passed on. */
const OVERLONG_START = 2 ** 17;

export function lineError(line: number, problem: string): InputError {
  return new InputError(`Line ${line}: ${problem}`);
}

export function isComment(text: string): boolean {
  return text.startsWith('#') || text.startsWith('!');
}

export function cleanLine(raw: string): string {
  const text = raw.trim();
  // Most lines of cells have no character that could be invisible or markup, and so skip the slow replacements.
  return /[^ -;?-Z]/.test(text) ? text.replace(INVISIBLE, '').replace(CODE_MARKUP, '').trim() : text;
}

/** Without a remark at its end, as in `OOO  <- bottom row` or `1 1 # last cell`. */
export function withoutNote(text: string): string {
  const start = text.search(NOTE);
  return start < 0 ? text : text.slice(0, start).trimEnd();
}

/** A comment line from its mark on. Unlike `text`, it keeps the joiners and backticks that belong to the comment. */
export function commentAsWritten({ raw, text }: Pick<TextLine, 'raw' | 'text'>): string {
  const start = raw.indexOf(text.charAt(0));
  let end = raw.length;
  while (end > start && TRAILING_BLANK.test(raw.charAt(end - 1))) end--;
  const comment = raw.slice(start, end);
  if (raw.slice(0, start).includes('`')) return comment.replace(/`{1,3}$/, '');
  return /\[code|<(pre|code)>/i.test(comment) ? comment : comment.replace(/(\[\/code\]|<\/(pre|code)>){1,2}$/i, '');
}

/**
 * Cuts text that begins at `start` into lines, and gives those of each chunk together. The start of a line past the
 * limit is given before the error, because a snapshot or RLE may be all on one line, and is recognised by its start.
 */
export async function* readLines(
  chunks: AsyncIterable<string>,
  start = { number: 1, offset: 0 },
): AsyncGenerator<TextLine[]> {
  let { number, offset } = start;
  let unfinished = '';
  const toLine = (raw: string): TextLine => {
    const line = { number: number++, offset, raw, text: raw && cleanLine(raw) };
    offset += raw.length + 1;
    return line;
  };
  for await (const chunk of chunks) {
    const raws = chunk.split('\n');
    raws[0] = unfinished + raws[0];
    if (raws[0].length > MAX_LINE_LENGTH) {
      yield [toLine(raws[0].slice(0, OVERLONG_START))];
      throw lineError(number - 1, `it is longer than the limit of ${formatCount(MAX_LINE_LENGTH)} characters.`);
    }
    unfinished = raws.pop() ?? '';
    yield raws.map(toLine);
  }
  if (unfinished) yield [toLine(unfinished)];
}
