/** Plaintext (`.cells`): a drawing in `.` and `O`, with comments after `!`. */
import type { Board } from '../core/board.ts';
import { CONWAY, isSameRule } from '../core/rule.ts';
import { stageOf, type TaskOptions } from '../core/task.ts';
import { quote } from '../core/text.ts';
import { commentLines } from './description.ts';
import { type Bytes, ByteWriter, encodeLines } from './io/bytes.ts';
import { cleanLine, lineError, type TextLine } from './io/lines.ts';
import type { Metadata } from './metadata.ts';
import { type Description, gollyRect } from './pattern.ts';
import { cellsOfRuns, type FileCells, laterReading, linesFromStart, ProseGuard, type ReaderInput } from './reader.ts';
import { bandsToRuns, RunBatch } from './runs.ts';
import { tallyBoard } from './tally.ts';

export const ROW_OF_CELLS = 'a row of "." and "O" or "*"';
const DOT = '.'.charCodeAt(0);

/** Whether a line is a row of cells, perhaps with a slip in it, rather than prose. */
export function looksLikeRow(text: string): boolean {
  const start = text.slice(0, 200).replace(/\s/g, '');
  if (/^[.Oo*Xx0]+$|^(?=[O*]*\.)[.O*]{2}/.test(start)) return true;
  return !/[a-np-z]{2}/i.test(start.replace(/x/gi, '')) && 2 * start.replace(/[^.O*…]/g, '').length >= start.length;
}

/** Adds the live cells of a row that starts at (left, y). */
export function readRow(line: TextLine, left: number, y: number, runs: Pick<RunBatch, 'add'>): void {
  // Word processors turn three dots into one character.
  let row = line.text.replaceAll('…', '...');
  if (/\s/.test(row) && !/\S\S/.test(row)) row = row.replace(/\s/g, '');
  const unknownSymbol = /[^.Oo*]/u.exec(row)?.[0];
  if (unknownSymbol) throw lineError(line.number, `${quote(unknownSymbol)} cannot stand in ${ROW_OF_CELLS}.`);
  for (let x = 0; x < row.length; x++) {
    const start = x;
    while (x < row.length && row.charCodeAt(x) !== DOT) x++;
    if (x > start) runs.add(left + start, y, x - start);
  }
}

export function readPlaintext(input: ReaderInput): Promise<FileCells> {
  const { metadata, preamble } = input;
  for (const line of preamble) readComment(line, metadata);
  const kept = metadata.torus && gollyRect(metadata.torus);
  return cellsOfRuns(readRows(input), (task) => readRows(laterReading(input, task)), kept);
}

function readComment(line: TextLine, metadata: Metadata): void {
  if (line.text.startsWith('#')) metadata.addHashLine(line);
  else metadata.description.addLabelled(line.text.slice(1));
}

async function* readRows(input: ReaderInput): AsyncGenerator<RunBatch> {
  const batch = new RunBatch();
  const guard = new ProseGuard(ROW_OF_CELLS);
  const indent = input.start.raw.search(/\S/);
  let hasDots = false;
  let lineWithBlanks = 0;
  let y = 0;
  for await (const lines of linesFromStart(input)) {
    batch.clear();
    for (const line of lines) {
      if (line.text === '') y++;
      else if (/^[#!]/.test(line.text)) readComment(line, input.metadata);
      else if (!looksLikeRow(line.text)) guard.sawProse(line);
      else {
        guard.sawCells();
        readRow(line, 0, y++, batch);
        hasDots ||= /[.…]/.test(line.text);
        if (!hasDots && (line.raw.search(/\S/) !== indent || /\s/.test(line.text))) lineWithBlanks ||= line.number;
      }
    }
    yield batch;
  }
  if (lineWithBlanks && !hasDots) {
    throw lineError(lineWithBlanks, 'the blanks could be dead cells or just spacing. Write dead cells as ".".');
  }
}

export async function* writePlaintext(
  board: Board,
  description: Description,
  task: TaskOptions,
): AsyncGenerator<Bytes> {
  const { bounds } = await tallyBoard(board, stageOf(task, 0, 0.2));
  const comments = commentLines(description, { name: '!Name: ', author: '!Author: ', comment: '!' });
  yield encodeLines([
    // A comment that a reader sees start with "Rule" gets a blank before it, or it would be taken for the rule.
    ...comments.map((line) => (/^!rule/i.test(cleanLine(line)) ? `! ${line.slice(1)}` : line)),
    ...(isSameRule(board.rule, CONWAY) ? [] : [`!Rule: ${board.rule.name}`]),
  ]);

  const output = new ByteWriter();
  let { x, y } = bounds;
  // Some programs skip empty lines, so a dead row gets one dot.
  const endRow = (): void => {
    if (x === bounds.x) output.character('.');
    output.character('\n');
    x = bounds.x;
  };
  for await (const batch of bandsToRuns(board.bands(stageOf(task, 0.2, 1)), task)) {
    for (let run = 0; run < batch.count; run++) {
      for (; y < batch.y(run); y++) endRow();
      output.repeat('.', batch.x(run) - x);
      output.repeat('O', batch.length(run));
      x = batch.x(run) + batch.length(run);
      if (output.isFull) yield output.take();
    }
  }
  endRow();
  yield output.take();
}
