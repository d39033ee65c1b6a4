import { UnsupportedRuleError } from '../../core/errors.ts';
import { formatCount, quote } from '../../core/text.ts';
import { readComment } from '../comments.ts';
import { cleanLine, INVISIBLE, lineError } from '../io/lines.ts';
import { MAX_COMMENT_LENGTH, MAX_COORDINATE } from '../limits.ts';
import type { Metadata, StateScheme } from '../metadata.ts';
import { Tail } from '../prose.ts';
import { RunBatch } from '../runs.ts';

const [ZERO, NINE, DEAD, LIVE, NEWLINE] = [48, 57, 98, 111, 10];
const NO_COUNT = -1;
/** The end of a forum's or Markdown's code block also ends a pattern that lacks its `!`. */
const CLOSING_MARKUP = /^(`|~~~|[[<]\/(code|pre))/i;

/** For each scheme, the letters of its states and whether they are alive. */
const IS_ALIVE: Readonly<Record<StateScheme, Readonly<Record<string, boolean>>>> = {
  two: { '.': false, A: true, B: false, O: true },
  history: { '.': false, A: true, B: false, C: true, D: false, E: true },
  foreign: { '.': false, A: true },
};

/** Turns the runs of an RLE file, given in chunks that may break anywhere, into runs of live cells. */
export class RleBody {
  /** Whether the closing `!` was seen. */
  isClosed = false;
  readonly tail = new Tail();
  line: number;
  y = 0;

  readonly #batch = new RunBatch();
  readonly #states: StateScheme;
  readonly #metadata: Metadata;
  #x = 0;
  #count = NO_COUNT;
  #hasEnded = false;
  #comment: string | null = null;
  /** The last symbol, if it was `p` to `y`: with a capital after it, that is a state past 24. */
  #prefix = '';
  /** In a two-state file, `B` is the dead cell in capitals; but beside `A` or `.` it is a third state. */
  #capitalBs = 0;
  #firstCapitalBLine = 0;
  #hasStateLetters = false;
  /** Cells of states that the rule does not have, which were read as dead. */
  #otherStates = 0;

  constructor(firstLine: number, states: StateScheme, metadata: Metadata) {
    this.line = firstLine;
    this.#states = states;
    this.#metadata = metadata;
  }

  async *runs(chunks: AsyncIterable<string>): AsyncGenerator<RunBatch> {
    for await (const chunk of chunks) {
      this.#batch.clear();
      let index = 0;
      while (index < chunk.length && !this.#hasEnded) {
        index = this.#comment === null ? this.#readRuns(chunk, index) : this.#readComment(chunk, index);
      }
      this.tail.add(chunk.slice(index));
      yield this.#batch;
    }
    this.#finish();
  }

  #finish(): void {
    if (this.#comment !== null) this.#readComment('\n', 0);
    if (this.#hasEnded && !this.isClosed && !CLOSING_MARKUP.test(this.tail.text))
      throw this.#unknownSymbol(this.tail.text.charAt(0));
    if (this.#count !== NO_COUNT && !this.isClosed) {
      throw lineError(this.line, `the pattern ends in the count ${this.#count}, so it seems to be cut short.`);
    }
    if (this.#capitalBs > 0 && this.#hasStateLetters) this.#dropState('B', this.#capitalBs, this.#firstCapitalBLine);
    if (this.#otherStates > 0)
      this.#metadata.warn(`Cells of other states were left dead: ${formatCount(this.#otherStates)}.`);
  }

  /** Reads the common symbols quickly, up to and including the first of any other kind. */
  #readRuns(text: string, start: number): number {
    let count = this.#count;
    let index = start;
    for (; index < text.length; index++) {
      const code = text.charCodeAt(index);
      if (code >= ZERO && code <= NINE) {
        count = 10 * Math.max(count, 0) + code - ZERO;
        if (count > MAX_COORDINATE) throw this.#pastLimit('a run is longer than');
      } else if (code === DEAD || code === LIVE) {
        this.#addCells(count, code === LIVE);
        count = NO_COUNT;
      } else if (code === NEWLINE) this.line++;
      else break;
    }
    this.#count = count;
    if (index > start) this.#prefix = '';
    if (index < text.length) this.#readSymbol(text.charAt(index));
    return index + 1;
  }

  #readSymbol(symbol: string): void {
    if (symbol === ' ' || symbol === '>') return;
    const prefix = this.#prefix;
    this.#prefix = symbol >= 'p' && symbol <= 'y' ? symbol : '';
    if (symbol === '$') this.#endRow();
    else if (symbol === '.' || (symbol >= 'A' && symbol <= 'X')) {
      this.#takeCells(this.#isLiveState(symbol === '.' ? symbol : prefix + symbol));
    } else if (this.#prefix) {
      // Under a rule of many states, the count belongs to the capital that follows.
      if (this.#states !== 'foreign') this.#takeCells(true);
    } else if (symbol === 'z') this.#takeCells(true);
    else if (symbol === '#') this.#comment = symbol;
    else if ('!`[<~'.includes(symbol)) {
      this.isClosed = symbol === '!';
      this.#hasEnded = true;
      if (!this.isClosed) this.tail.add(symbol);
    } else if (symbol.replace(INVISIBLE, '').trim() !== '') throw this.#unknownSymbol(symbol);
  }

  #endRow(): void {
    this.y += this.#lengthOf(this.#count);
    this.#x = 0;
    this.#count = NO_COUNT;
    if (this.y > MAX_COORDINATE) throw this.#pastLimit('the pattern is higher than');
  }

  #isLiveState(state: string): boolean {
    const isAlive = IS_ALIVE[this.#states][state];
    if (this.#states === 'two' && state === 'B') {
      this.#capitalBs += this.#lengthOf(this.#count);
      this.#firstCapitalBLine ||= this.line;
    }
    this.#hasStateLetters ||= state === 'A' || state === '.';
    if (isAlive === undefined) this.#dropState(state, this.#lengthOf(this.#count), this.line);
    return isAlive ?? false;
  }

  /** A state that the rule lacks refuses the file, unless the user has replaced the rule: then it is read as dead. */
  #dropState(state: string, cells: number, line: number): void {
    this.#otherStates += cells;
    if (this.#metadata.override) return;
    const problem =
      this.#states === 'history' && state === 'F'
        ? 'this LifeHistory pattern uses state 6 ("F"), which kills its neighbours, so it is not Life.'
        : `"${state}" belongs to a pattern with more states than its rule has.`;
    throw new UnsupportedRuleError(lineError(line, problem).message);
  }

  #takeCells(isAlive: boolean): void {
    this.#addCells(this.#count, isAlive);
    this.#count = NO_COUNT;
  }

  #addCells(count: number, isAlive: boolean): void {
    const length = this.#lengthOf(count);
    if (isAlive) this.#batch.add(this.#x, this.y, length);
    this.#x += length;
    if (this.#x > MAX_COORDINATE) throw this.#pastLimit('the pattern is wider than');
  }

  #lengthOf(count: number): number {
    if (count === 0) throw lineError(this.line, 'a run has the count 0. Was the letter "o" meant?');
    return count === NO_COUNT ? 1 : count;
  }

  #readComment(text: string, start: number): number {
    const lineEnd = text.indexOf('\n', start);
    const end = lineEnd < 0 ? text.length : lineEnd;
    const comment = this.#comment ?? '';
    this.#comment = comment.length > MAX_COMMENT_LENGTH ? comment : comment + text.slice(start, end);
    if (lineEnd >= 0) {
      const line = { number: this.line, raw: this.#comment, text: cleanLine(this.#comment) };
      readComment(line, this.#metadata, 'below');
      this.#comment = null;
    }
    return end;
  }

  #unknownSymbol(symbol: string): Error {
    return lineError(this.line, `${quote(symbol)} has no meaning in RLE. If the pattern is over, end it with "!".`);
  }

  #pastLimit(problem: string): Error {
    return lineError(this.line, `${problem} the limit of ${formatCount(MAX_COORDINATE)} cells.`);
  }
}
