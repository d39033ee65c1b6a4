import { isComment, type TextLine } from '../io/lines.ts';
import { parseSizeLine } from '../size-line.ts';
import { findDialect, type TableDialect } from './dialect.ts';
import { isAllNumbers } from './fields.ts';
import { Legend } from './legend.ts';
import { isRuler, mayBeHashRow, type Row, resemblesRow, SPREADSHEET_ERROR, spellRow } from './row.ts';
import { EMPTY, hasLiveCell, STRANGER } from './symbols.ts';

const NO_ROW: Row = { cells: STRANGER, stranger: STRANGER, spacing: 'joined' };

/**
 * What a grid's first lines show about all of it. One line cannot tell whether `#####` is a banner or five cells, or
 * whether `10` is a size or two cells; the rows round it can.
 */
export class Survey {
  readonly dialect: TableDialect;
  /** Whether dead cells are left empty. If not, empty fields round the grid are only padding. */
  readonly hasEmptyCells: boolean;
  /** As in a drawing in `.` and `0`, where the zeros are the only thing that can be alive. */
  readonly isZeroAlive: boolean;
  readonly #legend = new Legend();
  /** The length that most rows have. */
  readonly #width: number;
  readonly #isRectangle: boolean;
  /** The number of the last line of text above the cells. A spreadsheet's empty rows above it are not the grid's. */
  readonly #lastTitle: number;
  /** Whether each line is a row or text, by its number. Blank lines are left out. */
  readonly #kinds = new Map<number, 'row' | 'text'>();
  /** Lines of nothing but `#` that frame a title. */
  readonly #frames = new Set<string>();

  constructor(sample: readonly TextLine[], lineAbove: TextLine | undefined) {
    const lines = lineAbove ? [lineAbove, ...sample] : sample;
    this.dialect = findDialect(lines);
    const spelt = lines.map((line) => ({ line, row: spellRow(line, this.dialect) }));
    for (const { line, row } of spelt) if (line.text) this.#kinds.set(line.number, row.stranger ? 'text' : 'row');
    for (const [index, { text, number }] of lines.entries()) {
      const isAboveTitle = /^#+\s*\p{L}{2}/u.test(lines[index + 1]?.text ?? '');
      if (isAboveTitle && /^#{2,}$/.test(text) && this.#kinds.get(number - 1) !== 'row') this.#frames.add(text);
    }

    const whole = spelt.filter(({ row }) => row.cells !== '' && !row.stranger);
    const telling = whole.filter(({ row }) => !isRuler(row));
    this.#width = commonest((telling.length > 0 ? telling : whole).map(({ row }) => row.cells.length));
    const above = spelt.filter(({ line }) => line.number < (telling[0]?.line.number ?? 0));
    this.#lastTitle = above.findLast(({ row }) => row.stranger)?.line.number ?? 0;
    const cells = telling.filter(({ line, row }) => !this.isHeading(line, row));
    // If another symbol stands for live cells, the lines that start with "#" are comments.
    const plain = cells.filter(({ line }) => !isComment(line.text));
    const rows = (plain.some(({ row }) => hasLiveCell(row.cells)) ? plain : cells).map(({ row }) => row);

    const symbols = [...new Set(rows.map(({ cells }) => cells).join(''))].sort().join('');
    this.isZeroAlive = /^ ?([.-]0|0_)$/.test(symbols);
    for (const row of rows) if (this.#legend.learn(this.#withLiveZeros(row))) break;
    this.#isRectangle = rows.every(({ cells }) => cells.length === this.#width);
    const isTable = (rows.length > 0 ? rows : whole.map(({ row }) => row)).some(({ spacing }) => spacing === 'fields');
    this.hasEmptyCells = isTable && !(this.#legend.dead && fillSameColumns(rows));
  }

  spell(line: TextLine): Row {
    if (isComment(line.text) && !mayBeHashRow(line, this.dialect)) return NO_ROW;
    return this.#withLiveZeros(spellRow(line, this.dialect));
  }

  /** Whether a line above the first row only looks like a row, as a size does. */
  isHeading({ text, number }: TextLine, { cells, spacing, stranger }: Row): boolean {
    if (number < this.#lastTitle && cells.trim() === '') return true;
    const fits = cells.length === this.#width;
    if (fits && spacing === 'joined' && this.#width > 1) return false;
    if (stranger) return parseSizeLine(text) !== null || (!fits && this.#width > 0 && isAllNumbers(text));
    return !fits && !cells.includes(EMPTY) && parseSizeLine(text) !== null;
  }

  /** Whether the line is meant as a row, even if it has a slip in it. */
  isRow(line: TextLine, row: Row): boolean {
    if (SPREADSHEET_ERROR.test(line.text)) return true;
    if (isComment(line.text) && !(/^#?$/.test(this.#legend.live) && mayBeHashRow(line, this.dialect))) return false;
    if (row.stranger) return resemblesRow(line, this.dialect);
    return !isRuler(row) || !this.#isDecoration(line, row);
  }

  /** Whether a line that is not taken for a row would have fitted among them. */
  mayBeRow(line: TextLine): boolean {
    const row = this.spell(line);
    if (this.hasEmptyCells && row.stranger && row.cells.length === this.#width && row.cells.startsWith(EMPTY))
      return !this.dialect.hasLabels;
    const { text } = line;
    if (/^#[#.]*\.[#.]*$/.test(text)) return true;
    const isMarkdownTitle = /^#+ \p{Lu}\p{Ll}/u.test(text) && this.#kinds.get(line.number - 1) !== 'row';
    if (!text.startsWith('#') || isMarkdownTitle) return false;
    const fits = !row.stranger && row.cells.length === this.#width;
    const startsAsRow = this.#legend.live === '#' && /^#(?:$|[#._-])/.test(text) && !this.#frames.has(text);
    return this.#isBeside(line, 'row') ? fits || startsAsRow : fits && startsAsRow;
  }

  #withLiveZeros(row: Row): Row {
    return this.isZeroAlive ? { ...row, cells: row.cells.replaceAll('0', 'O') } : row;
  }

  #isDecoration(line: TextLine, { cells }: Row): boolean {
    const { dead, live, isNumeric } = this.#legend;
    const symbol = cells.trim().charAt(0);
    if (symbol === '') return false;
    if (symbol !== '#' && dead && symbol !== dead) return true;
    const isAmongText = this.#isBeside(line, 'text') && !this.#isBeside(line, 'row');
    if (dead + live === '') return isAmongText && (symbol !== '#' || cells.length !== this.#width);
    const mustFit = isNumeric || (this.#isRectangle && this.#isBeside(line, 'text'));
    return isAmongText || (mustFit && cells.length !== this.#width);
  }

  #isBeside({ number }: TextLine, kind: 'row' | 'text'): boolean {
    return this.#kinds.get(number - 1) === kind || this.#kinds.get(number + 1) === kind;
  }
}

/** Whether each row has something in the same columns, with none left empty between them. */
function fillSameColumns(rows: readonly Row[]): boolean {
  const [shape = '', ...others] = new Set(rows.map(({ cells }) => cells.trimEnd().replace(/\S/g, '.')));
  return others.length === 0 && !shape.trimStart().includes(EMPTY);
}

/** Of equally common values, the last. */
function commonest(values: readonly number[]): number {
  const counts = new Map<number, number>();
  let best = 0;
  for (const value of values) {
    counts.set(value, (counts.get(value) ?? 0) + 1);
    if ((counts.get(value) ?? 0) >= (counts.get(best) ?? 0)) best = value;
  }
  return best;
}
