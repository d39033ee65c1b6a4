/** One line of a grid, however it is spelt, as a string with a character for each cell. */
import { type TextLine, withoutNote } from '../io/lines.ts';
import type { RunBatch } from '../runs.ts';

/** Stands for a field with nothing in it. */
export const EMPTY = ' ';
export const DEAD_SYMBOLS = '0._·□○░-';
export const LIVE_SYMBOLS = '1Oo*#Xx@■█●';
const STRANGER = '?';

const SYMBOLS = LIVE_SYMBOLS + DEAD_SYMBOLS;
const ANY_STRANGER = new RegExp(`[^${SYMBOLS}]`, 'u');
const EVERY_STRANGER = new RegExp(ANY_STRANGER, 'gu');
const IS_LIVE = new Uint8Array(2 ** 16);
for (const symbol of LIVE_SYMBOLS) IS_LIVE[symbol.charCodeAt(0)] = 1;

/** Spreadsheets in many languages write a decimal comma. */
const NUMBER = /^[+-]?\d+(?:[.,]\d*)?(?:e[+-]?\d+)?$/i;
const LONE_DECIMAL = /^-?[01]\.0+(?:e[+-]?0+)?$/i;
/** Programs print a row as `[0, 1, 0]`, and C spells it `{0, 1, 0},`. */
const BRACKETED = /^[[{]+(.*[^\]}])[\]}]+[,;]?$/;
const DATE = /^\d{2,4}([./-])\d\d?\1\d{2,4}$/;
/** Only this much of a line is needed to tell what kind it is. */
const JUDGED_LENGTH = 200;

export interface Row {
  /** The symbols, with `0` and `1` for every spelling of those numbers. */
  readonly cells: string;
  /** Only between `fields` can a cell be empty. */
  readonly spacing: 'joined' | 'blanks' | 'fields';
  /** The first thing in the line that is no cell. */
  readonly stranger?: string;
}

/** What a line cannot show by itself. */
export interface Dialect {
  /** Whether tabs part the fields, so that those at a line's ends are empty cells and not indentation. */
  readonly isTabbed?: boolean;
  /** Whether each line starts with the name or number of its row. */
  readonly hasLabels?: boolean;
}

type Line = Pick<TextLine, 'text' | 'raw'>;

export function spellRow(line: Line, dialect: Dialect = {}): Row {
  const text = withoutNote(line.text);
  const row = spellLine({ text, raw: line.raw }, dialect);
  // With one symbol before it, a note is more often a key, as in "O <- alive".
  return row.cells.length < 2 && text !== line.text ? spellLine(line, dialect) : row;
}

function spellLine(line: Line, dialect: Dialect): Row {
  // Word processors turn three dots into one character.
  const text = line.text.replaceAll('…', '...');
  const hasFields = (dialect.isTabbed && line.raw.includes('\t')) || LONE_DECIMAL.test(text);
  if (!hasFields && !ANY_STRANGER.test(text)) return { cells: text, spacing: 'joined' };

  const { fields, spacing } = splitFields({ text, raw: line.raw }, dialect);
  if (fields.length > 1 || hasFields) return { ...spellFields(fields.slice(dialect.hasLabels ? 1 : 0)), spacing };
  const word = unquoted(fields[0] ?? '');
  if (/^(true|false)$/i.test(word)) return { ...spellFields(fields), spacing };
  return { cells: word.replace(EVERY_STRANGER, STRANGER), spacing: 'joined', stranger: ANY_STRANGER.exec(word)?.[0] };
}

export function splitFields({ text, raw }: Line, { isTabbed }: Dialect): { fields: string[]; spacing: Row['spacing'] } {
  if (isTabbed && raw.includes('\t')) {
    // The text has been trimmed, so the empty fields at its ends are counted in the raw line.
    const tabsIn = (part: string): string => part.replace(/[^\t]/g, '');
    const start = text ? Math.max(raw.indexOf(text.charAt(0)), 0) : raw.length;
    const end = text ? raw.lastIndexOf(text.slice(-1)) + 1 : raw.length;
    return { fields: (tabsIn(raw.slice(0, start)) + text + tabsIn(raw.slice(end))).split('\t'), spacing: 'fields' };
  }
  const inner = BRACKETED.exec(text)?.[1]?.trim() ?? text;
  const separator = [';', ',', '|'].find((each) => inner.includes(each));
  if (separator) return { fields: inner.split(separator), spacing: 'fields' };
  return { fields: inner.split(/\s+/), spacing: 'blanks' };
}

export function spellFields(fields: readonly string[]): Omit<Row, 'spacing'> {
  // A large grid repeats two fields millions of times.
  const known = new Map<string, string>();
  let stranger: string | undefined;
  const symbols = fields.map((field) => {
    let symbol = known.get(field);
    if (symbol === undefined) {
      symbol = symbolOf(unquoted(field));
      if (symbol === STRANGER) stranger ??= unquoted(field);
      else known.set(field, symbol);
    }
    return symbol;
  });
  return { cells: symbols.join(''), stranger };
}

function symbolOf(field: string): string {
  if (field === '') return EMPTY;
  if (field.length === 1 && SYMBOLS.includes(field)) return field;
  const isNumber = NUMBER.test(field) && !/^0\d/.test(field);
  const value = isNumber ? Number(field.replace(',', '.')) : ['false', 'true'].indexOf(field.toLowerCase());
  return value === 0 || value === 1 ? String(value) : STRANGER;
}

export function unquoted(field: string): string {
  return field
    .trim()
    .replace(/^(["'])(.*)\1$/, '$2')
    .trim();
}

/** Whether a line is a row of cells, perhaps with a slip in it, rather than prose. */
export function resemblesRow(line: Line, dialect: Dialect = {}): boolean {
  const text = line.text.slice(0, JUDGED_LENGTH);
  if (text === '' || DATE.test(text)) return false;
  const { cells, spacing, stranger } = spellRow({ text, raw: line.raw.slice(0, JUDGED_LENGTH) }, dialect);
  if (stranger === undefined || resemblesDrawing(text.replace(/\s/g, ''))) return true;

  const written = cells.replaceAll(EMPTY, '');
  const share = written.replaceAll(STRANGER, '').length / written.length;
  // Words such as "Box" are mostly symbols too.
  if (spacing === 'joined') return share > 0.6 && !/[a-z]{2}/i.test(text.replace(/[OX]/g, '.'));
  // The last field may have been cut in two.
  return share > 0.5 || (written.length > 2 && isAllNumbers(text.replace(/e[+-]?$|-$/i, '')));
}

/** Whether a line that starts with `#` could be a row rather than a comment. */
export function mayBeHashRow(line: Line, dialect?: Dialect): boolean {
  return /^#(?![a-z](\s|$))/i.test(line.text) && resemblesRow(line, dialect);
}

function resemblesDrawing(marks: string): boolean {
  if (!ANY_STRANGER.test(marks) || /^(?=[O*]*\.)[.O*]{2}/.test(marks)) return true;
  return !/[a-np-z]{2}/i.test(marks.replace(/x/gi, '')) && 2 * marks.replace(/[^.O*…]/g, '').length >= marks.length;
}

export function isAllNumbers(text: string): boolean {
  const fields = text.split(/[\s,;|"[\]()]+/).filter(Boolean);
  return fields.length > 0 && fields.every((field) => NUMBER.test(field));
}

/** A row that may only be decoration: an underline, a banner, or a spreadsheet's empty row. */
export function isRuler({ cells }: Row): boolean {
  return /^(?:#*|-+|_+)$/.test(cells.trim());
}

export function hasLiveCell({ cells }: Row): boolean {
  return [...LIVE_SYMBOLS].some((symbol) => cells.includes(symbol));
}

/** Adds the live cells of a row that starts at (left, y). */
export function addRuns(cells: string, left: number, y: number, runs: Pick<RunBatch, 'add'>): void {
  for (let x = 0; x < cells.length; x++) {
    const start = x;
    while (x < cells.length && IS_LIVE[cells.charCodeAt(x)]) x++;
    if (x > start) runs.add(left + start, y, x - start);
  }
}
