import { Bitmap } from '../../core/bitmap.ts';
import { cutAtEdges, type Rect, type Size } from '../../core/geometry.ts';
import type { Rule } from '../../core/rule.ts';
import { type CensusOptions, takeCensus } from './census.ts';
import { MAX_OBJECT_PERIOD, MAX_OBJECT_SIDE } from './limits.ts';
import type { Census } from './objects.ts';

/** On a torus with this much room, nothing comes round the back in time to matter. */
const ROOM = 2 * (MAX_OBJECT_SIDE + MAX_OBJECT_PERIOD);

/** The census of some cells, alone on an empty plane. Where they go right round their `board`, their ends stay joined. */
export function identifyCells(cells: Bitmap, rule: Rule, options?: CensusOptions, board?: Size): Promise<Census> {
  const lengthOf = (side: keyof Size): number => cells[side] + (cells[side] === board?.[side] ? 0 : ROOM);
  const size = { width: lengthOf('width'), height: lengthOf('height') };
  const read = async (region: Rect): Promise<Bitmap> => {
    const part = new Bitmap(region.width, region.height);
    for (const { onBoard, offset } of cutAtEdges(region, size)) part.write(offset, cells.crop(onBoard));
    return part;
  };
  return takeCensus({ ...size, rule, read }, options);
}
