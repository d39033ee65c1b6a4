/** Numbers as people type them, in the panel, in links and in the command. What is not plainly a number is refused. */
import { checkWholeNumber } from './checks.ts';
import { InputError } from './errors.ts';
import type { Size } from './geometry.ts';
import { quote } from './text.ts';

const GROUPED = /^[+-]?\d{1,3}([, _])\d{3}(\1\d{3})*$/;
const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

function toNumber(text: string): number {
  return DECIMAL.test(text.trim()) ? Number(text) : Number.NaN;
}

/** Takes 65536, 65,536 and 1e6. `name` starts the error message. */
export function parseWholeNumber(name: string, text: string, least?: number, most?: number): number {
  const value = toNumber(GROUPED.test(text.trim()) ? text.replace(/[, _]/g, '') : text);
  if (Number.isNaN(value)) throw new InputError(`${name} must be a whole number, not ${quote(text)}.`);
  checkWholeNumber(name, value, least, most);
  return value;
}

/** Takes 0.25, 1/4 and 25%, and gives NaN for anything else. */
export function parseFraction(text: string): number {
  const [above = '', below = '1', ...more] = text.trim().replace(/%$/, '/100').split('/');
  return more.length === 0 ? toNumber(above) / toNumber(below) : Number.NaN;
}

/** A share from 0 to 1, written as 0.25, 1/4 or 25%. */
export function parseShare(name: string, text: string): number {
  const share = parseFraction(text);
  if (share >= 0 && share <= 1) return share;
  throw new InputError(`${name} must be from 0 to 1, such as 0.4, 1/3 or 25%, not ${quote(text)}.`);
}

/** The shortest text that `parseShare` reads back as exactly this number. */
export function formatShare(share: number): string {
  const parts = Math.round(1 / share);
  return parts > 1 && parts < 10 && 1 / parts === share ? `1/${parts}` : String(share);
}

/** 300x200, or 300 for a square. Whether a board may be that large is for `checkBoardSize` to say. */
export function parseSize(text: string): Size {
  const sides = text.split(/[x×]/i);
  const [width = '', height = width] = sides;
  if (sides.length > 2 || sides.some((side) => !/\d/.test(side))) {
    throw new InputError(`The size must be a width and a height, such as 300x200, not ${quote(text)}.`);
  }
  return { width: parseWholeNumber('The width', width, 1), height: parseWholeNumber('The height', height, 1) };
}

/** One whole number for each of `parts`, such as x and y, parted by commas or blanks. They may be negative. */
export function parseWholeNumbers<Part extends string>(
  name: string,
  text: string,
  parts: readonly Part[],
): Record<Part, number> {
  const numbers = text.trim().split(/\s*,\s*|\s+/);
  if (numbers.length !== parts.length) throw new InputError(`${name} must be ${parts.join(',')}, not ${quote(text)}.`);
  const parse = (part: Part, place: number): [Part, number] => [
    part,
    parseWholeNumber(`The ${part} in ${name}`, numbers[place] ?? '', -Number.MAX_SAFE_INTEGER),
  ];
  return Object.fromEntries(parts.map(parse)) as Record<Part, number>;
}
