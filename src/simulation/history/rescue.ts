/** Reads a record's last checkpoint as a board, with no engine: for when the GPU does not come back. */
import { Bitmap } from '../../core/bitmap.ts';
import { type Board, readInBands } from '../../core/board.ts';
import { cutAtEdges, intersect, type Point, type Rect, type Size, wholeRect } from '../../core/geometry.ts';
import { isAliveInSoup, type Soup } from '../../core/soup.ts';
import { Breather, type TaskOptions } from '../../core/task.ts';
import type { Change } from './edit.ts';
import { unpack } from './packed.ts';
import { type BoardRecord, lastLeg } from './record.ts';

/** The last checkpoint, with the edits that were made before another generation ran. */
export function lastCheckpointOf(record: BoardRecord): Board {
  const { start, edits } = lastLeg(record);
  const changes: Change[] = [{ kind: 'write', patches: start.patches, mode: 'or' }];
  if (start.soup) changes.unshift({ kind: 'randomize', region: wholeRect(start), soup: start.soup });
  for (const { generation, edit } of edits) {
    if (generation !== start.generation || edit.kind !== 'changes') break;
    changes.push(...edit.changes);
  }
  return {
    width: start.width,
    height: start.height,
    generation: start.generation,
    rule: changes.findLast((change) => change.kind === 'rule')?.rule ?? start.rule,
    bands: (task?: TaskOptions) => readInBands(start, (band) => drawBand(band, start, changes, task?.signal), task),
  };
}

async function drawBand(band: Rect, torus: Size, changes: readonly Change[], signal?: AbortSignal): Promise<Bitmap> {
  const cells = new Bitmap(band.width, band.height);
  const breather = new Breather({ signal });
  for (const change of changes) {
    if (change.kind === 'rule') continue;
    if (change.kind === 'write') {
      for (const patch of change.patches) {
        for (const { corner } of overlaps(patch, band, torus)) {
          cells.write({ x: corner.x, y: corner.y - band.y }, unpack(patch).cells, change.mode);
        }
      }
      continue;
    }
    for (const { part } of overlaps(change.region, band, torus)) {
      const filling =
        change.kind === 'clear' ? new Bitmap(part.width, part.height) : await sow(part, change.soup, breather);
      cells.write({ x: part.x, y: part.y - band.y }, filling);
    }
  }
  return cells;
}

/** Each part of a wrapping region that lies in the band, and where the whole region's corner is as seen from it. */
function* overlaps(region: Rect, band: Rect, torus: Size): Generator<{ part: Rect; corner: Point }> {
  for (const { onBoard, offset } of cutAtEdges(region, torus)) {
    const part = intersect(onBoard, band);
    if (part) yield { part, corner: { x: onBoard.x - offset.x, y: onBoard.y - offset.y } };
  }
}

async function sow(area: Rect, soup: Soup, breather: Breather): Promise<Bitmap> {
  const cells = new Bitmap(area.width, area.height);
  for (let y = 0; y < area.height; y++) {
    await breather.breathe();
    for (let x = 0; x < area.width; x++) {
      if (isAliveInSoup(soup, area.x + x, area.y + y)) cells.set(x, y);
    }
  }
  return cells;
}
