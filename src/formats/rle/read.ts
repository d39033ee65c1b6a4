import { intersect, type Point, type Rect, type Size, translate, wholeRect } from '../../core/geometry.ts';
import type { TaskOptions } from '../../core/task.ts';
import { formatCount } from '../../core/text.ts';
import { cleanLine, lineError } from '../io/lines.ts';
import { type Metadata, splitHashLine } from '../metadata.ts';
import { gollyRect, ORIGIN } from '../pattern.ts';
import { frameCorner } from '../place.ts';
import { cellsOfRuns, type FileCells, laterReading, type ReaderInput } from '../reader.ts';
import type { Runs } from '../runs.ts';
import { RleBody } from './body.ts';
import { isRleHeader, readRleHeader } from './header.ts';

export async function readRle(input: ReaderInput): Promise<FileCells> {
  const { readText, metadata, task } = input;
  const { size, position, body: start } = await readRleHeader(input);
  const { torus, states, override } = metadata;
  const offset = position ?? (torus && size ? frameCorner(size, torus) : ORIGIN);

  const body = new RleBody(start.number, states, metadata);
  const again = (options?: TaskOptions): Runs =>
    new RleBody(start.number, states, laterReading(input).metadata).runs(readText(start.offset, options));
  const cells = await cellsOfRuns(body.runs(readText(start.offset, task)), again, torus && keptByGolly(torus, offset));
  // A `#R` line among the runs may have named another torus, but the cells are placed already.
  metadata.torus = torus;

  if (states === 'history' && !override)
    metadata.warnings.push('LifeHistory was opened as Life, without its markings.');
  if (body.otherStates > 0)
    metadata.warnings.push(`Cells of other states were left dead: ${formatCount(body.otherStates)}.`);
  if (!body.isClosed && size?.width && cells.tally.population + cells.dropped === 0) {
    throw lineError(input.start.number, 'no cells follow the header, so the pattern seems to be cut short.');
  }
  if (!body.isClosed && size && body.y + 1 < size.height) {
    metadata.warnings.push(`The pattern may be cut short: it ends without "!" in row ${body.y + 1} of ${size.height}.`);
  }
  readTail(body.tail, body.line, metadata);
  return { ...cells, offset, frame: position || torus ? undefined : (size ?? undefined) };
}

/** Golly reads no more of a row or column than the torus is long, and then drops what lies off the torus. */
function keptByGolly(torus: Size, offset: Point): Rect {
  const board = translate(gollyRect(torus), -offset.x, -offset.y);
  return intersect(board, wholeRect(torus)) ?? { ...ORIGIN, width: 0, height: 0 };
}

/** After the runs, comments still count and prose is ignored. */
function readTail(tail: string, firstLine: number, metadata: Metadata): void {
  const lines = tail.split('\n').map(cleanLine);
  const nextPattern = lines.findIndex((text) => !text.startsWith('#') && isRleHeader(text.slice(0, 200)));
  if (nextPattern >= 0) {
    metadata.warnAboutNextPattern(firstLine + nextPattern);
    return;
  }
  for (const [index, text] of lines.entries()) {
    if (text.startsWith('#') && splitHashLine(text).letter !== 'R')
      metadata.addHashLine({ text, number: firstLine + index });
  }
}
