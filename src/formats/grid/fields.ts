/** Cells that are parted by a separator. Each field may be a symbol, a number or a boolean, in quotes or not. */
import { MAX_SIDE } from '../../core/checks.ts';
import { checkLimit } from '../limits.ts';
import { EMPTY, STRANGER, SYMBOLS } from './symbols.ts';

/** Spreadsheets in many languages write a decimal comma. */
const NUMBER = /^[+-]?\d+(?:[.,]\d*)?(?:e[+-]?\d+)?$/i;
const MISSING_NUMBER = /^(?:nan|n\/?a)$/i;
/** A large grid repeats two or three fields millions of times, so the first few are not worked out again. */
const MOST_REMEMBERED = 6;
const SYMBOLS_PER_PIECE = 4096;

export interface Cells {
  /** A character for each cell, with `0` and `1` for every spelling of those numbers. */
  readonly cells: string;
  /** The first thing that is no cell. */
  readonly stranger?: string;
}

/** A blank as the separator stands for any run of blanks. */
export function spellFields(line: string, separator: string): Cells {
  const text = separator === ' ' && /[^\S ]| {2}/.test(line) ? line.replace(/\s+/g, ' ') : line;
  const known: { field: string; code: number }[] = [];
  const codes: number[] = [];
  let cells = '';
  let stranger: string | undefined;
  for (let start = 0, end = 0; start <= text.length; start = end + 1) {
    end = text.indexOf(separator, start);
    if (end < 0) end = text.length;
    const field = text.slice(start, end);
    let code = 0;
    for (const each of known) if (each.field === field) code = each.code;
    if (code === 0) {
      const symbol = symbolOf(unquoted(field));
      if (symbol === STRANGER) stranger ??= unquoted(field);
      code = symbol.charCodeAt(0);
      if (known.length < MOST_REMEMBERED) known.push({ field, code });
    }
    if (codes.push(code) < SYMBOLS_PER_PIECE) continue;
    cells += String.fromCharCode(...codes.splice(0));
    if (stranger && cells.length > MAX_SIDE) break;
    checkLimit(cells.length, MAX_SIDE, 'cells a side');
  }
  return { cells: cells + String.fromCharCode(...codes), stranger };
}

export function symbolOf(field: string): string {
  if (field === '') return EMPTY;
  if (field.length === 1 && SYMBOLS.includes(field)) return field;
  const isNumber = NUMBER.test(field) && !/^0\d/.test(field);
  const value = isNumber ? Number(field.replace(',', '.')) : ['false', 'true'].indexOf(field.toLowerCase());
  return value === 0 || value === 1 ? String(value) : STRANGER;
}

export function unquoted(field: string): string {
  const text = field.trim();
  return /^(["']).*\1$/.test(text) ? text.slice(1, -1).trim() : text;
}

export function isAllNumbers(text: string): boolean {
  const fields = text.split(/[\s,;|"[\]()]+/).filter(Boolean);
  return fields.length > 0 && fields.every((field) => NUMBER.test(field) || MISSING_NUMBER.test(field));
}
