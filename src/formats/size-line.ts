/** A line that gives a board's size, as `3 6`, `20x10` and `rows = 3` do. */
import type { Size } from '../core/geometry.ts';
import { withoutNote } from './io/lines.ts';

export interface StatedSide {
  readonly length: number;
  /** Unknown unless the line names it. */
  readonly side?: keyof Size;
}

const SIDE_NAMES: readonly (readonly [RegExp, keyof Size])[] = [
  [/^(w|width|wide|n?cols?|columns?)$/, 'width'],
  [/^(h|height|high|tall|n?rows?|lines)$/, 'height'],
];
const OTHER_WORDS = /^(x|by|and|n|m|size|board|grid|world|torus|cells|shape|dim|dimensions?)$/;
/** A year, a time of day, or a count of cells. */
const OTHER_NUMBERS = /^(?!2000)(?:19[7-9]|20[0-3])\d$|\d:\d|^\d+ cells/;
const LONGEST_SIZE_LINE = 200;

/** The one or two lengths on the line, or null if it says anything else. */
export function parseSizeLine(line: string): StatedSide[] | null {
  // A spreadsheet pads the line with empty fields.
  const text = withoutNote(line.slice(0, LONGEST_SIZE_LINE)).toLowerCase();
  if (/[^a-z\d\s,;:=×*()"]/.test(text) || /\d/.test(line.slice(LONGEST_SIZE_LINE))) return null;
  const numbers = OTHER_NUMBERS.test(text) ? [] : (text.match(/\d+/g) ?? []);
  if (numbers.length === 0 || numbers.length > 2 || numbers.some((number) => number.startsWith('0'))) return null;

  const words = (text.match(/[a-z]+/g) ?? []).filter((word) => !OTHER_WORDS.test(word));
  const sides = words.map((word) => SIDE_NAMES.find(([name]) => name.test(word))?.[1]);
  if (sides.includes(undefined)) return null;
  return numbers.map((number, index) => ({
    length: Number(number),
    side: sides.length === numbers.length ? sides[index] : undefined,
  }));
}
