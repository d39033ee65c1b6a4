import { takeCensus } from '../analysis/census/census.ts';
import type { Engine, EngineFactory } from '../core/engine.ts';
import { cutIntoPieces, type Size, wholeRect } from '../core/geometry.ts';
import { fillNewEngine } from '../core/new-engine.ts';
import type { Soup } from '../core/soup.ts';
import { stageOf, type TaskOptions } from '../core/task.ts';
import { atMost, longRounds, timeMs } from './method.ts';
import type { CensusTimings } from './report.ts';

/** On 4,096², this soup has settled by then. */
const SOUP: Soup = { density: 3 / 8, seed: 2 };
const GENERATIONS = 40_000;
const LARGEST_SIDE = 4096;
const COPIES_A_SIDE = 4;

/** Times a soup's run to ash, the census of that, and the census of many copies of it side by side. */
export async function timeCensus(createEngine: EngineFactory, wanted: Size, task: TaskOptions): Promise<CensusTimings> {
  const size = atMost(wanted, LARGEST_SIDE);
  const options = { signal: task.signal };
  const ash = await fillNewEngine(createEngine, size, options, (engine) => engine.randomize(SOUP, options));
  try {
    const runMs = await timeMs(() => ash.step(GENERATIONS, stageOf(task, 0, 0.6)));
    const timesMs = await timeCensuses(ash, stageOf(task, 0.6, 0.7));
    const [firstCensusMs = 0] = timesMs;
    const censusMs = Math.min(...timesMs);
    const tiled = await layCopies(ash, COPIES_A_SIDE, createEngine, options);
    const tiledMs = Math.min(...(await timeCensuses(tiled, stageOf(task, 0.7, 1)).finally(() => tiled.dispose())));
    return { ...size, generations: GENERATIONS, runMs, censusMs, firstCensusMs, copies: COPIES_A_SIDE ** 2, tiledMs };
  } finally {
    ash.dispose();
  }
}

/** A torus of copies of another behaves as that one does, so this makes a huge settled board without running one. */
export async function layCopies(
  board: Engine,
  copiesASide: number,
  createEngine: EngineFactory,
  task: TaskOptions,
): Promise<Engine> {
  const cells = await board.read(wholeRect(board));
  const setup = { width: copiesASide * board.width, height: copiesASide * board.height, rule: board.rule };
  return fillNewEngine(createEngine, setup, task, async (tiled) => {
    for (const place of cutIntoPieces(wholeRect(tiled), board)) await tiled.write(place, cells);
  });
}

async function timeCensuses(board: Engine, task: TaskOptions): Promise<number[]> {
  const timesMs: number[] = [];
  await longRounds(task, async () => {
    timesMs.push(await timeMs(() => takeCensus(board, { signal: task.signal })));
  });
  return timesMs;
}
