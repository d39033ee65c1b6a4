/** What a page's author has written in and on the element. */
import { FIELD_NAMES, type Link, linkOfFields } from '../link/link.ts';
import { flag } from '../link/values.ts';

export const ATTRIBUTES: readonly string[] = [...FIELD_NAMES, 'src', 'controls'];

/** A change to any other attribute, or to the text, starts the board again. */
const ADJUSTABLE = [
  'controls',
  'paused',
  'speed',
  'view',
  'area',
  'theme',
  'coloring',
  'trails',
  'alive',
  'dead',
  'grid',
  'seam',
  'torus',
];

export interface Markup {
  /** Without the indentation that the HTML round it gave it. */
  readonly text: string;
  readonly attributes: ReadonlyMap<string, string>;
}

export interface Settings {
  readonly link: Link;
  readonly hasControls: boolean;
}

export function markupOf(host: HTMLElement): Markup {
  const given = ATTRIBUTES.filter((name) => host.hasAttribute(name));
  const attributes = new Map(given.map((name) => [name, host.getAttribute(name)?.trim() ?? '']));
  // Beside a `src`, the text is only for browsers that do not run the script.
  return { text: attributes.get('src') ? '' : unindent(host.textContent ?? ''), attributes };
}

/** A bad attribute is an InputError. */
export function settingsOf({ attributes }: Markup): Settings {
  // HTML also lets `paused` be written as paused="paused".
  const fields = new Map([...attributes].map(([name, value]) => [name, value === name ? '' : value]));
  return { link: linkOfFields(fields).link, hasControls: flag('controls').parse(fields.get('controls') ?? '') };
}

export function changedAttributes(before: Markup, after: Markup): string[] {
  return ATTRIBUTES.filter((name) => before.attributes.get(name) !== after.attributes.get(name));
}

export function isSameBoard(before: Markup, after: Markup): boolean {
  const changed = changedAttributes(before, after);
  // A speed in generations a frame may have to be asked about, as a new board is.
  if (changed.includes('speed') && after.attributes.get('speed')?.includes('/')) return false;
  return before.text === after.text && changed.every((name) => ADJUSTABLE.includes(name));
}

/** The first line follows the opening tag, so it has no part in the indentation. */
export function unindent(text: string): string {
  const [first = '', ...rest] = text.trimEnd().split('\n');
  const depths = rest.map((line) => line.search(/\S/)).filter((depth) => depth >= 0);
  const depth = depths.reduce((least, each) => Math.min(least, each), Number.POSITIVE_INFINITY);
  const lines = rest.map((line) => line.slice(depth));
  return (first.trim() === '' ? lines : [first, ...lines]).join('\n');
}
