/** Reads a board out of a record with no engine, so that one of any size can be saved when the GPU is gone. */

import { Bitmap } from '../../core/bitmap.ts';
import { type Board, readInBands } from '../../core/board.ts';
import { type Engine, setupOf } from '../../core/engine.ts';
import { cutAtEdges, intersect, type Point, type Rect, type Size, wholeRect } from '../../core/geometry.ts';
import { isAliveInSoup, type Soup } from '../../core/soup.ts';
import { Breather, type TaskOptions } from '../../core/task.ts';
import { applyEdit, type Editable, type InPlaceEdit, ruleSetBy } from './edit.ts';
import { type BoardRecord, sinceLastCheckpoint } from './record.ts';

/** The last checkpoint, with the edits that were made before another generation ran. `read` does not wrap. */
export function lastCheckpointOf(record: BoardRecord): Board & Pick<Engine, 'read'> {
  const { start, edits: later } = sinceLastCheckpoint(record);
  const { generation, soup, patches } = start;
  const edits: InPlaceEdit[] = [{ kind: 'stamp', patches, mode: 'or' }];
  if (soup) edits.unshift({ kind: 'randomize', region: wholeRect(start), soup });
  for (const { madeAt, edit } of later) {
    if (madeAt !== generation || edit.kind === 'resize') break;
    edits.push(edit);
  }
  const rule = edits.map(ruleSetBy).findLast(Boolean) ?? start.rule;
  const bands: Board['bands'] = (task) => readInBands(start, (band) => drawArea(band, start, edits, task), task);
  return { ...setupOf(start), rule, bands, read: (area) => drawArea(area, start, edits) };
}

/** Applies the edits to a stand-in for the whole torus, which keeps only what falls in one area. */
async function drawArea(area: Rect, torus: Size, edits: InPlaceEdit[], { signal }: TaskOptions = {}): Promise<Bitmap> {
  const cells = new Bitmap(area.width, area.height);
  const breather = new Breather({ signal });
  /** The parts of a wrapping region that lie in the area, each with the place in `cells` of the region's corner. */
  const partsOf = (region: Rect): { part: Rect; corner: Point }[] =>
    [...cutAtEdges(region, torus)].flatMap(({ onBoard, offset }) => {
      const part = intersect(onBoard, area);
      return part ? [{ part, corner: { x: onBoard.x - offset.x - area.x, y: onBoard.y - offset.y - area.y } }] : [];
    });
  const fill = async (region: Rect = area, soup?: Soup): Promise<void> => {
    for (const { part } of partsOf(region)) {
      cells.write({ x: part.x - area.x, y: part.y - area.y }, new Bitmap(part.width, part.height));
      for (let y = part.y; soup && y < part.y + part.height; y++) {
        await breather.breathe();
        for (let x = part.x; x < part.x + part.width; x++)
          if (isAliveInSoup(soup, x, y)) cells.set(x - area.x, y - area.y);
      }
    }
  };
  const standIn: Editable = {
    async write({ x, y }, written, mode) {
      const { width, height } = written;
      for (const { corner } of partsOf({ x, y, width, height })) cells.write(corner, written, mode);
    },
    clear: (options) => fill(options?.region),
    randomize: (soup, options) => fill(options?.region, soup),
    async setRule() {},
  };
  // Patches outside the area are left out, or the whole board would be unpacked for every band.
  const isInArea = (patch: Rect): boolean => partsOf(patch).length > 0;
  for (const edit of edits) {
    await applyEdit(standIn, edit.kind === 'stamp' ? { ...edit, patches: edit.patches.filter(isInArea) } : edit);
  }
  return cells;
}
