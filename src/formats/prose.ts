/**
 * The lines round a pattern's cells. Every line that a reader does not take for cells comes here, so that none is
 * dropped in silence if it could be cells, a size, a rule or another pattern.
 */
import { quote } from '../core/text.ts';
import { type Line, type Position, readComment, ruleOfHashLine, watchForScript } from './comments.ts';
import { cleanLine, isComment, lineError } from './io/lines.ts';
import { MAX_COMMENT_LENGTH, MAX_PROSE_LINES } from './limits.ts';
import { JUDGED_LENGTH, mayHoldCells, pairIn, startsPattern } from './line-kinds.ts';
import type { Metadata } from './metadata.ts';
import { findRule } from './rule-line.ts';
import { parseSizeLine } from './size-line.ts';

/** What stands above each of several patterns: `Blinker:`, `Generation 2` or a line of dashes. */
const HEADING = /:[,;]*$|^(?:gen|generation|step|t)\W*\d|^[-=_#]{2,}$/i;
const UNREAD_TEXT = 'The text after the pattern is too long, and only its start was checked for more cells.';
const NAME_COMMENT = /^(?:#N\s|(?:!|#D)\s*name\s*:)/i;

export function readCommentOrProse(line: Line, metadata: Metadata, position: Position): void {
  if (isComment(line.text)) readComment(line, metadata, position);
  else readProse(line, metadata, position);
}

export function readProse(line: Line, metadata: Metadata, position: Position): void {
  const text = line.text.slice(0, JUDGED_LENGTH).replace(/\s{3,}/g, '  ');
  watchForScript(line, metadata);
  const rule = findRule(text);
  const isStated = rule?.kind === 'stated' || rule?.kind === 'alone';
  if (isStated && position === 'above') metadata.setRule(rule.text, line.number);
  else if (rule) metadata.mentionRule({ text: rule.text, line: line.number, isPassing: !isStated });
  else if (parseSizeLine(text) && !startsPattern(text)) metadata.doubt(line, 'it could be a size, but was skipped');
  else if (mayHoldCells(text)) {
    metadata.doubt(line, `it could be ${pairIn(text) ? 'a size or a cell' : 'cells'}, but was skipped`);
  }
}

/** Collects what follows the mark that closes a pattern, such as RLE's `!`. */
export class Tail {
  text = '';
  #isCut = false;

  add(text: string): void {
    if (this.text.length < MAX_COMMENT_LENGTH) this.text += text;
    else this.#isCut ||= text.trim() !== '';
  }

  read(firstLine: number, metadata: Metadata): void {
    const raws = this.text.trimEnd().split('\n');
    const lines = raws
      .slice(0, MAX_PROSE_LINES)
      .map((raw, index) => ({ number: firstLine + index, raw, text: cleanLine(raw) }));
    const next = lines.find(({ text }) => text !== '' && startsPattern(text));
    // Any comments here belong to the next pattern, so they are left out.
    if (next) {
      metadata.warnAboutNextPattern(next.number);
      return;
    }
    for (const line of lines) {
      const rule = ruleOfHashLine(line.text);
      if (rule) metadata.mentionRule({ text: rule, line: line.number, isPassing: false });
      else if (line.text.startsWith('#')) readComment(line, metadata, 'below');
      else if (line.text !== '') readProse(line, metadata, 'below');
    }
    if (this.#isCut || raws.length > lines.length) metadata.warn(UNREAD_TEXT);
  }
}

/**
 * Finds where a pattern ends in a format with no closing mark. If cells follow a line of prose, they are another
 * pattern when that line is set apart. Otherwise the "prose" was a broken line of cells, and the file is refused.
 */
export class PatternEnd {
  /** Whether another pattern has begun, or too much prose. The reader stops there. */
  isReached = false;
  readonly #metadata: Metadata;
  readonly #expected: string;
  #hasCells = false;
  #proseLines = 0;
  #isAfterBlank = false;
  /** The first line since the last cells that is not part of this pattern. */
  #interruption: Line | null = null;
  #isSetApart = false;

  /** `expected` says what a line should be, as in "a row of cells". */
  constructor(metadata: Metadata, expected: string) {
    this.#metadata = metadata;
    this.#expected = expected;
  }

  get hasCells(): boolean {
    return this.#hasCells;
  }

  /** Takes a blank line, a comment or prose. */
  sawOther(line: Line): void {
    if (line.text === '') {
      this.#isAfterBlank = true;
      return;
    }
    const isName = this.#hasCells && NAME_COMMENT.test(line.text);
    if (this.#hasCells && (startsPattern(line.text) || (isName && this.#metadata.description.hasName))) {
      this.reach(line);
      return;
    }
    readCommentOrProse(line, this.#metadata, this.#hasCells ? 'below' : 'above');
    if (isComment(line.text) && !isName) return;
    if (++this.#proseLines > MAX_PROSE_LINES) {
      this.isReached = true;
      this.#metadata.warn(UNREAD_TEXT);
    }
    this.#interruption ??= line;
    this.#isSetApart ||= isName || this.#isAfterBlank || HEADING.test(line.text.slice(0, JUDGED_LENGTH));
  }

  /** Gives false if the cells on this line belong to another pattern. */
  sawCells(): boolean {
    const interruption = this.#interruption;
    if (interruption && !this.#isSetApart && !this.#isAfterBlank) throw this.refuse(interruption);
    if (interruption && this.#hasCells) this.reach(interruption);
    this.#hasCells = true;
    this.#isAfterBlank = this.#isSetApart = false;
    this.#interruption = null;
    return !this.isReached;
  }

  /** Another pattern starts on this line, or on the title above it. */
  reach(line: Line): void {
    this.isReached = true;
    this.#metadata.warnAboutNextPattern((this.#interruption ?? line).number);
  }

  refuse(line: Line): Error {
    return lineError(line.number, `${quote(line.text)} is not ${this.#expected}.`);
  }
}
