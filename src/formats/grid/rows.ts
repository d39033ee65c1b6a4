import { formatCount, formatSize } from '../../core/text.ts';
import { lineError, type TextLine } from '../io/lines.ts';
import { checkArraySize } from '../limits.ts';
import type { Metadata } from '../metadata.ts';
import type { RunBatch } from '../runs.ts';
import { Legend } from './legend.ts';
import { type Row, spellRow } from './row.ts';
import { addRuns, DEAD_SYMBOLS, EMPTY } from './symbols.ts';

const BLANKS_PROBLEM = 'the blanks could be dead cells or just spacing. Write dead cells as ".".';

/** The rows of a grid so far. It refuses those that could mean more than one board. */
export class GridRows {
  readonly legend = new Legend();
  readonly size = { width: 0, height: 0 };
  readonly #hasEmptyCells: boolean;
  #first: { line: TextLine; row: Row } | undefined;
  #endsInDeadCell = false;
  /** The first row that is not as long as the first. */
  #uneven: { line: TextLine; row: Row } | undefined;
  /** The first row with blanks, while no symbol for dead cells has been seen. */
  #gappy: TextLine | undefined;

  constructor(hasEmptyCells: boolean) {
    this.#hasEmptyCells = hasEmptyCells;
  }

  get isPlaintext(): boolean {
    return this.legend.isPlaintext && this.#first?.row.spacing !== 'fields';
  }

  /** Whether every cell is written, as programs do. They would write a dead row in full, and not as a blank line. */
  get isWrittenOut(): boolean {
    return this.#endsInDeadCell && !this.#uneven;
  }

  add(line: TextLine, row: Row, batch: RunBatch): void {
    const { legend, size } = this;
    const problem = legend.learn(row);
    if (problem) throw lineError(line.number, hasBlanksAmongSymbols(line, row) ? BLANKS_PROBLEM : problem);

    this.#first ??= { line, row };
    if (row.cells.length !== this.#first.row.cells.length) this.#uneven ??= { line, row };
    this.#endsInDeadCell ||= (DEAD_SYMBOLS + EMPTY).includes(row.cells.slice(-1));
    if (!legend.dead && !this.#hasEmptyCells) {
      const isShifted = line.raw.search(/\S/) !== this.#first.line.raw.search(/\S/);
      if (isShifted || row.spacing === 'blanks') this.#gappy ??= line;
    }
    addRuns(row.cells, 0, size.height++, batch);
    size.width = Math.max(size.width, row.cells.length);
    // Plaintext may describe a pattern that is too large for any board, as RLE may.
    if (!legend.isPlaintext) checkArraySize(size);
    if (legend.isNumeric && legend.dead) this.#checkEven();
  }

  /** Checks what only the last row can show. */
  finish(metadata: Metadata): void {
    const { dead, live, isNumeric } = this.legend;
    if (!this.#first) return;
    const { line, row } = this.#first;
    if (!dead && this.#gappy && (!isNumeric || this.#uneven)) throw lineError(this.#gappy.number, BLANKS_PROBLEM);
    if (!dead && live.length > 1) {
      throw lineError(line.number, `"${live[0]}" and "${live[1]}" both stand for live cells. Write dead cells as ".".`);
    }
    // A spreadsheet may leave out the empty cells at the end of a row.
    if (isNumeric && !this.#hasEmptyCells) this.#checkEven();

    if (/\*.|.\*/.test(live)) metadata.warn('The drawing has both "O" and "*", and both were read as live cells.');
    const mayBeNumberOrList = row.spacing === 'joined' || line.text.startsWith('[');
    if (isNumeric && this.size.height === 1 && mayBeNumberOrList) {
      metadata.doubt(line, `it is the only row, so the board is ${formatSize(this.size)}`);
    }
  }

  #checkEven(): void {
    if (!this.#first || !this.#uneven) return;
    const [length, expected] = [this.#uneven, this.#first].map(({ row }) => formatCount(row.cells.length));
    const problem = `the row's length is ${length}, but that on line ${this.#first.line.number} has ${expected} cells.`;
    throw lineError(this.#uneven.line.number, problem);
  }
}

/** As in `##  ##`. */
function hasBlanksAmongSymbols(line: TextLine, { spacing, stranger }: Row): boolean {
  const text = line.text.replace(/\s/g, '');
  return spacing === 'blanks' && Boolean(stranger) && !/\d/.test(text) && !spellRow({ text, raw: text }).stranger;
}
