/** `.lif`: Life 1.05 (blocks of rows) and Life 1.06 (a cell a line). Files mix them up, so one reader takes both. */
import type { Board } from '../core/board.ts';
import type { Point } from '../core/geometry.ts';
import { spellRuleOnTorus } from '../core/rules/surface.ts';
import { stageOf, type TaskOptions } from '../core/task.ts';
import { formatCount } from '../core/text.ts';
import { CellList } from './cell-list.ts';
import { commentLines } from './description.ts';
import { type Bytes, ByteWriter, encodeLines } from './io/bytes.ts';
import { lineError, type TextLine } from './io/lines.ts';
import { checkLimit, MAX_COORDINATE, MAX_LISTED_CELLS } from './limits.ts';
import { type Metadata, splitHashLine } from './metadata.ts';
import { type Description, gollyRect, ORIGIN } from './pattern.ts';
import { looksLikeRow, ROW_OF_CELLS, readRow } from './plaintext.ts';
import { cellsOfRuns, type FileCells, laterReading, linesFromStart, ProseGuard, type ReaderInput } from './reader.ts';
import { bandsToRuns, type RunBatch } from './runs.ts';
import { tallyBoard } from './tally.ts';

export const COORDINATES = /^([+−-]?\d+)(?:\s*[,;]\s*|\s+)([+−-]?\d+)$/;

export async function readLif(input: ReaderInput): Promise<FileCells> {
  const cells = await listCells(input);
  const { torus } = input.metadata;
  return cellsOfRuns(cells.runs(input.task), (task) => listAgain(laterReading(input, task)), torus && gollyRect(torus));
}

/** The list of the first reading is not kept, because it takes more memory than the file. */
async function* listAgain(input: ReaderInput): AsyncGenerator<RunBatch> {
  yield* (await listCells(input)).runs(input.task);
}

async function listCells(input: ReaderInput): Promise<CellList> {
  const cells = new CellList();
  const guard = new ProseGuard(`a pair of whole numbers "x y", or ${ROW_OF_CELLS}`);
  let cursor = ORIGIN;

  const readLine = (line: TextLine): void => {
    const { text } = line;
    const cell = parsePoint(text, line);
    if (cell) {
      guard.sawCells();
      cells.add(cell.x, cell.y, 1);
    } else if (/^[#!]/.test(text)) {
      cursor = readHashLine(line, input.metadata) ?? cursor;
    } else if (/^[+−-]?\d\S*(\s+\S+){0,2}$|^\S{1,3}\s+-?\d+$|^-$/.test(text)) {
      // Too like a pair of numbers to be skipped as prose.
      throw guard.refuse(line);
    } else if (looksLikeRow(text)) {
      guard.sawCells();
      readRow(line, cursor.x, cursor.y, cells);
      cursor = { x: cursor.x, y: cursor.y + 1 };
      checkLimit(Math.max(cursor.x + text.length, cursor.y), MAX_COORDINATE, 'cells from the origin');
    } else guard.sawProse(line);
  };

  input.preamble.forEach(readLine);
  for await (const lines of linesFromStart(input)) {
    for (const line of lines) if (line.text !== '') readLine(line);
  }
  return cells;
}

/** Gives the corner of the block that the line opens, if it opens one. */
function readHashLine(line: TextLine, metadata: Metadata): Point | null {
  const { letter, rest } = splitHashLine(line.text);
  if (letter === 'P') {
    const corner = rest ? parsePoint(rest, line) : ORIGIN;
    if (!corner) throw lineError(line.number, '#P needs two whole numbers, as in "#P -1 4".');
    return corner;
  }
  if (letter === 'N' && !rest) metadata.setRule('B3/S23');
  else if (!/^#\s*Life\s*1\.0/i.test(line.text)) metadata.addHashLine(line);
  return null;
}

function parsePoint(text: string, line: TextLine): Point | null {
  const match = COORDINATES.exec(text.replaceAll('−', '-'));
  if (!match) return null;
  const point = { x: Number(match[1]), y: Number(match[2]) };
  if (Math.max(Math.abs(point.x), Math.abs(point.y)) > MAX_COORDINATE) {
    throw lineError(line.number, `a coordinate is past the limit of ±${formatCount(MAX_COORDINATE)}.`);
  }
  return point;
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
  for await (const batch of bandsToRuns(board.bands(stageOf(task, 0.1, 1)), task)) {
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
