/** Tells apart the formats that can start with the same line, by the lines that follow it. */
import { spellRow } from './grid/row.ts';
import { isComment, lineError, type TextLine } from './io/lines.ts';
import { formatDeclaredBy, JUDGED_LENGTH, pairIn, ROW_AS_STRING, resemblesRuns } from './line-kinds.ts';
import type { TextFormat } from './pattern.ts';
import type { ReaderInput } from './reader.ts';

const ROWS_IN_OBJECT = new RegExp(`:\\s*\\[\\s*(?:\\[|${ROW_AS_STRING})`);

export function refineFormat(
  format: TextFormat,
  { start, preamble, sample }: Pick<ReaderInput, 'start' | 'preamble' | 'sample'>,
): TextFormat {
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
