/**
 * The one reader of grids: two symbols, with or without a separator, under an optional heading. Plaintext is such a
 * grid, and so are CSV and NumPy's `savetxt`. A grid of numbers is a whole torus; a drawing is a pattern like any other.
 */
import type { Size } from '../../core/geometry.ts';
import type { TaskOptions } from '../../core/task.ts';
import { noPatternIn } from '../detect.ts';
import { isComment, type TextLine } from '../io/lines.ts';
import { gollyRect } from '../pattern.ts';
import { PatternEnd } from '../prose.ts';
import { cellsOfRuns, type FileCells, laterReading, linesFromStart, type ReaderInput } from '../reader.ts';
import { RunBatch, type Runs } from '../runs.ts';
import { Heading } from './heading.ts';
import type { Row } from './row.ts';
import { GridRows } from './rows.ts';
import { Survey } from './survey.ts';

export async function readGrid(input: ReaderInput): Promise<FileCells> {
  const { metadata, preamble, sample, task } = input;
  const survey = new Survey(sample, preamble.at(-1));
  const reader = new GridReader(input, survey);
  const again = (options?: TaskOptions): Runs => new GridReader(laterReading(input, options), survey).runs();
  const cells = await cellsOfRuns(reader.runs(), again);
  const torus = reader.finish();
  if (torus) return { ...cells, format: 'grid', offset: metadata.setArraySize(torus) };

  // Under a rule such as B3/S23:T30,20, a drawing is cut as in Golly.
  const kept = metadata.torus ? await cellsOfRuns(again(task), again, gollyRect(metadata.torus)) : cells;
  return { ...kept, format: reader.rows.isPlaintext && !survey.isZeroAlive ? 'plaintext' : 'grid' };
}

/** What has come since the last row. */
interface Gap {
  blanks: number;
  firstBlank?: TextLine;
  comment?: TextLine;
}

/** Sorts the lines into the heading, the rows, and whatever ends them. */
class GridReader {
  readonly rows: GridRows;
  readonly #input: ReaderInput;
  readonly #survey: Survey;
  readonly #heading: Heading;
  readonly #end: PatternEnd;
  readonly #batch = new RunBatch();
  #gap: Gap = { blanks: 0 };
  #isDoubleSpaced = false;

  constructor(input: ReaderInput, survey: Survey) {
    this.rows = new GridRows(survey.hasEmptyCells);
    this.#input = input;
    this.#survey = survey;
    this.#heading = new Heading(input.metadata);
    this.#end = new PatternEnd(input.metadata, 'a row of cells');
  }

  async *runs(): AsyncGenerator<RunBatch> {
    for (const line of this.#input.preamble) this.#readOther(line);
    for await (const lines of linesFromStart(this.#input)) {
      this.#batch.clear();
      for (const line of lines) if (!this.#end.isReached) this.#readLine(line);
      yield this.#batch;
      if (this.#end.isReached) return;
    }
  }

  /** Gives the grid's torus, if it has one. */
  finish(): Size | null {
    const { preamble, sample, metadata } = this.#input;
    const { size, legend } = this.rows;
    if (!this.#end.hasCells) throw noPatternIn([...preamble, ...sample]);
    this.rows.finish(metadata);
    if (this.#survey.isZeroAlive) metadata.warn(`Beside "${legend.dead}", "0" was read as a live cell.`);
    const stated = this.#heading.torusFor(size, !legend.isNumeric || this.#survey.hasEmptyCells);
    return stated ?? (legend.isNumeric ? size : null);
  }

  #readLine(line: TextLine): void {
    const { metadata } = this.#input;
    const survey = this.#survey;
    const { hasCells } = this.#end;
    const spelt = survey.spell(line);
    const row = survey.hasEmptyCells ? spelt : { ...spelt, cells: spelt.cells.trim() };
    if (row.cells === '' && !isComment(line.text)) {
      if (hasCells) this.#readBlank(line);
    } else if (line.number === survey.dialect.columnNumbers?.number) {
      metadata.doubt(line, 'it was taken for the numbers of the columns');
    } else if ((hasCells || !survey.isHeading(line, spelt)) && survey.isRow(line, spelt)) {
      this.#readRow(line, row);
    } else this.#readOther(line);
  }

  #readOther(line: TextLine): void {
    if (this.#survey.mayBeRow(line)) this.#input.metadata.doubt(line, 'it could be cells, but was taken for a comment');
    if (this.#end.hasCells) {
      this.#gap.comment ??= line;
      this.#end.sawOther(line);
    } else this.#heading.read(line);
  }

  #readBlank(line: TextLine): void {
    this.#gap.firstBlank ??= line;
    this.#gap.blanks++;
    this.#end.sawOther({ ...line, text: '' });
  }

  #readRow(line: TextLine, row: Row): void {
    if (!this.#end.hasCells && row.cells.trim() === '' && this.#heading.hasTitle && !this.#heading.statesSize) {
      this.#input.metadata.doubt(line, 'it was read as a dead row, but may only set off the title');
    }
    if (!this.#end.sawCells()) return;
    const gap = this.#gap;
    this.#gap = { blanks: 0 };
    const isAfterGap = gap.blanks > 0 || gap.comment !== undefined;
    if (isAfterGap && this.#endsAt(gap, row)) this.#end.reach(gap.comment ?? line);
    else {
      if (isAfterGap) this.#cross(gap, row);
      this.rows.add(line, row, this.#batch);
    }
  }

  /** In plaintext a blank line is a dead row, but a program that writes every cell puts one between two boards. */
  #endsAt({ blanks, comment }: Gap, next: Row): boolean {
    const { size, legend, isPlaintext, isWrittenOut } = this.rows;
    if (this.#heading.isSize(size) || (size.height > 1 && legend.isOtherThan(next))) return true;
    if (isPlaintext || this.#survey.hasEmptyCells) return legend.isNumeric && comment !== undefined;
    if (!legend.isNumeric && (!isWrittenOut || this.#heading.statesSize)) return false;
    this.#isDoubleSpaced ||= size.height === 1 && blanks === 1 && next.cells.length === size.width;
    if (size.height === 1 && (blanks === 0 || !legend.isNumeric)) return false;
    return !this.#isDoubleSpaced || blanks > 1 || comment !== undefined;
  }

  /** The rows go on, but where another pattern may have begun that gives a warning. */
  #cross({ blanks, firstBlank, comment }: Gap, next: Row): void {
    const { metadata, preamble } = this.#input;
    const { size, legend, isPlaintext, isWrittenOut } = this.rows;
    const isAsWide = next.cells.length === size.width;
    // Fewer rows than this are seldom a pattern by themselves.
    const isUnfinished = isAsWide && size.height < 3;
    if (comment && (blanks > 0 || !isUnfinished)) {
      metadata.doubt(comment, 'another pattern may start here, but the rows were read as one');
    } else if (firstBlank && this.#isDoubleSpaced) {
      if (size.height === 1 && !legend.isNumeric)
        metadata.doubt(firstBlank, 'it could be a dead row, but was taken for spacing');
    } else if (firstBlank && isWrittenOut && isAsWide) {
      const isUsual = isPlaintext && (isUnfinished || preamble[0]?.text.startsWith('!'));
      if (!isUsual) metadata.doubt(firstBlank, 'it was read as a dead row, but another pattern may follow it');
    }
    if (!this.#isDoubleSpaced) size.height += blanks;
  }
}
