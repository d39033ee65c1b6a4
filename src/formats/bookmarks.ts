/** Named places on a board, as autosaves and snapshots keep them. */
import * as v from 'valibot';
import { InputError } from '../core/errors.ts';
import { toPlainLine } from './description.ts';
import type { Bookmark } from './pattern.ts';

export const MAX_BOOKMARKS = 100;
export const MAX_BOOKMARK_NAME_LENGTH = 80;

const NAME = v.pipe(v.string(), v.transform(toPlainLine), v.nonEmpty(), v.maxLength(MAX_BOOKMARK_NAME_LENGTH));
const AMOUNT = v.pipe(v.number(), v.finite(), v.minValue(0));

export const BOOKMARKS = v.pipe(
  v.array(v.object({ name: NAME, x: AMOUNT, y: AMOUNT, zoom: v.pipe(AMOUNT, v.gtValue(0)) })),
  v.maxLength(MAX_BOOKMARKS),
);

/** Null if they are malformed, or past the limits. */
export function parseBookmarks(stored: unknown): Bookmark[] | null {
  const { success, output } = v.safeParse(BOOKMARKS, stored, { abortEarly: true });
  return success ? output : null;
}

export function parseBookmarkName(text: string): string {
  const { success, output } = v.safeParse(NAME, text);
  if (success) return output;
  throw new InputError(`A bookmark needs a name of 1 to ${MAX_BOOKMARK_NAME_LENGTH} characters.`);
}
