/** Finds the pattern in a text that may have a title, prose or forum markup round it. */
import { InputError } from '../core/errors.ts';
import type { TaskOptions } from '../core/task.ts';
import { formatBytes, quote } from '../core/text.ts';
import { INCLUDE } from './comments.ts';
import { isRuler, mayBeHashRow, resemblesRow, spellRow } from './grid/row.ts';
import { isComment, lineError, readLines, type TextLine } from './io/lines.ts';
import type { ReadText } from './io/text-file.ts';
import { checkLimit, MAX_COMMENT_LENGTH, MAX_LINE_LENGTH, MAX_PROSE_LINES } from './limits.ts';
import { APGCODE, formatDeclaredBy, JUDGED_LENGTH, pairIn, resemblesRuns } from './line-kinds.ts';
import { refineFormat } from './look-alikes.ts';
import type { TextFormat } from './pattern.ts';
import type { ReaderInput } from './reader.ts';

interface Start extends Pick<ReaderInput, 'start' | 'preamble'> {
  readonly format: TextFormat;
}

/** After a line that looks like cells, we look this far for a header, and for what tells like formats apart. */
const SAMPLE_LENGTH = 2 ** 16;
/** Lines that can change the board are kept from a preamble that is too long to keep whole. */
const MAY_MATTER = /^#[rpi]\s|rule|\[\[|\]\]/i;

export async function detectFormat(
  readText: ReadText,
  { signal }: TaskOptions,
): Promise<Start & Pick<ReaderInput, 'sample'>> {
  const found = await findStart(readLines(readText(0, { signal })));
  const sample = await takeSample(readLines(readText(found.start.offset, { signal }), found.start));
  return { ...found, sample, format: refineFormat(found.format, { ...found, sample }) };
}

/**
 * Takes a header if there is one, else the first line that looks like cells. An apgcode comes only after those, since
 * prose often has one; and last comes a row that may be decoration, such as `-----` or `#.#.#`.
 */
async function findStart(file: AsyncIterable<TextLine[]>): Promise<Start> {
  const kept: TextLine[] = [];
  let [keptLength, proseLines] = [0, 0];
  const startAt = (start: TextLine, format: TextFormat): Start => ({ format, start, preamble: [...kept] });
  let cells: Start | undefined;
  let code: Start | undefined;
  let ruler: Start | undefined;

  for await (const lines of file) {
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
