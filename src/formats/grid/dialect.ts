/** Finds how a table is laid out: whether by tabs, and with the labels that pandas and R put round it. */
import { isComment, type TextLine } from '../io/lines.ts';
import { isAllNumbers, symbolOf, unquoted } from './fields.ts';
import { type Dialect, findFields, isRuler, type Row, resemblesRow, spellRow } from './row.ts';
import { STRANGER } from './symbols.ts';

const JUDGED_FIELDS = 100;

export interface TableDialect extends Dialect {
  /** The line that numbers the columns, if there is one. */
  readonly columnNumbers?: TextLine;
}

/** `lines` are the first of the grid, with the one above it. */
export function findDialect(lines: readonly TextLine[]): TableDialect {
  const tabs = { isTabbed: isTabbed(lines) };
  const fieldsOf = (line?: TextLine): string[] => {
    const { fields, separator } = findFields(line ?? { text: '', raw: '' }, tabs);
    return fields.split(separator === ' ' ? /\s+/ : separator, JUDGED_FIELDS).map(unquoted);
  };
  const firstRow = lines.find(
    (line) => !isComment(line.text) && resemblesRow(line, tabs) && !isRuler(spellRow(line, tabs)),
  );
  const fields = fieldsOf(firstRow);
  if (areColumnNumbers(fields)) return { ...tabs, columnNumbers: firstRow, hasLabels: fields[0] === '' };
  const above = lines.find(({ number }) => number + 1 === firstRow?.number);
  return { ...tabs, hasLabels: areNamesBesideLabels(fieldsOf(above)) };
}

/** Tabs part the fields if one stands between two cells, or if there is nothing else that they could indent. */
function isTabbed(sample: readonly TextLine[]): boolean {
  const tabbed = sample.filter(
    (line) => line.raw.includes('\t') && spellRow(line, { isTabbed: true }).stranger === undefined,
  );
  if (tabbed.some(({ text }) => text.includes('\t'))) return true;
  const isWideRow = ({ cells, stranger }: Row): boolean => stranger === undefined && cells.length > 1;
  return tabbed.length > 0 && !sample.some((line) => !isComment(line.text) && isWideRow(spellRow(line)));
}

/** 0, 1, 2… or 1, 2, 3…, perhaps after an empty field above the rows' labels. */
function areColumnNumbers(fields: readonly string[]): boolean {
  const numbers = fields.slice(fields[0] === '' ? 1 : 0);
  return fields.length > 2 && [0, 1].some((first) => numbers.every((field, index) => field === String(first + index)));
}

/** As R writes them: `"","V1","V2"`. */
function areNamesBesideLabels([corner, ...names]: readonly string[]): boolean {
  return corner === '' && names.length > 1 && names.every((name) => symbolOf(name) === STRANGER && !isAllNumbers(name));
}
