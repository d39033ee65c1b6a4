/**
 * Runs a board until it repeats, with a result that depends on neither the engine nor the clock.
 *
 * The detector judges the board after each leg of the run. A leg is about the square root of the run so far, so a run
 * of N generations has about N pairs of hashes, and one of those pairs soon lies a whole number of periods apart. By
 * then the run is past the start of the cycle, which is found by bisection in a replay, and the board is taken back.
 *
 * A board may also have come round within the cap without the legs having shown it. Then the board at the cap is that
 * of one period earlier, where some leg was under way. So a copy goes on singly for the length of the longest leg, and
 * is sure to meet the hash with which that leg ended.
 */
import type { Engine, EngineFactory } from '../../core/engine.ts';
import { checkStep } from '../../core/engine-arguments.ts';
import { copyEngine } from '../../core/new-engine.ts';
import { Breather, stageOf, type TaskOptions } from '../../core/task.ts';
import { openCpu } from '../../engines/cpu/open.ts';
import { SettlingDetector } from './detector.ts';
import { findOnset } from './onset.ts';
import { overwrite, Replay } from './replay.ts';
import { unevenLength } from './schedule.ts';
import type { Settled, SettleOptions } from './settled.ts';
import type { Verdict } from './verdict.ts';

/** Legs are multiples of this. They are then whole passes of any engine, and most ash repeats from one to the next. */
const STRIDE = 16;

/**
 * Leaves the board at the first generation that recurs, or at the cap with null. If cancelled, it leaves a whole board
 * of the run. `stepper` advances `board`, for a caller who records the run; it goes somewhat past the result.
 */
export async function runUntilSettled(
  board: Engine,
  options: SettleOptions,
  stepper: Pick<Engine, 'step'> = board,
): Promise<Settled | null> {
  const { generations, createEngine = openCpu(), signal } = options;
  checkStep(generations, board);
  const cap = board.generation + generations;
  const replay = await Replay.from(board, createEngine, { signal });
  try {
    const verdict = await runToVerdict(board, { ...options, createEngine }, stepper, replay);
    const settled = verdict && (await findStart(verdict, cap, replay, { signal }));
    if (settled && settled.generation < board.generation) {
      // This is not cancelled, since that would leave half a board.
      await overwrite(board, await replay.boardAt(settled.generation, { signal }));
    }
    return settled;
  } finally {
    replay.dispose();
  }
}

async function runToVerdict(
  board: Engine,
  options: SettleOptions & { readonly createEngine: EngineFactory },
  stepper: Pick<Engine, 'step'>,
  replay: Replay,
): Promise<Verdict | null> {
  const { generations, createEngine, signal } = options;
  const judge = newJudge(board.generation, createEngine, { signal });
  let verdict = await judge(board);
  let longestLeg = 0;
  for (let done = 0, leg = 0; !verdict && done < generations; done += leg) {
    await replay.follow(board, { signal });
    leg = Math.min(legAfter(done, generations), generations - done);
    longestLeg = Math.max(longestLeg, leg);
    await stepper.step(leg, stageOf(options, done / generations, (done + leg) / generations));
    options.onProgress?.((done + leg) / generations);
    verdict = await judge(board);
  }
  if (verdict || longestLeg <= 1) return verdict;

  const ahead = await copyEngine(board, createEngine, { signal });
  try {
    for (let done = 1; !verdict && done < longestLeg; done++) {
      await ahead.step(1, { signal });
      verdict = await judge(ahead);
    }
    return verdict;
  } finally {
    ahead.dispose();
  }
}

/** Long legs save hashes on the way, but cost as many single generations if the run reaches its cap. */
function legAfter(done: number, cap: number): number {
  const longest = Math.min(4 * Math.sqrt(done), Math.sqrt(cap));
  return STRIDE * unevenLength(Math.max(Math.round(longest / STRIDE), 1), done);
}

/** Its verdicts are proven, and it forgets no hash. */
function newJudge(
  start: number,
  createEngine: EngineFactory,
  task: TaskOptions,
): (board: Engine) => Promise<Verdict | null> {
  const detector = new SettlingDetector(start, { createEngine, mostHashes: Number.POSITIVE_INFINITY });
  // A small board's legs are too short to let any event in by themselves.
  const breather = new Breather(task);
  return async (board) => {
    await breather.breathe();
    const verdict = await detector.judge(board, task);
    return verdict?.kind === 'suspected' ? detector.confirm(board, verdict, task) : verdict;
  };
}

/** Null if the board had not come round once by generation `cap`. */
async function findStart(rough: Verdict, cap: number, replay: Replay, task: TaskOptions): Promise<Settled | null> {
  const { period, earliest } = rough;
  const hashAt = async (generation: number): Promise<string> => (await replay.boardAt(generation, task)).hash(task);
  const isOnCycle = async (generation: number): Promise<boolean> =>
    (await hashAt(generation)) === (await hashAt(generation + period));
  const latest = Math.min(rough.latest, cap - period);
  if (latest < earliest || (latest < rough.latest && !(await isOnCycle(latest)))) return null;
  return { generation: await findOnset(earliest, latest, isOnCycle), period };
}
