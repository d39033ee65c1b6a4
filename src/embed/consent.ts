/** Which boards may open without the visitor's word. Those of one page share the memory that one link may take. */
import { formatBytes } from '../core/text.ts';
import { memoryFor } from '../engines/cpu/layout.ts';
import { describeCost, type LinkCost, MOST_CELLS_UNASKED } from '../link/cost.ts';

/** A board up to 2,048² takes a megabyte, and opens whatever the others have taken. */
const MOST_CELLS_UNCOUNTED = 2 ** 22;

let cellsOpenedUnasked = 0;

/** Gives the question to ask first, or null. The board then counts against the others until `signal` is aborted. */
export function admit(cost: LinkCost, signal: AbortSignal): string | null {
  const { sizes, isSlow, isRacing } = cost;
  const [size] = sizes;
  const cells = size.width * size.height > MOST_CELLS_UNCOUNTED ? size.width * size.height : 0;
  if (!isSlow && !isRacing && cellsOpenedUnasked + cells <= MOST_CELLS_UNASKED) {
    cellsOpenedUnasked += cells;
    signal.addEventListener('abort', () => (cellsOpenedUnasked -= cells));
    return null;
  }
  return describeCost(cost, `${formatBytes(memoryFor(size))} of memory`);
}
