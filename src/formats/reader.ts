/**
 * What the reader of each format is given, and what it gives back. A reader reads the file twice or more: once
 * to check it, count its cells and gather its metadata, and again whenever the cells are wanted. So a bad file never
 * touches a board, and an open pattern holds no cells.
 */
import type { Patch } from '../core/board.ts';
import type { Point, Rect, Size } from '../core/geometry.ts';
import type { TaskOptions } from '../core/task.ts';
import { quote } from '../core/text.ts';
import { lineError, readLines, type TextLine } from './io/lines.ts';
import type { ReadText } from './io/text-file.ts';
import { MAX_COORDINATE } from './limits.ts';
import { Metadata } from './metadata.ts';
import { gollyRect } from './pattern.ts';
import { type Runs, runsToPatches, tallyBatch } from './runs.ts';
import { CellTally } from './tally.ts';

export interface ReaderInput {
  readonly readText: ReadText;
  /** The comment lines before `start`. */
  readonly preamble: readonly TextLine[];
  /** The line by which the format was recognised. */
  readonly start: TextLine;
  /** For the reader to fill in. */
  readonly metadata: Metadata;
  readonly task?: TaskOptions;
}

export interface FileCells {
  readonly tally: CellTally;
  /** How many cells lie outside the file's own torus, and were left out. */
  readonly dropped: number;
  /** What to add to the tally's bounds and to the patches to get the pattern's coordinates. */
  readonly offset?: Point;
  /** See `Pattern.frame`. */
  readonly frame?: Size;
  patches(task?: TaskOptions): AsyncIterable<Patch>;
}

export function linesFromStart({ readText, start, task }: ReaderInput): AsyncIterable<TextLine[]> {
  return readLines(readText(start.offset, task), start);
}

/** The input for a reading after the first. Its metadata is thrown away, so no comment or warning is added twice. */
export function laterReading(input: ReaderInput, task?: TaskOptions): ReaderInput {
  return { ...input, metadata: new Metadata(input.metadata.override), task };
}

const EVERYWHERE = gollyRect({ width: 2 * MAX_COORDINATE + 2, height: 2 * MAX_COORDINATE + 2 });

/** Counts the runs of the first reading that lie within `kept`. `again` must give the same runs each time it is called. */
export async function cellsOfRuns(
  first: Runs,
  again: (task?: TaskOptions) => Runs,
  kept?: Rect | null,
): Promise<FileCells> {
  const tally = new CellTally();
  let total = 0;
  for await (const batch of first) total += tallyBatch(batch, kept ?? EVERYWHERE, tally);
  return { tally, dropped: total - tally.population, patches: (task) => runsToPatches(again(task), tally.bounds) };
}

/**
 * In a format with no closing mark, a line of prose ends the pattern. If more cells follow it, the "prose" was really
 * a broken line of cells, and the file is refused.
 */
export class ProseGuard {
  readonly #expected: string;
  #prose: TextLine | null = null;

  /** `expected` says what a line should be, as in "a row of cells". */
  constructor(expected: string) {
    this.#expected = expected;
  }

  sawProse(line: TextLine): void {
    this.#prose ??= line;
  }

  sawCells(): void {
    if (this.#prose) throw this.refuse(this.#prose);
  }

  refuse(line: TextLine): Error {
    return lineError(line.number, `${quote(line.text)} is not ${this.#expected}.`);
  }
}
