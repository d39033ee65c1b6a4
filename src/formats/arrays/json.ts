/** Rows in JSON, alone or as a value of an object. Lists as Python and NumPy print them differ little, and open too. */
import * as v from 'valibot';
import { InputError } from '../../core/errors.ts';
import { wholeRect } from '../../core/geometry.ts';
import type { TaskOptions } from '../../core/task.ts';
import { formatCount, formatSize, quote } from '../../core/text.ts';
import { spellFields } from '../grid/fields.ts';
import { Legend } from '../grid/legend.ts';
import { addRuns } from '../grid/symbols.ts';
import { INVISIBLE } from '../io/lines.ts';
import { JsonSplitter, type ListElement, parseJson, splitJson } from '../json.ts';
import { checkArraySize } from '../limits.ts';
import type { Metadata } from '../metadata.ts';
import { readCommentOrProse } from '../prose.ts';
import { type FileCells, laterReading, type ReaderInput } from '../reader.ts';
import { RunBatch, runsToPatches, tallyBatch } from '../runs.ts';
import { parseSizeLine } from '../size-line.ts';
import { CellTally } from '../tally.ts';

const ROWS = 'a list of rows, such as [[0, 1, 0], [0, 0, 1]]';
/** An object with more lists of lists than this is something else. */
const MOST_LISTS = 100;

/** One list of rows, as it is read. */
class Rows {
  readonly key: string;
  readonly size = { width: 0, height: 0 };
  readonly tally = new CellTally();
  /** Why it is no board. Another of the object's lists may still be one. */
  fault: InputError | undefined;
  readonly #legend = new Legend();

  constructor(key: string) {
    this.key = key;
  }

  add(text: string, batch: RunBatch): void {
    const { size } = this;
    const refuse = (problem: string): void => {
      this.fault = new InputError(
        `Row ${formatCount(size.height + 1)}${this.key && ` of ${quote(this.key)}`}: ${problem}`,
      );
    };
    const inner = text.slice(1, -1).replace(INVISIBLE, '').trim().replace(/,$/, '');
    if (text.startsWith('{') || /[[{]/.test(inner)) {
      refuse(`it holds more than cells. A board is ${ROWS}.`);
      return;
    }
    if (inner === '') {
      refuse('it has no cells.');
      return;
    }
    const row = spellFields(inner, inner.includes(',') ? ',' : ' ');
    const problem = this.#legend.learn(row);
    const { length } = row.cells;
    if (problem) {
      refuse(length === 2 ? `${problem} Lists of coordinates are read only as Life 1.06.` : problem);
      return;
    }
    if (size.height > 0 && length !== size.width) {
      refuse(`its length is ${formatCount(length)}, but the first has ${formatCount(size.width)} cells.`);
      return;
    }
    addRuns(row.cells, 0, size.height++, batch);
    size.width = length;
    checkArraySize(size);
  }
}

export async function readJsonRows(input: ReaderInput): Promise<FileCells> {
  const { metadata } = input;
  for (const line of input.preamble) readCommentOrProse(line, metadata, 'above');
  const json = new JsonSplitter(() => true);
  const lists = new Map<number, Rows>();
  const batch = new RunBatch();
  for await (const elements of splitJson(input, json)) {
    for (const { list, key, text } of elements) {
      const rows = lists.get(list) ?? new Rows(key);
      if (lists.set(list, rows).size > MOST_LISTS) throw new InputError(`This JSON is not a board: that is ${ROWS}.`);
      batch.clear();
      if (!rows.fault) rows.add(text, batch);
      tallyBatch(batch, wholeRect(rows.size), rows.tally);
    }
    // With no other list to turn to, the rest of a large file need not be read.
    const [only] = lists.values();
    if (only?.fault && json.outline.startsWith('[')) throw only.fault;
  }
  if (!json.isComplete) throw new InputError('The JSON is cut short or corrupt: it does not end.');
  const [list, rows] = [...lists].find(([, { fault }]) => !fault) ?? [...lists][0] ?? [];
  if (!rows) throw new InputError(`This JSON is not a board: that is ${ROWS}.`);
  if (rows.fault) throw rows.fault;

  readOutline(json.outline, rows, metadata);
  for (const other of lists.values()) {
    if (other !== rows)
      metadata.warn(`Only ${quote(rows.key)} was read, but ${quote(other.key)} could hold cells too.`);
  }
  json.tail.read(input.start.number + json.lineEnds, metadata);
  return {
    tally: rows.tally,
    dropped: 0,
    offset: metadata.setArraySize(rows.size),
    patches: (task) =>
      runsToPatches(
        runsAgain(input, (element) => element.list === list, task),
        rows.tally.bounds,
      ),
  };
}

async function* runsAgain(
  input: ReaderInput,
  isRow: (element: ListElement) => boolean,
  task?: TaskOptions,
): AsyncGenerator<RunBatch> {
  const rows = new Rows('');
  const batch = new RunBatch();
  for await (const elements of splitJson(laterReading(input, task), new JsonSplitter(() => true))) {
    batch.clear();
    for (const { text } of elements.filter(isRow)) rows.add(text, batch);
    yield batch;
  }
}

/** Checks that the list held nothing but rows, and takes in the fields beside it. */
function readOutline(outline: string, { key, size }: Rows, metadata: Metadata): void {
  const notAllRows = new InputError(`The JSON has something among its rows that is not a row. A board is ${ROWS}.`);
  if (outline.startsWith('[')) {
    if (outline.replace(INVISIBLE, '').replace(/[\s,]/g, '') !== `[${'0'.repeat(size.height)}]`) throw notAllRows;
    return;
  }
  const parsed = parseJson(outline, (reason) => new InputError(`The file is not valid JSON (${reason}).`));
  const fields = v.parse(v.record(v.string(), v.unknown()), parsed);
  const list = fields[key];
  if (Array.isArray(list) && list.length !== size.height) throw notAllRows;

  for (const [field, value] of Object.entries(fields)) {
    const name = field.toLowerCase();
    const skip = (doubt: string): void => metadata.warn(`The field ${quote(field)} was skipped, but ${doubt}.`);
    if (/^rule(s|_?string)?$/.test(name) && typeof value === 'string') metadata.setRule(value);
    else if (/^(rule|birth|born|surviv)/.test(name)) skip('could be the rule');
    else if (name === 'generation' && typeof value === 'number') metadata.setGeneration(String(value));
    else if ((name === 'name' || name === 'author') && typeof value === 'string') metadata.description.set(name, value);
    else if (
      typeof value === 'number' &&
      parseSizeLine(`${name} ${value}`)?.some(({ side }) => value !== size[side ?? 'width'])
    ) {
      skip(`could be a size. The rows are ${formatSize(size)}`);
    }
  }
}
