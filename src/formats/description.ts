import { MAX_COMMENT_LENGTH } from './limits.ts';
import type { Description } from './pattern.ts';

/** Long comments are cut into lines, because Golly reads whatever follows a line's first 20,000 bytes as cells. */
const LONGEST_WRITTEN_LINE = /.{1,4000}/gu;

/** One line, without control characters that a terminal would obey, or marks that change the direction of text. */
export function toPlainLine(text: string): string {
  return toPlainComment(text).replaceAll('\t', ' ').trim();
}

/** A comment may hold a table or a drawing, so it keeps its indentation and its tabs. */
function toPlainComment(text: string): string {
  return text.replace(/(?!\t)[\p{Cc}\p{Cs}\u2028-\u202e\u2066-\u2069]/gu, ' ').trimEnd();
}

export function isDescribed({ name, author, comments }: Description): boolean {
  return Boolean(name || author || comments.some(Boolean));
}

export class DescriptionBuilder {
  /** Whether comments were left out for their length. */
  isCut = false;
  readonly #fields: { name?: string; author?: string } = {};
  readonly #comments: string[] = [];
  #length = 0;

  /** A second name or author is kept as a comment. */
  set(field: 'name' | 'author', text: string): void {
    if (this.#fields[field] !== undefined) this.addComment(text.trim());
    else if (this.#hasRoomFor(text) && toPlainLine(text)) this.#fields[field] = toPlainLine(text);
  }

  addComment(text: string): void {
    if (this.#hasRoomFor(text)) this.#comments.push(toPlainComment(text));
  }

  /** For formats that have only comments, and give the rest as `Name: …` and `Author: …`. */
  addLabelled(text: string): void {
    const label = /^(name|author)\s*:/i.exec(text);
    const field = label?.[1]?.toLowerCase() === 'name' ? 'name' : 'author';
    if (label && this.#fields[field] === undefined) this.set(field, text.slice(label[0].length));
    else this.addComment(text);
  }

  get hasName(): boolean {
    return this.#fields.name !== undefined;
  }

  build(): Description {
    return { ...this.#fields, comments: this.#comments };
  }

  #hasRoomFor(text: string): boolean {
    this.#length += text.length + 1;
    this.isCut = this.#length > MAX_COMMENT_LENGTH;
    return !this.isCut;
  }
}

/** What starts each kind of line in RLE and macrocell. The other formats have marks of their own. */
const HASH_MARKS = { name: '#N ', author: '#O ', comment: '#C ' };

/** The description as comment lines. Whatever it holds, no part of it can be read back as cells. */
export function commentLines({ name, author, comments }: Description, marks = HASH_MARKS): string[] {
  const marked = (mark: string, text: string): string[] =>
    (toPlainComment(text).match(LONGEST_WRITTEN_LINE) ?? ['']).map((part) => (mark + part).trimEnd());
  return [
    ...(name ? marked(marks.name, toPlainLine(name)) : []),
    ...(author ? marked(marks.author, toPlainLine(author)) : []),
    ...comments.flatMap((comment) => comment.split('\n')).flatMap((comment) => marked(marks.comment, comment)),
  ];
}
