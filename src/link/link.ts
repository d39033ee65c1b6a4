/** The fields after the # of an address. Links are kept for years: fields may be added, but none may change. */
import { InputError } from '../core/errors.ts';
import type { Rect, Size } from '../core/geometry.ts';
import { formatShare, parseShare, parseWholeNumber } from '../core/numbers.ts';
import type { Rule } from '../core/rule.ts';
import { parseRule } from '../core/rules/parse.ts';
import { MAX_SEED } from '../core/soup.ts';
import { formatCount, quote } from '../core/text.ts';
import { parseThemeId, type Rgb, type ThemeId } from '../core/themes.ts';
import type { CameraPose } from '../view/camera.ts';
import type { Coloring } from '../view/display.ts';
import {
  AREA,
  CELLS,
  COLOR,
  COLORING,
  type Codec,
  flag,
  type Pace,
  SIZE,
  SPEED,
  TORUS,
  type TorusTurn,
  VIEW,
} from './values.ts';

export interface Link {
  readonly size?: Size;
  readonly rule?: Rule;
  readonly density?: number;
  readonly seed?: number;
  /** A soup is run to it. `cells` are already at it. */
  readonly generation?: number;
  /** The live cells, in place of a soup: the body of an RLE file that starts at the board's top left. */
  readonly cells?: string;
  /** What was done to the soup, compressed: see edits.ts. `size` and `rule` are then those at the start. */
  readonly edits?: string;
  readonly speed?: Pace;
  readonly theme?: ThemeId;
  readonly coloring?: Coloring;
  readonly trails?: boolean;
  readonly alive?: Rgb;
  readonly dead?: Rgb;
  readonly grid?: boolean;
  readonly seam?: boolean;
  /** Its point goes in the middle of the window. */
  readonly view?: CameraPose;
  /** The cells to fit in the clearing, in place of `view`. */
  readonly area?: Rect;
  readonly torus?: TorusTurn;
  readonly paused?: boolean;
}

export interface ReadLink {
  readonly link: Link;
  /** The names of fields that this release does not have. */
  readonly unknown: string[];
}

const LONGEST_LINK = 100_000;

/** In the order in which they are written: the long ones last. */
const FIELDS: { readonly [Name in keyof Link]-?: Codec<NonNullable<Link[Name]>> } = {
  size: SIZE,
  rule: { parse: parseRule, format: ({ name }) => name },
  density: { parse: (text) => parseShare('The density', text), format: formatShare },
  seed: { parse: (text) => parseWholeNumber('The seed', text, 0, MAX_SEED), format: String },
  generation: { parse: (text) => parseWholeNumber('The generation', text), format: String },
  speed: SPEED,
  theme: { parse: parseThemeId, format: String },
  coloring: COLORING,
  trails: flag('trails'),
  alive: COLOR,
  dead: COLOR,
  grid: flag('grid'),
  seam: flag('seam'),
  view: VIEW,
  area: AREA,
  torus: TORUS,
  paused: flag('paused'),
  cells: CELLS,
  edits: { parse: (text) => text.trim(), format: String },
};

export const FIELD_NAMES: readonly string[] = Object.keys(FIELDS);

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
  if (link.cells !== undefined && link.edits !== undefined) throw new InputError('It gives both cells and edits.');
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
