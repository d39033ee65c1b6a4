import type { Bitmap } from '../../core/bitmap.ts';
import { grow, wholeRect } from '../../core/geometry.ts';
import type { Rule } from '../../core/rule.ts';
import { type CensusOptions, takeCensus } from './census.ts';
import { MAX_OBJECT_PERIOD, MAX_OBJECT_SIDE } from './limits.ts';
import type { Census } from './objects.ts';

/** The census of some cells, alone on an empty plane. */
export function identifyCells(cells: Bitmap, rule: Rule, options?: CensusOptions): Promise<Census> {
  // On a torus with this much room, nothing comes round the back in time to matter.
  const { width, height } = grow(wholeRect(cells), MAX_OBJECT_SIDE + MAX_OBJECT_PERIOD);
  return takeCensus({ width, height, rule, read: async (region) => cells.crop(region) }, options);
}
