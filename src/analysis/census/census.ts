/** Counts the objects on a whole board, a window at a time and on all cores. `search.ts` has the method. */
import { wholeRect } from '../../core/geometry.ts';
import { Breather, type TaskOptions } from '../../core/task.ts';
import { inThreads } from '../pool.ts';
import script from './census.worker.ts?script';
import { checkCensusRule } from './limits.ts';
import type { Census } from './objects.ts';
import { type CountJob, countWindow, Tally } from './tally.ts';
import { type CellSource, cellsOfRegion, cutIntoRegions, readWindow, WINDOW_SIDE } from './window.ts';

export interface CensusOptions extends TaskOptions {
  /** The most threads to take. The default is one for each core, once the census has proved long. */
  readonly threads?: number;
  /** The most places to give for each kind. The default is 10. */
  readonly specimens?: number;
}

const DEFAULT_SPECIMENS = 10;
/** A new thread takes about this long to start and to compile the search, which is as long as 4,096² of ash takes. */
const HEAD_START_MS = 500;

/** Tests shrink `windowSide`, so that small boards have seams. */
export async function takeCensus(
  board: CellSource,
  options: CensusOptions = {},
  windowSide = WINDOW_SIDE,
): Promise<Census> {
  checkCensusRule(board.rule);
  const { specimens = DEFAULT_SPECIMENS, threads, signal, onProgress } = options;
  const size = { width: board.width, height: board.height };
  const regions = await cutIntoRegions(board, wholeRect(size), windowSide, { signal });
  let done = 0;
  const countDone = (): void => onProgress?.(++done / regions.length);

  async function* jobs(): AsyncGenerator<CountJob> {
    const breather = new Breather({ signal });
    for (const region of regions) {
      await breather.breathe();
      const window = await readWindow(board, region);
      if (cellsOfRegion(window).isEmpty()) countDone();
      else yield { window, board: size, specimens };
    }
  }

  const tally = new Tally(specimens);
  const headStartMs = threads === undefined ? HEAD_START_MS : 0;
  for await (const part of inThreads({ script, run: countWindow }, jobs(), { threads, headStartMs, signal })) {
    tally.merge(part);
    countDone();
  }
  return tally.toCensus(size);
}
