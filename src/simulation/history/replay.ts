import type { Engine, EngineFactory } from '../../core/engine.ts';
import { copyEngine } from '../../core/new-engine.ts';
import { stageOf, type TaskOptions } from '../../core/task.ts';
import type { Jumper } from '../jumps/jumper.ts';
import { copyResized } from '../resize.ts';
import type { Skipped } from '../state.ts';
import { engineFrom } from './checkpoint.ts';
import { applyEdit } from './edit.ts';
import type { Entry, Route } from './log.ts';
import type { OfferedBoard, Waypoint } from './waypoints.ts';

/** Filling an engine from a waypoint takes about as long as this many generations. */
const GENERATIONS_PER_FILL = 4;

export interface ReplayOptions extends TaskOptions {
  readonly createEngine: EngineFactory;
  readonly jumper: Jumper;
  /** Offered boards on the way. Says whether it kept this one. */
  readonly offer: (offered: OfferedBoard) => Promise<boolean>;
  /** Hears how the next leg will go, and from which generation. */
  readonly beforeLeg?: (isJump: boolean, generation: number) => void;
  readonly afterJump?: (entry: Entry, skipped: Skipped) => void;
}

/** A new engine with the board at the end of a route that starts at `waypoint`. If it fails, it leaves none behind. */
export async function rebuild(waypoint: Waypoint, route: Route, options: ReplayOptions): Promise<Engine> {
  const [filling, replaying] = fillAndReplayStages(options, route);
  let engine = await engineAt(waypoint, options.createEngine, filling);
  try {
    await replay(engine, route, { ...options, ...replaying }, (_entry, next) => {
      if (next !== engine) engine.dispose();
      engine = next;
    });
    return engine;
  } catch (error) {
    engine.dispose();
    throw error;
  }
}

/**
 * Steps and edits a board along a route. If cancelled, the board is left at an exact position on the way.
 * `onEdit` hears of each edit once it is applied. A resize brings a new engine, and `onEdit` must free the old one.
 */
export async function replay(
  start: Engine,
  { from, to, edits }: Route,
  options: ReplayOptions,
  onEdit: (entry: Entry, engine: Engine) => void,
): Promise<void> {
  const { createEngine, jumper, offer, signal } = options;
  const share = (generation: number): number => (generation - from.generation) / (to.generation - from.generation);
  let engine = start;
  let { entry } = from;
  let keptAt = performance.now();

  const stepTo = async (end: number): Promise<void> => {
    const journey = jumper.begin(engine, entry.era);
    for (let start = engine.generation; start < end; start = engine.generation) {
      const offerAt = nextOffer(start, to.generation);
      const far = Math.min(end, to.generation - journey.wager.tail) - start;
      const isJump = await jumper.shouldJump(journey, far, far, options);
      const length = isJump ? far : Math.min(offerAt, end) - start;
      const stage = stageOf(options, share(start), share(start + length));
      options.beforeLeg?.(isJump, start);
      if (!isJump) await jumper.step(journey, length, stage);
      else
        await jumper
          .jump(journey, length, stage)
          .finally(() => options.afterJump?.(entry, { from: start, to: engine.generation }));

      const { generation } = engine;
      const isOffered = isJump ? generation > start : generation === offerAt && generation < to.generation;
      const offered = { engine, entry, generation, isAfterJump: isJump, ms: performance.now() - keptAt };
      if (isOffered && (await offer(offered))) keptAt = performance.now();
    }
  };

  for (const { entry: next, edit } of edits) {
    await stepTo(next.madeAt);
    signal?.throwIfAborted();
    // An edit in place gets no signal: half of it would make a board that is nowhere in the log.
    if (edit.kind === 'resize') engine = await copyResized(engine, edit.size, createEngine, { signal });
    else await applyEdit(engine, edit);
    entry = next;
    onEdit(entry, engine);
  }
  await stepTo(to.generation);
}

export function fillAndReplayStages(task: TaskOptions, { from, to }: Route): [TaskOptions, TaskOptions] {
  const split = GENERATIONS_PER_FILL / (GENERATIONS_PER_FILL + to.generation - from.generation);
  return [stageOf(task, 0, split), stageOf(task, split, 1)];
}

function engineAt(waypoint: Waypoint, createEngine: EngineFactory, task: TaskOptions): Promise<Engine> {
  if ('engine' in waypoint) return copyEngine(waypoint.engine, createEngine, task);
  return engineFrom(waypoint.checkpoint, createEngine, task);
}

/** Whoever steps back once tends to go on, so the boards …, 64, 16 and 4 generations short of the end are offered. */
function nextOffer(generation: number, end: number): number {
  let distance = 0;
  for (let next = 4; next < end - generation; next *= 4) distance = next;
  return end - distance;
}
