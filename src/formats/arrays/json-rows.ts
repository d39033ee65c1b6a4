/** Rows in JSON, alone or as a value of an object. Lists as Python and NumPy print them differ little, and open too. */
import { InputError } from '../../core/errors.ts';
import { wholeRect } from '../../core/geometry.ts';
import type { TaskOptions } from '../../core/task.ts';
import { formatCount, quote } from '../../core/text.ts';
import { type Cells, spellFields } from '../grid/fields.ts';
import { Legend } from '../grid/legend.ts';
import { spellRow } from '../grid/row.ts';
import { addRuns } from '../grid/symbols.ts';
import { INVISIBLE } from '../io/lines.ts';
import { JsonSplitter, type ListElement, parseJson, splitJson } from '../json.ts';
import { checkArraySize } from '../limits.ts';
import { readCommentOrProse } from '../prose.ts';
import { type FileCells, laterReading, type ReaderInput } from '../reader.ts';
import { RunBatch, runsToPatches, tallyBatch } from '../runs.ts';
import { CellTally } from '../tally.ts';
import { readJsonFields } from './json-fields.ts';

const WHAT_A_BOARD_IS = 'A board is a list of rows, such as [[0, 1, 0], [0, 0, 1]].';
/** An object with more lists of lists than this is something else. */
const MOST_LISTS = 100;

/** One list of rows, as it is read. */
class Rows {
  readonly key: string;
  readonly size = { width: 0, height: 0 };
  readonly tally = new CellTally();
  readonly legend = new Legend();
  /** Why it is no board. Another of the object's lists may still be one. */
  fault: string | undefined;

  constructor(key: string) {
    this.key = key;
  }

  add(text: string, batch: RunBatch): void {
    if (this.fault) return;
    const { key, size } = this;
    const row = spellElement(text);
    const problem = row ? this.#problemWith(row) : `it is no list of cells. ${WHAT_A_BOARD_IS}`;
    if (row && !problem) {
      addRuns(row.cells, 0, size.height++, batch);
      size.width = row.cells.length;
      checkArraySize(size);
    } else this.fault = `Row ${formatCount(size.height + 1)}${key && ` of ${quote(key)}`}: ${problem}`;
  }

  #problemWith(row: Cells): string | undefined {
    const { length } = row.cells;
    const problem = this.legend.learn(row);
    if (problem) return length === 2 ? `${problem} Lists of coordinates are read only as Life 1.06.` : problem;
    if (this.size.height === 0 || length === this.size.width) return undefined;
    return `its length is ${formatCount(length)}, but the first has ${formatCount(this.size.width)} cells.`;
  }
}

/** The cells of `[0, 1, 0]` or of `".O."`. Null for what is empty, an object, or nested deeper. */
function spellElement(text: string): Cells | null {
  const inner = text.slice(1, -1).replace(INVISIBLE, '').trim().replace(/,$/, '');
  if (inner === '' || text.startsWith('{') || /[[{]/.test(inner)) return null;
  if (text.startsWith('"')) return spellRow({ text: text.slice(1, -1), raw: text });
  return spellFields(inner, inner.includes(',') ? ',' : ' ');
}

export async function readJsonRows(input: ReaderInput): Promise<FileCells> {
  const { metadata } = input;
  for (const line of input.preamble) readCommentOrProse(line, metadata, 'above');
  const json = new JsonSplitter(() => true);
  const lists = await tallyLists(input, json);
  const [list, rows] = [...lists].find(([, { fault }]) => !fault) ?? [...lists][0] ?? [];
  if (!rows) throw new InputError(`This JSON has no rows. ${WHAT_A_BOARD_IS}`);
  if (rows.fault) throw new InputError(rows.fault);

  readJsonFields(checkOutline(json.outline, rows), rows.size, metadata);
  for (const other of lists.values()) {
    if (other !== rows)
      metadata.doubt({ text: other.key }, `it could be cells too, but only ${quote(rows.key)} was read`);
  }
  json.tail.read(input.start.number + json.lineEnds, metadata);
  return {
    tally: rows.tally,
    dropped: 0,
    offset: rows.legend.isNumeric ? metadata.setArraySize(rows.size) : undefined,
    patches: (task) => runsToPatches(runsAgain(input, list, task), rows.tally.bounds),
  };
}

/** The splitter leaves strings in the outline, so rows that are strings are taken from there if there are no others. */
async function* elementsOf(input: ReaderInput, json: JsonSplitter): AsyncGenerator<ListElement[]> {
  let hasLists = false;
  for await (const elements of splitJson(input, json)) {
    hasLists ||= elements.length > 0;
    yield elements;
  }
  if (!json.isComplete) throw new InputError('The JSON is cut short or corrupt: it does not end.');
  if (hasLists) return;
  const value = parseOutline(json.outline);
  yield Object.entries(Array.isArray(value) ? { '': value } : value).flatMap(([key, rows], list) =>
    Array.isArray(rows) && typeof rows[0] === 'string'
      ? rows.map((row) => ({ list, key, text: JSON.stringify(row) }))
      : [],
  );
}

async function tallyLists(input: ReaderInput, json: JsonSplitter): Promise<Map<number, Rows>> {
  const lists = new Map<number, Rows>();
  const batch = new RunBatch();
  for await (const elements of elementsOf(input, json)) {
    for (const { list, key, text } of elements) {
      const rows = lists.get(list) ?? new Rows(key);
      if (lists.set(list, rows).size > MOST_LISTS)
        throw new InputError(`This JSON has too many lists. ${WHAT_A_BOARD_IS}`);
      batch.clear();
      rows.add(text, batch);
      // With no other list to turn to, the rest of a large file need not be read.
      if (rows.fault && key === '') throw new InputError(rows.fault);
      tallyBatch(batch, wholeRect(rows.size), rows.tally);
    }
  }
  return lists;
}

async function* runsAgain(input: ReaderInput, list: number | undefined, task?: TaskOptions): AsyncGenerator<RunBatch> {
  const rows = new Rows('');
  const batch = new RunBatch();
  for await (const elements of elementsOf(laterReading(input, task), new JsonSplitter(() => true))) {
    batch.clear();
    for (const element of elements) if (element.list === list) rows.add(element.text, batch);
    yield batch;
  }
}

/** Checks that the list held nothing but rows, and gives the fields beside it. */
function checkOutline(outline: string, { key, size }: Rows): object {
  // NumPy prints no commas between its rows, so a bare list is not parsed.
  const isBare = outline.startsWith('[');
  const { [key]: list, ...fields }: Record<string, unknown> = isBare ? {} : { ...parseOutline(outline) };
  const entries = isBare ? outline.replace(INVISIBLE, '').match(/"[^"]*"|[^\s,[\]]+/g) : list;
  if (!Array.isArray(entries) || entries.length === size.height) return fields;
  throw new InputError(`The JSON has something among its rows that is not a row. ${WHAT_A_BOARD_IS}`);
}

/** It starts with a bracket, so it is an object or a list. */
function parseOutline(outline: string): object {
  return parseJson(outline, (reason) => new InputError(`The file is not valid JSON (${reason}).`)) as object;
}
