import * as v from 'valibot';
import { isGiven } from '../../core/arguments.ts';
import { BAND_HEIGHT, type Patch } from '../../core/board.ts';
import { MAX_SIDE } from '../../core/checks.ts';
import { InputError } from '../../core/errors.ts';
import type { Rect } from '../../core/geometry.ts';
import { formatCount } from '../../core/text.ts';
import { parseBookmarks } from '../bookmarks.ts';
import type { Bytes } from '../io/bytes.ts';
import { JsonSplitter, parseJson, splitJson } from '../json.ts';
import { gollyRect } from '../pattern.ts';
import { readProse } from '../prose.ts';
import { type FileCells, laterReading, type ReaderInput } from '../reader.ts';
import { CellTally, cropPatch } from '../tally.ts';
import { decodeRows, SNAPSHOT_FORMAT, SNAPSHOT_VERSION, SnapshotChecksum, unpackRows } from './format.ts';

const NOT_A_SNAPSHOT = `This JSON is not a Torus Life snapshot: it lacks "format": "${SNAPSHOT_FORMAT}". Nor has it a list of rows.`;

function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER): v.GenericSchema<number> {
  const message = `must be a whole number from ${least} to ${formatCount(most)}`;
  return v.pipe(v.number(message), v.integer(message), v.minValue(least, message), v.maxValue(most, message));
}

const TEXT = v.string('must be text');
const MISSING = 'is missing or malformed';

const BAND = v.object(
  {
    x: wholeNumber(0, MAX_SIDE),
    y: wholeNumber(0, MAX_SIDE),
    width: wholeNumber(1, MAX_SIDE),
    height: wholeNumber(1, BAND_HEIGHT),
    cells: TEXT,
  },
  MISSING,
);

const FIELDS = v.object(
  {
    version: wholeNumber(1),
    width: wholeNumber(1, MAX_SIDE),
    height: wholeNumber(1, MAX_SIDE),
    rule: TEXT,
    generation: wholeNumber(0),
    population: wholeNumber(0),
    checksum: TEXT,
    bands: v.array(v.unknown(), 'must be a list'),
    // Faults in these are no cause to refuse a board, which opens in releases that know no bookmarks.
    bookmarks: v.nullish(v.unknown()),
    description: v.nullish(
      v.object(
        { name: v.nullish(TEXT), author: v.nullish(TEXT), comments: v.nullish(v.array(TEXT, MISSING)) },
        MISSING,
      ),
    ),
  },
  MISSING,
);

export async function readSnapshot(input: ReaderInput): Promise<FileCells> {
  const { metadata } = input;
  const json = newSplitter();
  const checksum = new SnapshotChecksum();
  const tally = new CellTally();
  let bandCount = 0;
  let bottom = 0;
  // A bad band is reported only once the version is known, which may come last: in a newer version it is no fault.
  let fault: InputError | null = null;
  for await (const text of bandTexts(input, json)) {
    if (fault) continue;
    try {
      const { area, rows } = await decodeBand(text, ++bandCount);
      if (area.y < bottom) throw corrupt(`band ${bandCount} does not lie below the one before it`);
      bottom = area.y + area.height;
      checksum.addBand(area, rows);
      tally.addBitmap(area, unpackRows(rows, area));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      fault = error;
    }
  }
  const fields = readFields(json);
  if (fault) throw fault;
  if (fields.bands.length !== bandCount) throw corrupt('"bands" holds something that is not a band');

  const { bounds, population } = tally;
  if (checksum.finish(fields) !== fields.checksum.toLowerCase()) {
    throw corrupt('its checksum does not match its cells, size, rule, generation and population');
  }
  if (population !== fields.population) throw corrupt(`it has ${population} live cells, not ${fields.population}`);
  if (bounds.x + bounds.width > fields.width || bounds.y + bounds.height > fields.height) {
    throw corrupt('it has cells outside its board');
  }

  metadata.setRule(fields.rule);
  metadata.torus = { width: fields.width, height: fields.height };
  metadata.generation = fields.generation;
  metadata.description.set('name', fields.description?.name ?? '');
  metadata.description.set('author', fields.description?.author ?? '');
  for (const comment of fields.description?.comments ?? []) metadata.description.addComment(comment);
  if (isGiven(fields.bookmarks)) {
    metadata.bookmarks = parseBookmarks(fields.bookmarks);
    if (!metadata.bookmarks) metadata.warn("The snapshot's bookmarks are malformed or too many, and were left out.");
  }
  // A snapshot has its own rule and description, which nothing round it may change.
  for (const line of input.preamble) readProse(line, metadata, 'below');
  json.tail.read(input.start.number + json.lineEnds, metadata);
  return {
    tally,
    dropped: 0,
    offset: gollyRect(fields),
    patches: (task) => patches(laterReading(input, task), bounds),
  };
}

async function* patches(input: ReaderInput, bounds: Rect): AsyncGenerator<Patch> {
  let bandCount = 0;
  for await (const text of bandTexts(input, newSplitter())) {
    const { area, rows } = await decodeBand(text, ++bandCount);
    const patch = cropPatch({ x: area.x, y: area.y, cells: unpackRows(rows, area) }, bounds);
    if (patch) yield patch;
  }
}

function newSplitter(): JsonSplitter {
  return new JsonSplitter((key) => key === 'bands');
}

async function* bandTexts(input: ReaderInput, json: JsonSplitter): AsyncGenerator<string> {
  for await (const elements of splitJson(input, json)) yield* elements.map(({ text }) => text);
}

async function decodeBand(text: string, number: number): Promise<{ area: Rect; rows: Bytes }> {
  const { cells, ...area } = check(BAND, parsePart(text, `band ${number}`), ` of band ${number}`);
  const rows = await decodeRows(cells, area);
  if (!rows) throw corrupt(`the cells of band ${number} cannot be unpacked`);
  return { area, rows };
}

function readFields({ outline, isComplete }: JsonSplitter): v.InferOutput<typeof FIELDS> {
  if (!/"(format|bands)"/.test(outline) && isComplete) throw new InputError(NOT_A_SNAPSHOT);
  if (!isComplete) throw new InputError('The snapshot is cut short or corrupt: its JSON does not end.');
  const fields = parsePart(outline, 'it');
  if (!v.is(v.object({ format: v.literal(SNAPSHOT_FORMAT) }), fields)) throw new InputError(NOT_A_SNAPSHOT);
  if (v.is(v.object({ version: v.pipe(v.number(), v.gtValue(SNAPSHOT_VERSION)) }), fields)) {
    throw new InputError(
      `The snapshot has version ${fields.version}, which is newer than the ${SNAPSHOT_VERSION} that this Torus Life reads. ` +
        'Open it with a newer release.',
    );
  }
  return check(FIELDS, fields, '');
}

function parsePart(text: string, subject: string): unknown {
  return parseJson(text, (reason) => corrupt(`${subject} is not valid JSON (${reason})`));
}

function check<Value>(schema: v.GenericSchema<unknown, Value>, value: unknown, place: string): Value {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  throw corrupt(`"${v.getDotPath(issue)}"${place} ${issue.message}`);
}

function corrupt(reason: string): InputError {
  return new InputError(`The snapshot is corrupt: ${reason}.`);
}
