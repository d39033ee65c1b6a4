/** Finds the pattern in a text that may have a title, prose or forum markup round it. */
import { InputError } from '../core/errors.ts';
import type { TaskOptions } from '../core/task.ts';
import { formatBytes, quote } from '../core/text.ts';
import { INCLUDE } from './comments.ts';
import { isRuler, mayBeHashRow, resemblesRow, spellRow } from './grid/row.ts';
import { isComment, lineError, readLines, type TextLine } from './io/lines.ts';
import type { ReadText } from './io/text-file.ts';
import { checkLimit, MAX_COMMENT_LENGTH, MAX_LINE_LENGTH, MAX_PROSE_LINES } from './limits.ts';
import { APGCODE, formatDeclaredBy, JUDGED_LENGTH, pairIn, ROW_AS_STRING, resemblesRuns } from './line-kinds.ts';
import type { TextFormat } from './pattern.ts';
import type { ReaderInput } from './reader.ts';

interface Start extends Pick<ReaderInput, 'start' | 'preamble'> {
  readonly format: TextFormat;
}

/** After a line that looks like cells, we look this far for a header, and for what tells like formats apart. */
const SAMPLE_LENGTH = 2 ** 16;
/** Lines that can change the board are kept from a preamble that is too long to keep whole. */
const MAY_MATTER = /^#[rpi]\s|rule|\[\[|\]\]/i;
const ROWS_IN_OBJECT = new RegExp(`:\\s*\\[\\s*(?:\\[|${ROW_AS_STRING})`);

export async function detectFormat(
  readText: ReadText,
  { signal }: TaskOptions,
): Promise<Start & Pick<ReaderInput, 'sample'>> {
  const found = await findStart(readLines(readText(0, { signal })));
  const sample = await takeSample(readLines(readText(found.start.offset, { signal }), found.start));
  return { ...found, sample, format: refineFormat(found, sample) };
}

/**
 * Takes a header if there is one, else the first line that looks like cells. An apgcode comes only after those, since
 * prose often has one; and last comes a row that may be decoration, such as `-----` or `#.#.#`.
 */
async function findStart(text: AsyncIterable<TextLine[]>): Promise<Start> {
  const kept: TextLine[] = [];
  let [keptLength, proseLines] = [0, 0];
  const startAt = (start: TextLine, format: TextFormat): Start => ({ format, start, preamble: [...kept] });
  let cells: Start | undefined;
  let code: Start | undefined;
  let ruler: Start | undefined;

  for await (const lines of text) {
    for (const line of lines) {
      const text = line.text.slice(0, JUDGED_LENGTH);
      const declared = text && formatDeclaredBy(text);
      if (declared && !(cells && declared === 'json')) return startAt(line, declared);

      const kind = cells ? null : kindOfCells({ ...line, text });
      if (kind === 'ruler') ruler ??= startAt(line, 'grid');
      else if (kind === 'apgcode') code ??= startAt(line, kind);
      else if (kind) cells = (kind === 'grid' && ruler) || startAt(line, kind);

      // Twice what a description holds, so that the description overflows and warns.
      const hasRoom =
        keptLength <= 2 * MAX_COMMENT_LENGTH || (MAY_MATTER.test(text) && kept.length < MAX_COMMENT_LENGTH);
      if (text && hasRoom) kept.push(line);
      if (text) keptLength += line.text.length + 1;

      if (text && !kind && !cells && !isComment(text))
        checkLimit(++proseLines, MAX_PROSE_LINES, 'lines of text above it');
      const end = line.offset + line.raw.length;
      const best = cells ?? code ?? ruler;
      if (best && end > best.start.offset + SAMPLE_LENGTH) {
        if (best !== ruler || cells || kind === 'ruler') return best;
        if (text) ruler = undefined;
      }
      if (end > MAX_LINE_LENGTH && !best) {
        throw new InputError(`No pattern starts within the limit of ${formatBytes(MAX_LINE_LENGTH)} of text.`);
      }
    }
  }
  const best = cells ?? code ?? ruler;
  if (!best) throw noPatternIn(kept);
  return best;
}

function kindOfCells(line: TextLine): TextFormat | 'ruler' | null {
  const { text, raw } = line;
  if (text === '') return raw.includes('\t') ? 'ruler' : null;
  if (isComment(text)) return mayBeHashRow(line) ? 'ruler' : null;
  // A spreadsheet's row with two live cells is not a pair.
  if (pairIn(text)) return /^1\t+1$/.test(text) ? 'grid' : 'life106';
  if (resemblesRuns(text)) return 'rle';
  if (resemblesRow(line)) return isRuler(spellRow(line)) ? 'ruler' : 'grid';
  return APGCODE.test(text) ? 'apgcode' : null;
}

export function noPatternIn(lines: readonly TextLine[]): InputError {
  const first = lines.find(({ text }) => text !== '');
  if (!first) return new InputError('The file is empty.');
  const include = lines.find(({ text }) => INCLUDE.test(text));
  if (include)
    return lineError(include.number, 'the file has no cells but its Xlife includes ("#I"), which are not read.');
  return new InputError(
    `No pattern was found in the text that starts with ${quote(first.text)}. A pattern is RLE, such as bo$2bo$3o! for ` +
      'a glider; rows of "." and "O", or of 0 and 1; or a file from Golly, NumPy or Torus Life.',
  );
}

async function takeSample(text: AsyncIterable<TextLine[]>): Promise<TextLine[]> {
  const sample: TextLine[] = [];
  for await (const lines of text) {
    for (const line of lines) {
      sample.push(line);
      if (line.offset + line.raw.length > (sample[0]?.offset ?? 0) + SAMPLE_LENGTH) return sample;
    }
  }
  return sample;
}

/** Settles what the first line left open. */
function refineFormat({ format, start, preamble }: Start, sample: readonly TextLine[]): TextFormat {
  if (format === 'snapshot') {
    const json = sample.map(({ text }) => text).join('');
    return ROWS_IN_OBJECT.test(json) && !/"bands"|"torus-life-snapshot"/.test(json) ? 'json' : format;
  }
  const isDeclared = formatDeclaredBy(start.text.slice(0, JUDGED_LENGTH)) !== null;
  if (format === 'rle') return isDeclared ? formatUnderRleHeader(sample) : checkRunsHaveRows(sample);
  if (format !== 'grid' && (format !== 'life106' || isDeclared)) return format;

  const pairs = sample.filter(({ text }) => pairIn(text));
  const rows = sample.filter(
    (line) => (line.text || line.raw.includes('\t\t')) && !pairIn(line.text) && spellRow(line).stranger === undefined,
  );
  const drawn = rows.filter(({ text }) => !isComment(text));
  // One pair above a drawing is its size.
  if (pairs.length > (pairs.length === 1 ? rows : drawn).length && !isTwoWide(pairs, drawn)) return 'life106';
  return [...preamble, ...sample].some(({ text }) => /^#P(\s|$)/i.test(text)) ? 'life105' : 'grid';
}

/** Whether what look like coordinates are rows of 0 and 1. A list of cells would not give a cell twice. */
function isTwoWide(pairs: readonly TextLine[], rows: readonly TextLine[]): boolean {
  const values = pairs.map(({ text }) => pairIn(text)?.join() ?? '');
  if (!values.every((value) => /^[01],[01]$/.test(value))) return false;
  return rows.length > 0 || new Set(values).size < values.length || pairs.some(({ raw }) => /\t.*\t/.test(raw));
}

/** People put RLE's header above a drawing, where it would make all the rows into one. */
function formatUnderRleHeader([, ...lines]: readonly TextLine[]): TextFormat {
  const body = lines.filter(({ text }) => text !== '' && !isComment(text) && !text.includes('='));
  const isDrawing = body.length > 1 && body.slice(0, 2).every((line) => spellRow(line).stranger === undefined);
  return isDrawing && !body.some(({ text }) => resemblesRuns(text.slice(0, JUDGED_LENGTH))) ? 'grid' : 'rle';
}

/** In dblife each line of runs is a row, so RLE would join them all into one. */
function checkRunsHaveRows(sample: readonly TextLine[]): TextFormat {
  const [first, second] = sample.filter(({ text }) => text !== '' && !isComment(text));
  if (!first || !second || sample.some(({ text }) => /\$|.!/.test(text) && !isComment(text))) return 'rle';
  throw lineError(
    first.number,
    'these runs have no "$" to end their rows. If each line is a row, the file is in the dblife format, which is not read.',
  );
}
