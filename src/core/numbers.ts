/** Numbers as people type them, in the panel, in links and in the command. What is not plainly a number is refused. */
import { checkSide, checkWholeNumber } from './checks.ts';
import { InputError } from './errors.ts';
import type { Size } from './geometry.ts';
import { quote } from './text.ts';

const GROUPED = /^[+-]?[1-9]\d{0,2}([, _])\d{3}(\1\d{3})*$/;
const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
/** Much of the world writes ten thousand as 10.000. */
const GROUPED_BY_POINTS = /^[+-]?[1-9]\d{0,2}(\.\d{3})+$/;
/** Golly writes a torus as 100,100. Only in the likes of 4,096 does a leading zero show that it is one number. */
const PAIR = /^\d+[, ]+[1-9]\d*$/;

function toNumber(text: string): number {
  return DECIMAL.test(text.trim()) ? Number(text) : Number.NaN;
}

/** Refuses a number whose point could as well mark thousands as decimals. `name` starts the error message. */
export function checkUnambiguous(name: string, text: string): void {
  if (!GROUPED_BY_POINTS.test(text.trim())) return;
  const plain = text.trim().replaceAll('.', '');
  throw new InputError(
    `${name} is ambiguous: a point in ${quote(text)} could mark decimals or thousands. For thousands, write ${plain}.`,
  );
}

function parseNumber(name: string, text: string): number {
  checkUnambiguous(name, text);
  const value = toNumber(GROUPED.test(text.trim()) ? text.replace(/[, _]/g, '') : text);
  if (Number.isNaN(value)) throw new InputError(`${name} must be a whole number, not ${quote(text)}.`);
  return value;
}

/** Takes 65536, 65,536 and 1e6. `name` starts the error message. */
export function parseWholeNumber(name: string, text: string, least?: number, most?: number): number {
  const value = parseNumber(name, text);
  checkWholeNumber(name, value, least, most);
  return value;
}

/** A board's width or height. Whether a board may be that large is for `checkBoardSize` to say. */
export function parseSide(name: string, text: string): number {
  const side = parseNumber(name, text);
  checkSide(name, side);
  return side;
}

/** Takes 0.25, 1/4 and 25%, and gives NaN for what is no fraction. */
export function parseFraction(name: string, text: string): number {
  const [above = '', below = '1', ...more] = text.trim().replace(/%$/, '/100').split('/');
  checkUnambiguous(name, below);
  return more.length === 0 ? toNumber(above) / toNumber(below) : Number.NaN;
}

/** A share from 0 to 1, written as 0.25, 1/4 or 25%. */
export function parseShare(name: string, text: string): number {
  const share = parseFraction(name, text);
  if (share >= 0 && share <= 1) return share;
  throw new InputError(`${name} must be from 0 to 1, such as 0.4, 1/3 or 25%, not ${quote(text)}.`);
}

/** The shortest text that `parseShare` reads back as exactly this number. */
export function formatShare(share: number): string {
  const parts = Math.round(1 / share);
  return parts > 1 && parts < 10 && 1 / parts === share ? `1/${parts}` : String(share);
}

/** 300x200, or 300 for a square. */
export function parseSize(text: string): Size {
  if (PAIR.test(text.trim())) {
    throw new InputError(
      `The size is ambiguous: ${quote(text)} could be one number or two. Write it like 300x200, or 4096 for a square.`,
    );
  }
  const sides = text.split(/[x×]/i);
  const [width = '', height = width] = sides;
  if (sides.length > 2 || sides.some((side) => !/\d/.test(side))) {
    throw new InputError(`The size must be a width and a height, such as 300x200, not ${quote(text)}.`);
  }
  return { width: parseSide('The width', width), height: parseSide('The height', height) };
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
