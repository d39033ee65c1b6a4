/** The codes by which Catagolue names objects, such as `xq4_153` for the glider. */
import { quote } from '../core/text.ts';
import { CellList } from './cell-list.ts';
import { lineError, type TextLine } from './io/lines.ts';
import { APGCODE } from './line-kinds.ts';
import { PatternEnd, readCommentOrProse } from './prose.ts';
import { cellsOfRuns, type FileCells, linesFromStart, type ReaderInput } from './reader.ts';

const STRIP_HEIGHT = 5;

export async function readApgcode(input: ReaderInput): Promise<FileCells> {
  const { start, preamble, metadata, task } = input;
  const [, code = '', strips = '', rule] = APGCODE.exec(start.text.toLowerCase()) ?? [];
  for (const line of preamble) readCommentOrProse(line, metadata, 'above');
  metadata.description.set('name', code);
  if (rule) metadata.setRule(rule, start.number);

  const list = decodeStrips(strips, start);
  const cells = await cellsOfRuns(list.runs(task), (options) => list.runs(options));
  const stillLifeCells = /^xs(\d+)/.exec(code)?.[1];
  if (stillLifeCells && Number(stillLifeCells) !== cells.tally.population) {
    metadata.warn(`${quote(code)} may be mistyped: it has ${cells.tally.population} cells.`);
  }
  await readRest(input, code);
  return cells;
}

async function readRest(input: ReaderInput, first: string): Promise<void> {
  const end = new PatternEnd(input.metadata, 'an apgcode');
  const everyCode = new RegExp(APGCODE, 'gi');
  end.sawCells();
  for await (const lines of linesFromStart(input)) {
    for (const line of lines) {
      const codes = [...line.text.matchAll(everyCode)].map(([, code]) => code?.toLowerCase());
      if (codes.some((code) => code !== first)) end.reach(line);
      else if (codes.length === 0) end.sawOther(line);
      if (end.isReached) return;
    }
  }
}

function decodeStrips(strips: string, line: TextLine): CellList {
  if (strips === '') throw lineError(line.number, 'the apgcode has no cells after its "_".');
  if (strips.includes('_')) throw lineError(line.number, 'an apgcode with a second "_" has more than two states.');
  const cells = new CellList();
  let x = 0;
  let top = 0;
  for (const [symbol] of strips.matchAll(/y?./g)) {
    if (symbol === 'y') throw lineError(line.number, 'the apgcode ends in "y", which needs a digit after it.');
    if (symbol === 'z') [x, top] = [0, top + STRIP_HEIGHT];
    else if (symbol === 'w') x += 2;
    else if (symbol === 'x') x += 3;
    else if (symbol.length === 2) x += 4 + Number.parseInt(symbol.charAt(1), 36);
    else {
      const column = Number.parseInt(symbol, 32);
      for (let row = 0; row < STRIP_HEIGHT; row++) if ((column >> row) & 1) cells.add(x, top + row, 1);
      x++;
    }
  }
  return cells;
}
