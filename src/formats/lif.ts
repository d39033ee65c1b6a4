/** `.lif`: Life 1.05 (blocks of rows) and Life 1.06 (a cell a line). Files mix them up, so one reader takes both. */
import type { Board } from '../core/board.ts';
import type { Point } from '../core/geometry.ts';
import { spellRuleOnTorus } from '../core/rules/surface.ts';
import { stageOf, type TaskOptions } from '../core/task.ts';
import { formatCount, quote } from '../core/text.ts';
import { CellList } from './cell-list.ts';
import { splitHashLine } from './comments.ts';
import { commentLines } from './description.ts';
import { isRuler, resemblesRow, spellRow } from './grid/row.ts';
import { addRuns } from './grid/symbols.ts';
import { type Bytes, ByteWriter, encodeLines } from './io/bytes.ts';
import { isComment, lineError, type TextLine } from './io/lines.ts';
import { checkLimit, MAX_COORDINATE, MAX_LISTED_CELLS } from './limits.ts';
import { formatDeclaredBy, pairIn, resemblesRuns } from './line-kinds.ts';
import { type Description, gollyRect, ORIGIN } from './pattern.ts';
import { PatternEnd, readCommentOrProse } from './prose.ts';
import { cellsOfRuns, type FileCells, laterReading, linesFromStart, type ReaderInput } from './reader.ts';
import { boardToRuns, type RunBatch } from './runs.ts';
import { parseSizeLine } from './size-line.ts';
import { tallyBoard } from './tally.ts';

const ROW_OF_CELLS = 'a row of "." and "*"';
/** Too like a pair of numbers to be skipped as prose. */
const BROKEN_PAIR = /^[+−-]?\d\S*(\s+\S+){0,2}$|^\S{1,3}\s+-?\d+$|^-$/;

export async function readLif(input: ReaderInput): Promise<FileCells> {
  const cells = await listCells(input);
  const { torus } = input.metadata;
  if (!formatDeclaredBy(input.start.text)) doubtBareList(input);
  return cellsOfRuns(cells.runs(input.task), (task) => listAgain(laterReading(input, task)), torus && gollyRect(torus));
}

/** The list of the first reading is not kept, because it takes more memory than the file. */
async function* listAgain(input: ReaderInput): AsyncGenerator<RunBatch> {
  yield* (await listCells(input)).runs(input.task);
}

async function listCells(input: ReaderInput): Promise<CellList> {
  const { metadata } = input;
  const cells = new CellList();
  const end = new PatternEnd(metadata, `a pair of whole numbers "x y", or ${ROW_OF_CELLS}`);
  /** Where the next row goes. Null after a pair, until a `#P` opens a block. */
  let cursor: Point | null = ORIGIN;
  let widestRow = 0;

  /** Gives false if the line is only a comment. */
  const readHashLine = (line: TextLine): boolean => {
    const { letter, rest } = splitHashLine(line.text);
    if (letter === 'P') {
      cursor = rest ? parsePoint(rest, line) : ORIGIN;
      if (!cursor) throw lineError(line.number, '#P needs two whole numbers, as in "#P -1 4".');
    } else if (letter === 'N' && !rest) metadata.setRule('B3/S23', line.number);
    else return !end.hasCells && formatDeclaredBy(line.text) !== null;
    return true;
  };
  const readRow = (line: TextLine): void => {
    const row = spellRow(line);
    const stranger = row.stranger ?? /[^.Oo*]/.exec(row.cells)?.[0];
    if (stranger) throw lineError(line.number, `${quote(stranger)} cannot stand in ${ROW_OF_CELLS}.`);
    if (!cursor) {
      end.reach(line);
      return;
    }
    widestRow = Math.max(widestRow, row.cells.length);
    addRuns(row.cells, cursor.x, cursor.y, cells);
    cursor = { x: cursor.x, y: cursor.y + 1 };
    checkLimit(Math.max(cursor.x + row.cells.length, cursor.y), MAX_COORDINATE, 'cells from the origin');
  };
  const readLine = (line: TextLine): void => {
    const cell = parsePoint(line.text, line);
    if (cell) {
      if (end.sawCells()) cells.add(cell.x, cell.y, 1);
      cursor = null;
    } else if (isComment(line.text)) {
      const isAmongRows = /^#{2,}$/.test(line.text) && line.text.length <= widestRow;
      if (isAmongRows) metadata.doubt(line, 'it could be cells, but was taken for a comment');
      if (!readHashLine(line)) end.sawOther(line);
    } else if (!end.hasCells && parseSizeLine(line.text)) readCommentOrProse(line, metadata, 'above');
    else if (BROKEN_PAIR.test(line.text) && !resemblesRuns(line.text)) throw end.refuse(line);
    else if (!resemblesRow(line) || isRuler(spellRow(line)) || formatDeclaredBy(line.text)) end.sawOther(line);
    else if (end.sawCells()) readRow(line);
  };

  for (const line of input.preamble) if (!readHashLine(line)) readCommentOrProse(line, metadata, 'above');
  for await (const lines of linesFromStart(input)) {
    for (const line of lines) {
      readLine(line);
      if (end.isReached) return cells;
    }
  }
  return cells;
}

/** Without the `#Life 1.06` above them, pairs of numbers can mean other things. */
function doubtBareList({ sample, preamble, metadata }: ReaderInput): void {
  const line = sample.find(({ text }) => pairIn(text));
  const [first, ...rest] = sample.map(({ text }) => pairIn(text)).filter((pair) => pair !== null);
  if (!line || !first || rest.length === 0) return;
  const title = preamble.at(-1);
  if (title && /^\W*(?:rows?|y)\W+(?:col(?:umn)?s?|x)\W*$/i.test(title.text)) {
    metadata.doubt(title, 'each pair was read the other way round, with x first');
  }
  // Cells may be counted from 0, from 1 or from the middle.
  const isWithin = (sides: readonly number[]): boolean =>
    [(): number => 0, (): number => 1, (side: number): number => -Math.floor(side / 2)].some((leastOf) =>
      rest.every((pair) =>
        sides.every((side, axis) => (pair[axis] ?? 0) >= leastOf(side) && (pair[axis] ?? 0) < leastOf(side) + side),
      ),
    );
  if ([first, ...rest].flat().every((at) => at === 0 || at === 1)) {
    metadata.doubt(line, 'it was read as the place of a cell, but may be a row of a grid two cells wide');
  } else if (isWithin(first) || isWithin(first.toReversed())) {
    metadata.doubt(line, "it was read as a cell, but may be the board's size");
  }
}

function parsePoint(text: string, line: TextLine): Point | null {
  const pair = pairIn(text);
  if (!pair) return null;
  const [x, y] = pair;
  if (Math.max(Math.abs(x), Math.abs(y)) > MAX_COORDINATE) {
    throw lineError(line.number, `a coordinate is past the limit of ±${formatCount(MAX_COORDINATE)}.`);
  }
  return { x, y };
}

export async function* writeLife106(board: Board, description: Description, task: TaskOptions): AsyncGenerator<Bytes> {
  const { population } = await tallyBoard(board, stageOf(task, 0, 0.1));
  checkLimit(population, MAX_LISTED_CELLS, 'cells for Life 1.06. Save it as a snapshot or as RLE');
  yield encodeLines([
    '#Life 1.06',
    // Golly takes #N for "Conway's rule" here, so the name goes in a comment.
    ...commentLines(description, { name: '#D Name: ', author: '#D Author: ', comment: '#D ' }),
    `#R ${spellRuleOnTorus(board.rule, board)}`,
  ]);

  const corner = gollyRect(board);
  const output = new ByteWriter();
  for await (const batch of boardToRuns(board, stageOf(task, 0.1, 1))) {
    for (let run = 0; run < batch.count; run++) {
      for (let x = batch.x(run); x < batch.x(run) + batch.length(run); x++) {
        output.integer(corner.x + x);
        output.character(' ');
        output.integer(corner.y + batch.y(run));
        output.character('\n');
      }
      if (output.isFull) yield output.take();
    }
  }
  yield output.take();
}
