/** The fields after the # of an address. Links are kept for years: fields may be added, but none may change. */
import { checkBoardSize } from '../core/checks.ts';
import { InputError } from '../core/errors.ts';
import type { Size } from '../core/geometry.ts';
import { formatShare, parseShare, parseSize, parseWholeNumber } from '../core/numbers.ts';
import type { Rule } from '../core/rule.ts';
import { parseRule } from '../core/rules/parse.ts';
import { MAX_SEED } from '../core/soup.ts';
import { formatCount, quote } from '../core/text.ts';
import type { CameraPose } from '../view/camera.ts';

export interface Link {
  readonly size?: Size;
  readonly rule?: Rule;
  readonly density?: number;
  readonly seed?: number;
  /** A soup is run to it. `cells` are already at it. */
  readonly generation?: number;
  /** The live cells, in place of a soup: the body of an RLE file that starts at the board's top left. */
  readonly cells?: string;
  readonly view?: CameraPose;
  readonly paused?: boolean;
}

export interface ReadLink {
  readonly link: Link;
  /** The names of fields that this release does not have. */
  readonly unknown: string[];
}

interface Codec<Value> {
  parse(text: string): Value;
  format(value: Value): string;
}

const LONGEST_LINK = 100_000;

/** In the order in which they are written: the long one last. */
const FIELDS: { readonly [Name in keyof Link]-?: Codec<NonNullable<Link[Name]>> } = {
  size: { parse: parseBoardSize, format: ({ width, height }) => `${width}x${height}` },
  rule: { parse: parseRule, format: ({ name }) => name },
  density: { parse: (text) => parseShare('The density', text), format: formatShare },
  seed: { parse: (text) => parseWholeNumber('The seed', text, 0, MAX_SEED), format: String },
  generation: { parse: (text) => parseWholeNumber('The generation', text), format: String },
  view: { parse: parseView, format: ({ x, y, zoom }) => [+x.toFixed(3), +y.toFixed(3), +zoom.toPrecision(5)].join() },
  paused: { parse: parsePaused, format: (isPaused) => (isPaused ? '' : '0') },
  cells: { parse: parseCells, format: String },
};

/** Reads a fragment, without its #. A bad field is an InputError. */
export function parseLink(fragment: string): ReadLink {
  if (fragment.length > LONGEST_LINK) {
    throw new InputError(`It is longer than the limit of ${formatCount(LONGEST_LINK)} characters.`);
  }
  return linkOfFields(fragment.split('&').filter(Boolean).map(splitField));
}

/** Like `parseLink`, for fields that are already apart, as an element's attributes are. */
export function linkOfFields(given: Iterable<readonly [name: string, value: string]>): ReadLink {
  const fields: Record<string, unknown> = {};
  const unknown: string[] = [];
  for (const [written, value] of given) {
    const name = written.trim().toLowerCase();
    if (!Object.hasOwn(FIELDS, name)) unknown.push(written);
    else if (name in fields) throw new InputError(`It gives "${name}" twice.`);
    else fields[name] = FIELDS[name as keyof Link].parse(value);
  }
  const link: Link = fields;
  if (link.cells !== undefined && (link.density !== undefined || link.seed !== undefined)) {
    throw new InputError('It gives both cells and a soup.');
  }
  return { link, unknown };
}

export function formatLink(link: Link): string {
  const parts = Object.entries(FIELDS).flatMap(([name, codec]: [string, Codec<unknown>]) => {
    const value = link[name as keyof Link];
    if (value === undefined) return [];
    const text = codec.format(value);
    return text === '' ? name : `${name}=${text}`;
  });
  return parts.join('&');
}

function splitField(part: string): [name: string, value: string] {
  const [name = '', ...rest] = decode(part).split('=');
  return [name, rest.join('=')];
}

/** Not URLSearchParams, which would turn the + of a MAP rule into a space. */
function decode(part: string): string {
  // A percentage may end a field bare.
  const escaped = part.replace(/%$/, '%25');
  try {
    return decodeURIComponent(escaped);
  } catch {
    throw new InputError(`${quote(part)} has a % that stands for no character.`);
  }
}

function parseBoardSize(text: string): Size {
  const size = parseSize(text);
  checkBoardSize(size);
  return size;
}

function parseView(text: string): CameraPose {
  const numbers = text.split(',').map((part) => (part.trim() === '' ? Number.NaN : Number(part)));
  const [x = 0, y = 0, zoom = 0] = numbers;
  if (numbers.length === 3 && numbers.every((number) => Math.abs(number) < 2 ** 32) && zoom > 0) return { x, y, zoom };
  throw new InputError(`The view must be x, y and pixels a cell, such as 120,80,4, not ${quote(text)}.`);
}

function parsePaused(text: string): boolean {
  if (/^(1|true|yes|)$/i.test(text)) return true;
  if (/^(0|false|no)$/i.test(text)) return false;
  throw new InputError(`"paused" needs no value, and cannot be ${quote(text)}.`);
}

function parseCells(text: string): string {
  const runs = text.replace(/!$/, '');
  const stray = /[^\dbo$]/.exec(runs);
  if (stray) throw new InputError(`The cells may hold only digits, b, o and $, not ${quote(stray[0])}.`);
  return runs;
}
