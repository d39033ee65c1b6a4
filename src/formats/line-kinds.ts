/** What a single line of text could be. Detection and the readers share these, so they agree on what is prose. */
import { isAllNumbers } from './grid/fields.ts';
import { isRuler, spellRow } from './grid/row.ts';
import { DEAD_SYMBOLS, hasLiveCell, LIVE_SYMBOLS } from './grid/symbols.ts';
import { isComment, withoutNote } from './io/lines.ts';
import type { TextFormat } from './pattern.ts';

/** Only this much of a line's start is looked at. */
export const JUDGED_LENGTH = 2000;

/** A code, alone or among words. In a Catagolue address the rule follows it. */
export const APGCODE = /\b(x[spq]\d+_([0-9a-z_]*))(?:\/(\w[\w-]*))?/i;
/** A header at the start of a line may lack fields. After prose on the same line, it needs x, y and rule. */
export const RLE_HEADER =
  /^(?:[xy]\s*=(?=.*\b(?:[xy]|rule)\s*=|\s*\d+\s*,?$)|rule\s*=)|x\s*=\s*\d+\s*,\s*y\s*=\s*\d+\s*,\s*rule\s*=/i;
const PAIR = /^\(?([+−-]?\d+)(?:\s*[,;]\s*|\s+)([+−-]?\d+)(?:\),?)?$/;
const [LIVE, DEAD] = [`[${LIVE_SYMBOLS}]`, `[${DEAD_SYMBOLS}]`];
const CELL = `[${LIVE_SYMBOLS}${DEAD_SYMBOLS}]`;
export const ROW_AS_STRING = `"${CELL}{2,}"`;
/** JSON, or what Python prints or is given: `[[0, 1]`, `board = [` or `array([[False`. */
const NESTED_LIST = new RegExp(
  String.raw`^(?:\w+\s*=\s*)?(?:[\w.]+\()?\[\s*(?:$|${ROW_AS_STRING}|\[\s*(?:$|[\d"'[\]-]|true|false))`,
  'i',
);
/** Cells with words before or after them. Prose has such words as "O.", "100" and "1.0" too, so they do not count. */
const CELLS_AMONG_WORDS: readonly RegExp[] = [
  // OOO bottom row
  /^(?:[O*X]{2,}|\.+[O*X]|[O*X]\.{2,})\s+[^*]*$/,
  // O  <- last cell
  /^[O*X](?:\s\s|\s(?:<-|←|#|\/\/|!))/,
  // top: .O.
  new RegExp(`(?:^|[\\s:])(?=${CELL}*${LIVE})(?=${CELL}*${DEAD})(?!10+\\b|[\\d.]*\\.\\d)${CELL}{3,}(?:\\s|$)`),
  // top: 0, 1, 0
  new RegExp(`(?:^|[\\s:,;])(?:${LIVE}[\\s,;]+${DEAD}|${DEAD}[\\s,;]+${CELL})[\\s,;]+${CELL}(?:[\\s,;]|$)`),
  // Glider: bo$2bo$3o!
  /\$\d*[bo][\dbo$]*!/,
  // 3 4 (last cell)
  /^\(?[+-]?\d+[\s,;]+[+-]?\d+\)?(?:[\s,;]|$)/,
];

export function formatDeclaredBy(text: string): TextFormat | null {
  if (/^\{\s*("|$)/.test(text)) return 'snapshot';
  if (NESTED_LIST.test(text)) return 'json';
  if (/^\[M2\]/i.test(text)) return 'macrocell';
  if (/^#\s*Life\s*1\.05/i.test(text)) return 'life105';
  if (/^#\s*Life\s*1\.06/i.test(text)) return 'life106';
  if (/^#MCell\b/i.test(text)) return 'mcell';
  return !isComment(text) && RLE_HEADER.test(text) ? 'rle' : null;
}

/** The two numbers of a line such as `3 -4`. */
export function pairIn(text: string): [number, number] | null {
  const match = PAIR.exec(text) ?? PAIR.exec(withoutNote(text));
  return match && [toNumber(match[1]), toNumber(match[2])];
}

function toNumber(text = ''): number {
  return Number(text.replace('−', '-'));
}

/** It is loose, so that a typing slip gets an error and is not skipped. */
export function resemblesRuns(text: string): boolean {
  const runs = (text.split('!')[0] ?? '').replace(/\s/g, '');
  if (/^[\dbo]+$/i.test(runs)) return /\d[bo]/i.test(runs) || (/^[bo]+!/.test(text) && runs.includes('o'));
  const usual = runs.replace(/[^\dboBOA.$]/g, '');
  return /[\dboA.]\$|\$\d*[boA.]/i.test(usual) && /[boA.]/i.test(usual) && usual.length >= 0.75 * runs.length;
}

/** Whether a line that follows one pattern is the start of another. */
export function startsPattern(line: string): boolean {
  const text = line.slice(0, JUDGED_LENGTH);
  if (formatDeclaredBy(text)) return true;
  if (isComment(text)) return /^#(?=.*[._-])[#._-]{2,}$/.test(text);
  const row = spellRow({ text, raw: text });
  const isRow = !row.stranger && hasLiveCell(row.cells) && !isRuler(row);
  return isRow || resemblesRuns(text) || pairIn(text) !== null || APGCODE.exec(text)?.[0] === text;
}

/** Whether a line that is taken for prose has something in it that a reader might have meant as cells. */
export function mayHoldCells(text: string): boolean {
  // A lone number that is no size is a year.
  if (
    startsPattern(text) ||
    (isAllNumbers(text) && !/^\d{4}$/.test(text)) ||
    CELLS_AMONG_WORDS.some((cells) => cells.test(text))
  )
    return true;
  // A row in two symbols, of which we know only one.
  return /^\S{3,}$/.test(text) && new Set(text).size === 2 && /[oOX*#1]/.test(text);
}
