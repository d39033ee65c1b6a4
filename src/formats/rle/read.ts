import { intersect, type Point, type Rect, type Size, translate, wholeRect } from '../../core/geometry.ts';
import { CONWAY, isSameRule } from '../../core/rule.ts';
import type { TaskOptions } from '../../core/task.ts';
import { lineError } from '../io/lines.ts';
import { gollyRect, ORIGIN } from '../pattern.ts';
import { frameCorner } from '../place.ts';
import { cellsOfRuns, type FileCells, laterReading, type ReaderInput } from '../reader.ts';
import type { Runs } from '../runs.ts';
import { RleBody } from './body.ts';
import { readRleHeader } from './header.ts';

export async function readRle(input: ReaderInput): Promise<FileCells> {
  const { readText, metadata, task } = input;
  const { size, position, body: start } = await readRleHeader(input);
  const { rule, torus, states, override } = metadata;
  const offset = position ?? (torus && size ? frameCorner(size, torus) : ORIGIN);

  const body = new RleBody(start.number, states, metadata);
  const again = (options?: TaskOptions): Runs =>
    new RleBody(start.number, states, laterReading(input).metadata).runs(readText(start.offset, options));
  const cells = await cellsOfRuns(body.runs(readText(start.offset, task)), again, torus && keptByGolly(torus, offset));
  // A `#R` line among the runs may have named another torus, but the cells are placed already.
  metadata.torus = torus;

  if (states === 'history' && rule && !override) {
    const name = isSameRule(rule, CONWAY) ? 'Life' : rule.name;
    metadata.warn(`${name}History was opened as ${name}, without its markings.`);
  }
  if (!body.isClosed && size?.width && cells.tally.population + cells.dropped === 0) {
    throw lineError(input.start.number, 'no cells follow the header, so the pattern seems to be cut short.');
  }
  if (!body.isClosed && size && body.y + 1 < size.height) {
    metadata.warn(`The pattern may be cut short: it ends without "!" in row ${body.y + 1} of ${size.height}.`);
  }
  body.tail.read(body.line, metadata);
  return { ...cells, offset, frame: position || torus ? undefined : (size ?? undefined) };
}

/** Golly reads no more of a row or column than the torus is long, and then drops what lies off the torus. */
function keptByGolly(torus: Size, offset: Point): Rect {
  const board = translate(gollyRect(torus), -offset.x, -offset.y);
  return intersect(board, wholeRect(torus)) ?? { ...ORIGIN, width: 0, height: 0 };
}
