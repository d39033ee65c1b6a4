/**
 * A waypoint is a stored board from which a replay can start. There are two kinds. A checkpoint is read back into
 * memory, which is slow, but it lasts, and autosave and recovery depend on it. A spare is a copy that stays on the GPU.
 * That is quick enough to keep one always just behind the present, but it only saves time and dies with the context.
 */
import type { Engine } from '../../core/engine.ts';
import { TimeShare } from '../../core/time-share.ts';
import { perBoardSize } from '../timing.ts';
import type { Archive, KeptCheckpoint } from './archive.ts';
import { type Checkpoint, readCheckpoint } from './checkpoint.ts';
import { comparePositions, type Log, type LogPosition } from './log.ts';
import type { Spare, Spares } from './spares.ts';

/** The shares that checkpoints and spares may take of the time spent on stepping and editing. */
const CHECKPOINT_TIME_SHARE = 0.007;
const SPARE_TIME_SHARE = 0.02;
const SHORTEST_SPARE_GAP_MS = 60;
/** Replaying this much goes unnoticed, so checkpoints closer together would only take memory. */
const UNNOTICED_MS = 40;
/** The longest that an action is held up for a checkpoint which makes undoing it quick. */
const LONGEST_WAIT_MS = 100;
/** What a checkpoint is taken to cost until one has been timed. */
const GUESSED_CELLS_PER_MS = 2e6;
const LONGEST_GUESS_MS = 30;
/** A replay leaves a spare after this much work, and a checkpoint, which lasts longer, after a good deal more. */
const REPLAY_WORTH_A_SPARE_MS = 20;
const REPLAY_WORTH_A_CHECKPOINT_MS = 1000;

export type Waypoint = KeptCheckpoint | Spare;

/** A board that a replay has come to, `ms` after its last waypoint. */
export interface OfferedBoard extends LogPosition {
  readonly engine: Engine;
  readonly ms: number;
  readonly isAfterJump: boolean;
}

/** Decides when a waypoint is worth its cost, by timing both the waypoints and the work that they would save. */
export class Waypoints {
  readonly #log: Log;
  readonly #archive: Archive;
  readonly #spares: Spares;
  /** All the time that has gone into steps and edits. It is the clock of both time shares. */
  #workMs = 0;
  readonly #checkpointTime = perBoardSize(() => new TimeShare({ clock: () => this.#workMs }));
  readonly #spareTime = perBoardSize(() => new TimeShare({ clock: () => this.#workMs }));
  /** The checkpoint that the present would be replayed from, and how long that would take. */
  #replayStart: KeptCheckpoint | undefined;
  #replayMs = 0;

  constructor(log: Log, archive: Archive, spares: Spares) {
    this.#log = log;
    this.#archive = archive;
    this.#spares = spares;
  }

  nearest(target: LogPosition): Waypoint | undefined {
    const kept = this.#archive.nearest(target);
    return [...(kept ? [kept] : []), ...this.#spares.leadingTo(target)].sort(comparePositions).at(-1);
  }

  /** To be told the time of every step and edit that brought the board to the present. */
  noteWork(ms: number): void {
    const start = this.#archive.nearest(this.#log.present);
    this.#replayMs = start === this.#replayStart ? this.#replayMs + ms : ms;
    this.#replayStart = start;
    this.#workMs += ms;
    this.#spares.trim();
  }

  async afterBatch(engine: Engine, signal: AbortSignal): Promise<void> {
    if (this.#isCheckpointDue(engine)) await this.takeCheckpoint(engine, signal);
    this.#spares.trim();
    const time = this.#spareTime(engine);
    const isDue = this.#workMs >= SHORTEST_SPARE_GAP_MS && time.isDue(SPARE_TIME_SHARE, SHORTEST_SPARE_GAP_MS);
    if (isDue && this.#spares.suits(engine) && !signal.aborted)
      await this.#spares.take(engine, this.#log.present, time);
  }

  async beforeAction(engine: Engine, signal?: AbortSignal): Promise<void> {
    const speedsUpUndo = this.#wouldSaveTime(engine) && this.#checkpointMs(engine) <= LONGEST_WAIT_MS;
    if (speedsUpUndo || this.#archive.needsCheckpoint) await this.takeCheckpoint(engine, signal);
  }

  /** Says whether the board became a waypoint. */
  async duringReplay(offered: OfferedBoard, mayUseSpares: boolean, signal?: AbortSignal): Promise<boolean> {
    const { engine, ms, isAfterJump, ...at } = offered;
    if (ms < REPLAY_WORTH_A_SPARE_MS) return false;
    // A jump is quick only while HashLife remembers it, and a checkpoint also serves after a reload.
    if (mayUseSpares && !isAfterJump && ms < REPLAY_WORTH_A_CHECKPOINT_MS && this.#spares.suits(engine)) {
      await this.#spares.take(engine, at, this.#spareTime(engine));
      return true;
    }
    if (ms < Math.max(UNNOTICED_MS, 2 * this.#checkpointMs(engine))) return false;
    const checkpoint = await this.#readCheckpoint(engine, signal);
    if (checkpoint) this.#archive.offer(at, checkpoint);
    return true;
  }

  async takeCheckpoint(engine: Engine, signal?: AbortSignal): Promise<void> {
    const checkpoint = await this.#readCheckpoint(engine, signal);
    if (checkpoint) this.#archive.keep(checkpoint);
    this.#replayMs = 0;
  }

  #isCheckpointDue(engine: Engine): boolean {
    const time = this.#checkpointTime(engine);
    // Work that has never been timed counts as due at once, so the first checkpoint waits as long as the guess says.
    if (time.costMs === 0 && this.#replayMs < this.#checkpointMs(engine) / CHECKPOINT_TIME_SHARE) return false;
    return this.#wouldSaveTime(engine) && time.isDue(CHECKPOINT_TIME_SHARE);
  }

  #wouldSaveTime(engine: Engine): boolean {
    return this.#replayMs >= Math.max(UNNOTICED_MS, 4 * this.#checkpointMs(engine));
  }

  #checkpointMs(engine: Engine): number {
    const guessMs = Math.min((engine.width * engine.height) / GUESSED_CELLS_PER_MS, LONGEST_GUESS_MS);
    return this.#checkpointTime(engine).costMs || guessMs;
  }

  async #readCheckpoint(engine: Engine, signal?: AbortSignal): Promise<Checkpoint | null> {
    const start = performance.now();
    const checkpoint = await readCheckpoint(engine, this.#archive.roomForCheckpoint, signal);
    // A board that does not fit counts as ten times as costly, so that it is tried again far less often.
    this.#checkpointTime(engine).record((performance.now() - start) * (checkpoint ? 1 : 10));
    return checkpoint;
  }
}
