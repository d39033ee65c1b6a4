import { clamp } from '../core/geometry.ts';
import type { TaskOptions } from '../core/task.ts';
import type { Contender } from './contender.ts';
import { measure, ROUNDS, timeMs } from './method.ts';
import type { Measurement } from './report.ts';

/** A timed run is about this long, so that the wait for its last fence hardly counts. */
const RUN_MS = 500;
/** A run is a multiple of this many generations, so that every pass advances as many as a pass can. */
const LEAST_GENERATIONS = 4;
/** A run is no longer than this, or the soup would settle and skipping would flatter a fast GPU. */
const MOST_GENERATIONS = 2048;
/** Where that leaves a run too short, it has several boards: with up to so many cells in all, which take 256 MiB. */
const MOST_CELLS = 2 ** 30;
const MOST_BOARDS = 64;
/** So many of them run at a time, so that the GPU has work while one waits for its last fence. */
const BOARDS_AT_ONCE = 4;

type Runner = Awaited<ReturnType<Contender['start']>>;

/** What one timed run does: it advances each of so many boards. */
interface RunLength {
  readonly generations: number;
  readonly boards: number;
}

/**
 * Times every contender from a fresh soup, until its device has finished. They take turns, round after round, so that
 * a slow spell of the machine falls on all alike.
 */
export async function timeContenders(
  contenders: readonly Contender[],
  task: TaskOptions,
  clock?: () => number,
): Promise<Measurement[]> {
  const { signal, onProgress } = task;
  const entries = contenders.map((contender) => ({
    contender,
    length: { generations: 0, boards: 1 },
    times: [] as number[],
  }));
  for (let round = 0; round <= ROUNDS; round++) {
    for (const [index, entry] of entries.entries()) {
      onProgress?.((round + index / entries.length) / (ROUNDS + 1));
      const runners: Runner[] = [];
      const time = (generations: number): Promise<number> => timeMs(() => stepAll(runners, generations, signal), clock);
      try {
        while (runners.length < entry.length.boards) runners.push(await entry.contender.start());
        if (round === 0) entry.length = await warmUp(entry.contender, time);
        else entry.times.push(await time(entry.length.generations));
      } finally {
        for (const runner of runners) runner.dispose();
      }
    }
  }

  return entries.map(({ contender, length: { generations, boards }, times }) => {
    const label = boards > 1 ? `${contender.label}, ${boards} boards` : contender.label;
    return measure({ ...contender, label }, generations * boards, times);
  });
}

async function stepAll(runners: readonly Runner[], generations: number, signal?: AbortSignal): Promise<void> {
  const waiting = runners.values();
  const takeTurns = async (): Promise<void> => {
    for (const runner of waiting) await runner.step(generations, { signal });
  };
  await Promise.all(Array.from({ length: BOARDS_AT_ONCE }, takeTurns));
}

/** Gets the shaders compiled, and finds what fills a run. */
async function warmUp(contender: Contender, time: (generations: number) => Promise<number>): Promise<RunLength> {
  await time(LEAST_GENERATIONS);
  if (contender.generations) return { generations: contender.generations, boards: 1 };
  for (let tried = LEAST_GENERATIONS; ; tried = Math.min(4 * tried, MOST_GENERATIONS)) {
    const tookMs = await time(tried);
    if (tookMs < RUN_MS / 8 && tried < MOST_GENERATIONS) continue;
    const fitting = Math.ceil((tried * RUN_MS) / tookMs / LEAST_GENERATIONS) * LEAST_GENERATIONS;
    const { width, height } = contender.size;
    const mostBoards = contender.sharesDevice ? Math.min(MOST_BOARDS, MOST_CELLS / (width * height)) : 1;
    const boards = Math.floor(clamp(fitting / MOST_GENERATIONS, 1, mostBoards));
    return { generations: Math.min(fitting, MOST_GENERATIONS), boards };
  }
}
