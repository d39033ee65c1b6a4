/** One line of a grid, however it is spelt, as a string with a character for each cell. */
import { type TextLine, withoutNote } from '../io/lines.ts';
import { type Cells, isAllNumbers, spellFields, unquoted } from './fields.ts';
import { EMPTY, STRANGER, SYMBOLS } from './symbols.ts';

const ANY_STRANGER = new RegExp(`[^${SYMBOLS}]`, 'u');
const EVERY_STRANGER = new RegExp(ANY_STRANGER, 'gu');
/** Semicolons come first, because beside them a comma is a decimal one. */
const SEPARATORS = [';', ',', '|'];
/** The row of a grid that is one cell wide. */
const LONE_VALUE = /^(?:-?[01]\.0+(?:e[+-]?0+)?|true|false)$/i;
/** Programs print a row as `[0, 1, 0]`, and C spells it `{0, 1, 0},`. */
const BRACKETED = /^[[{]{1,2}([^[\]{}]+)[\]}]{1,2}[,;]?$/;
/** Not `#O`, `# Glider #` or `# -----`. */
const MAY_START_ROW = /^#(?![a-z](?:\s|$)|#*\s*\p{L}{3}|\s+[^\s#,;]{2})/iu;
const ANY_CLUE = new RegExp(`[\\d…,;|${SYMBOLS}]|true|false|na`, 'i');
/** A row that starts with a failed formula, such as `#DIV/0!` or `#N/A`. */
export const SPREADSHEET_ERROR = /^#(?:[A-Z/0]+[!?]|N\/?[ADV])[,;\t]/;
/** A joined row as a string of a program, or between the sides of a frame. */
const ENCLOSED = /^(?:"([^",]{2,})"|'([^',]{2,})'|\|([^|]{2,})\|),?$/;
const DATE_OR_VERSION = /^\d{2,4}([./-])\d\d?\1\d{2,4}$|^v\d+\.[\d.]+$/i;
/** Only this much of a line is needed to tell what kind it is. */
const ROW_START_LENGTH = 200;

export interface Row extends Cells {
  /** Only between `fields` can a cell be empty. */
  readonly spacing: 'joined' | 'blanks' | 'fields';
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
  const hasFields = (dialect.isTabbed && line.raw.includes('\t')) || LONE_VALUE.test(text);
  if (!hasFields && !ANY_STRANGER.test(text)) return { cells: text, spacing: 'joined' };

  const { fields, separator } = findFields({ text, raw: line.raw }, dialect);
  if (hasFields || separator !== ' ' || /\s/.test(fields)) {
    const { cells, stranger } = spellFields(
      fields.slice(dialect.hasLabels ? fields.indexOf(separator) + 1 : 0),
      separator,
    );
    return { cells, stranger, spacing: separator === ' ' ? 'blanks' : 'fields' };
  }
  const word = unquoted(fields);
  const first = ANY_STRANGER.exec(word);
  // What is no row need not be spelt to its end.
  const judged = first ? word.slice(0, first.index + ROW_START_LENGTH) : word;
  return { cells: judged.replace(EVERY_STRANGER, STRANGER), spacing: 'joined', stranger: first?.[0] };
}

export function findFields({ text, raw }: Line, { isTabbed }: Dialect): { fields: string; separator: string } {
  if (isTabbed && raw.includes('\t')) {
    // The text has been trimmed, so the empty fields at its ends are counted in the raw line.
    const tabsIn = (part: string): string => part.replace(/[^\t]/g, '');
    const start = text ? Math.max(raw.indexOf(text.charAt(0)), 0) : raw.length;
    const end = text ? raw.lastIndexOf(text.slice(-1)) + 1 : raw.length;
    return { fields: tabsIn(raw.slice(0, start)) + text + tabsIn(raw.slice(end)), separator: '\t' };
  }
  const fields = (BRACKETED.exec(text) ?? ENCLOSED.exec(text))?.slice(1).join('').trim() ?? text;
  return { fields, separator: SEPARATORS.find((each) => fields.includes(each)) ?? ' ' };
}

/** Whether a line is a row of cells, perhaps with a slip in it, rather than prose. */
export function resemblesRow(line: Line, dialect: Dialect = {}): boolean {
  const text = line.text.slice(0, ROW_START_LENGTH);
  if (!ANY_CLUE.test(text) || DATE_OR_VERSION.test(text)) return false;
  const { cells, spacing, stranger } = spellRow({ text, raw: line.raw.slice(0, ROW_START_LENGTH) }, dialect);
  if (stranger === undefined || resemblesDrawing(text.replace(/\s/g, ''))) return true;

  const written = cells.replaceAll(EMPTY, '');
  const share = written.replaceAll(STRANGER, '').length / written.length;
  // Words such as "Box" are mostly symbols too.
  if (spacing === 'joined') return share > 0.6 && !/[a-z]{2}/i.test(text.replace(/[OX]/g, '.'));
  // The last field may have been cut in two.
  return share > 0.5 || (written.length > 1 && cells.length > 2 && isAllNumbers(text.replace(/e[+-]?$|-$/i, '')));
}

/** Whether a line that starts with `#` could be a row rather than a comment. */
export function mayBeHashRow(line: Line, dialect?: Dialect): boolean {
  return SPREADSHEET_ERROR.test(line.text) || (MAY_START_ROW.test(line.text) && resemblesRow(line, dialect));
}

function resemblesDrawing(marks: string): boolean {
  if (!ANY_STRANGER.test(marks) || /^(?=[O*]*\.)[.O*]{2}/.test(marks)) return true;
  return !/[a-np-z]{2}/i.test(marks.replace(/x/gi, '')) && 2 * marks.replace(/[^.O*…]/g, '').length >= marks.length;
}

/** A row that may only be decoration: an underline, a banner, or a spreadsheet's empty row. */
export function isRuler({ cells }: Row): boolean {
  return /^(?:#*|-+|_+)$/.test(cells.trim());
}
