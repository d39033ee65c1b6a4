/** Refuses to write what would not open again, whatever the format. Each format adds its own limits. */

import { BOARD, checkItems, checkShape, POINT } from '../core/arguments.ts';
import { checkBitmap } from '../core/bitmap.ts';
import { BAND_HEIGHT, type Board, type Patch } from '../core/board.ts';
import { checkBoardSize, checkRule } from '../core/checks.ts';
import { setupOf } from '../core/engine.ts';
import { checkGeneration } from '../core/engine-arguments.ts';
import { InputError } from '../core/errors.ts';
import { isSameRule, type Rule } from '../core/rule.ts';
import { parseRule } from '../core/rules/parse.ts';
import type { TaskOptions } from '../core/task.ts';
import { formatBytes, quote } from '../core/text.ts';
import { MAX_BOOKMARK_NAME_LENGTH, MAX_BOOKMARKS, parseBookmarks } from './bookmarks.ts';
import type { Bytes } from './io/bytes.ts';
import { checkLimit, MAX_DESCRIPTION_BYTES, MAX_FILE_BYTES, MAX_POPULATION } from './limits.ts';
import type { Bookmark, Description } from './pattern.ts';
import { type CountedSparseBoard, isCountedAndSparse } from './tally.ts';

/** The board as a reader will understand it. It may be the caller's own object, so its bands are checked as they come. */
export async function writableBoard(board: Board): Promise<Board | CountedSparseBoard> {
  checkShape('The board', board, BOARD);
  checkBoardSize(board);
  checkGeneration(board.generation);
  const writable: Board = {
    ...setupOf(board),
    rule: namedRule(board.rule),
    bands: (task) => checkedBands(board, task),
  };
  if (!isCountedAndSparse(board)) return writable;
  const population = await board.population();
  checkLimit(population, MAX_POPULATION, 'live cells');
  return {
    ...writable,
    population: async () => population,
    bandsInPieces: (task) => board.bandsInPieces(task),
    liveBox: (region) => board.liveBox(region),
    readTree: (corner, level) => board.readTree(corner, level),
  };
}

export function writableDescription(description: Partial<Description>): Description {
  checkShape('The description', description, {}, { name: 'string', author: 'string' });
  const { name, author } = description;
  const comments = description.comments ?? [];
  checkItems("The description's comments", comments, 'string');
  const bytes = new TextEncoder().encode(JSON.stringify([name, author, comments])).length;
  if (bytes <= MAX_DESCRIPTION_BYTES) return { name, author, comments };
  throw new InputError(`The description is past the limit of ${formatBytes(MAX_DESCRIPTION_BYTES)}.`);
}

export function writableBookmarks(bookmarks: readonly Bookmark[]): Bookmark[] {
  const parsed = parseBookmarks(bookmarks);
  if (parsed) return parsed;
  throw new InputError(
    `The bookmarks must be a list of at most ${MAX_BOOKMARKS}, each with a name of 1 to ${MAX_BOOKMARK_NAME_LENGTH} ` +
      'characters, an x and a y of 0 or more, and a zoom above 0.',
  );
}

export async function* withinFileLimit(pieces: AsyncIterable<Bytes>, limit = MAX_FILE_BYTES): AsyncGenerator<Bytes> {
  let length = 0;
  for await (const piece of pieces) {
    length += piece.length;
    if (length > limit) throw new InputError(`The file is past the limit of ${formatBytes(limit)}. Save a snapshot.`);
    yield piece;
  }
}

/** A file keeps only a rule's name, so the name must stand for the table. */
function namedRule(rule: Rule): Rule {
  checkRule(rule);
  checkShape('The rule', rule, { name: 'string' });
  const named = parseRule(rule.name);
  if (isSameRule(named, rule)) return named;
  throw new InputError(`The rule's name, ${quote(rule.name)}, is that of another table. Make rules with parseRule.`);
}

async function* checkedBands(board: Board, task?: TaskOptions): AsyncGenerator<Patch> {
  const mayBeTooFull = board.width * board.height > MAX_POPULATION;
  let [bottom, population] = [0, 0];
  for await (const band of board.bands(task)) {
    checkShape('A band', band, POINT);
    checkBitmap(band.cells);
    const { x, y, cells } = band;
    const isInPlace = x === 0 && Number.isInteger(y) && y >= bottom && cells.width <= board.width;
    bottom = y + cells.height;
    if (!isInPlace || bottom > board.height || cells.height > BAND_HEIGHT) {
      throw new InputError(
        `The board's bands must lie on it, from top to bottom, each of ${BAND_HEIGHT} rows at most.`,
      );
    }
    if (mayBeTooFull) population += cells.population();
    checkLimit(population, MAX_POPULATION, 'live cells');
    yield band;
  }
}
