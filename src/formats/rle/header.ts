/** The lines before the runs of an RLE file. */
import type { Point, Size } from '../../core/geometry.ts';
import { quote } from '../../core/text.ts';
import { INVISIBLE, isComment, lineError, type TextLine } from '../io/lines.ts';
import { RLE_HEADER } from '../line-kinds.ts';
import type { Metadata } from '../metadata.ts';
import { readCommentOrProse } from '../prose.ts';
import { linesFromStart, type ReaderInput } from '../reader.ts';

export interface RleHeader {
  /** Null if the file has no `x = …, y = …`. */
  readonly size: Size | null;
  /** From `#CXRLE Pos=…`. */
  readonly position: Point | null;
  /** Where the runs begin. */
  readonly body: Pick<TextLine, 'number' | 'offset'>;
}

const SIDE = /^([xy])\s*=\s*([+-]?\d+)\s*[,;]?\s*/i;
const RULE = /^rule\s*[=:]\s*/i;
/** Older programs add their own numbers, such as `h = -1, v = 4` or `fps = 10`. Golly ignores them. */
const OTHER_FIELD = /[,;]\s*(?![xy]\s*=|r)[a-z]+\s*=\s*[+-]?\d+(?=\s*(?:[,;]|$))/gi;
/** Runs that follow on the header's line, because a chat program has joined the lines. */
const JOINED_RUNS = /\s[\dbo]*[o$][\dbo$]*(?:[!\s]|$)|\s[\d.A-F]*[$!]/;
const LONGEST_HEADER = 2000;
const MOST_HEADER_LINES = 4;

export async function readRleHeader(input: ReaderInput): Promise<RleHeader> {
  const { metadata, preamble, start, task } = input;
  const position = readPreamble(preamble, metadata);
  const sides = new Map<string, number>();
  const header = (body: RleHeader['body']): RleHeader => {
    const size = sides.size > 0 ? { width: sides.get('x') ?? 0, height: sides.get('y') ?? 0 } : null;
    return { size, position, body };
  };

  // A header that has been wrapped goes on over several lines.
  let end = { number: start.number, offset: start.offset };
  let isRuleOnNextLine = false;
  for await (const lines of linesFromStart({ ...input, task: { signal: task?.signal } })) {
    for (const line of lines) {
      const text: string = (isRuleOnNextLine ? 'rule=' : '') + line.text.slice(0, LONGEST_HEADER);
      const fieldsAt = text.search(line.number === start.number ? RLE_HEADER : /^([xy]|rule)\s*=/i);
      if (fieldsAt < 0 || line.number - start.number === MOST_HEADER_LINES) return header(line);
      // A slash tells a wrapped rule from the first line of runs.
      const hasSlashBelow = lines[lines.indexOf(line) + 1]?.text.includes('/') ?? false;
      isRuleOnNextLine = /rule\s*=$/i.test(text) && !isRuleOnNextLine && hasSlashBelow;
      const runs = readFields(text.slice(fieldsAt), line.number, sides, metadata);
      if (runs) return header({ number: line.number, offset: line.offset + columnOf(runs, line) });
      end = { number: line.number + 1, offset: line.offset + line.raw.length + 1 };
    }
  }
  return header(end);
}

function columnOf(runs: string, line: TextLine): number {
  const column = line.raw.replace(INVISIBLE, ' ').indexOf(runs, line.raw.slice(0, LONGEST_HEADER).lastIndexOf('='));
  if (column < 0) throw lineError(line.number, 'the header and the cells need a line each.');
  return column;
}

/** Takes in the fields of one line, and gives the runs that follow them on it, if any. */
function readFields(text: string, line: number, sides: Map<string, number>, metadata: Metadata): string {
  let rest = text.replace(/\s#.*/, '').replace(OTHER_FIELD, (field: string): string => {
    metadata.warn(`${quote(field.slice(1).trim())} in the header was ignored, as in Golly.`);
    return '';
  });
  for (let side = SIDE.exec(rest); side; side = SIDE.exec(rest)) {
    sides.set(side[1]?.toLowerCase() ?? '', Number(side[2]));
    rest = rest.slice(side[0].length);
  }
  const runsAt = ` ${rest}`.search(JOINED_RUNS);
  const field = (runsAt < 0 ? rest : rest.slice(0, runsAt)).trim();
  if (RULE.test(field)) {
    const [rule = '', ...laterSides] = field.replace(RULE, '').split(/[,;\s](?=[xy]\s*=)/i);
    const bare = rule.trim().replace(/^["'“‘]|["'”’]?[,;]?$/g, '');
    if (bare) metadata.setRule(bare, line);
    if (laterSides.length > 0) readFields(laterSides.join(' '), line, sides, metadata);
  } else if (field) {
    throw lineError(line, `the header should be like "x = 3, y = 3, rule = B3/S23", but has ${quote(field)}.`);
  }
  return runsAt < 0 ? '' : rest.slice(runsAt);
}

function readPreamble(preamble: readonly TextLine[], metadata: Metadata): Point | null {
  let position: Point | null = null;
  let isAtTop = true;
  let hasWarned = false;
  for (const line of preamble) {
    if (!/^#CXRLE/i.test(line.text)) {
      isAtTop &&= !isComment(line.text);
      readCommentOrProse(line, metadata, 'above');
    } else if (isAtTop) {
      position = readExtendedLine(line, metadata) ?? position;
    } else if (!hasWarned) {
      hasWarned = true;
      metadata.warn(`The #CXRLE on line ${line.number} was ignored, as in Golly: it counts only above comments.`);
    }
  }
  return position;
}

function readExtendedLine({ text, number }: TextLine, metadata: Metadata): Point | null {
  const generation = /gen\s*=\s*(\S*)/i.exec(text)?.[1];
  if (generation !== undefined) metadata.setGeneration(generation, number);
  if (!/pos\s*=/i.test(text)) return null;
  const position = /pos\s*=\s*([+-]?\d{1,15})\s*,\s*([+-]?\d{1,15})(?![\d.])/i.exec(text);
  if (!position) throw lineError(number, 'Pos needs two whole numbers of up to 15 digits, as in "Pos=-3,7".');
  // Adding 0 turns -0 into 0.
  return { x: Number(position[1]) + 0, y: Number(position[2]) + 0 };
}
