/**
 * What the reader of each format is given, and what it gives back. A reader reads the file twice or more: once
 * to check it, count its cells and gather its metadata, and again whenever the cells are wanted. So a bad file never
 * touches a board, and an open pattern holds no cells.
 */
import type { Patch } from '../core/board.ts';
import type { Point, Rect, Size } from '../core/geometry.ts';
import type { TaskOptions } from '../core/task.ts';
import type { Bytes } from './io/bytes.ts';
import { readLines, type TextLine } from './io/lines.ts';
import type { ReadText } from './io/text-file.ts';
import { MAX_COORDINATE } from './limits.ts';
import { Metadata } from './metadata.ts';
import { gollyRect, type Pattern, type PatternFormat } from './pattern.ts';
import { type Runs, runsToPatches, tallyBatch } from './runs.ts';
import { CellTally } from './tally.ts';

export interface ReaderInput {
  readonly readText: ReadText;
  /** The comments and prose before `start`. */
  readonly preamble: readonly TextLine[];
  /** The line by which the format was recognised. */
  readonly start: TextLine;
  /** The first lines from `start` on, blank ones too. */
  readonly sample: readonly TextLine[];
  /** For the reader to fill in. */
  readonly metadata: Metadata;
  readonly task?: TaskOptions;
}

export interface BinaryInput extends Pick<ReaderInput, 'metadata' | 'task'> {
  readonly file: Blob;
  /** The file's first bytes, unpacked. */
  readonly head: Bytes;
}

export interface FileCells {
  /** For a reader that finds out more than detection could. */
  readonly format?: PatternFormat;
  readonly tally: CellTally;
  /** How many cells lie outside the file's own torus, and were left out. */
  readonly dropped: number;
  /** What to add to the tally's bounds and to the patches to get the pattern's coordinates. */
  readonly offset?: Point;
  /** See `Pattern.frame`. */
  readonly frame?: Size;
  patches(task?: TaskOptions): AsyncIterable<Patch>;
  readonly tree?: Pattern['tree'];
}

export function linesFromStart({ readText, start, task }: ReaderInput): AsyncIterable<TextLine[]> {
  return readLines(readText(start.offset, task), start);
}

/** The input for a reading after the first. Its metadata is thrown away, so no comment or warning is added twice. */
export function laterReading<Input extends ReaderInput | BinaryInput>(input: Input, task?: TaskOptions): Input {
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
