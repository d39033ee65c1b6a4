import { WakeDetector } from '../../../analysis/wake/detector.ts';
import type { Engine, EngineFactory } from '../../../core/engine.ts';
import { isDeviceRefusal } from '../../../core/errors.ts';
import { type Rect, type Size, wholeRect } from '../../../core/geometry.ts';
import { copyBoard } from '../../../core/new-engine.ts';
import { Observable } from '../../../core/observable.ts';
import { isCancellation, stageOf, type TaskOptions } from '../../../core/task.ts';
import type { Batch, StillBoard } from '../../../simulation/observer.ts';
import type { Simulation } from '../../../simulation/simulation.ts';
import type { Era } from '../../../simulation/state.ts';
import { type Stretch, stretchesBackFrom } from '../../../simulation/stretch.ts';
import type { Tasks } from '../../services/tasks.ts';
import { Scout } from './scout.ts';

/** A longer stretch, as after a reload, can only have been jumped or run for a long time. */
const MOST_TO_STEP_AGAIN = 2 ** 16;
const SCOUT_MS = 10_000;

/**
 * Follows a board that came from the plane, with a `WakeDetector` for each era. A run shows it every batch. What it was
 * not shown, as after Go there or a reload, it runs again on a board from history.
 *
 * What was jumped cannot be stepped again. A scout follows the pattern through it on a HashLife engine, in the
 * background, and on into the future. Most patterns soon come round or repeat. For any other, the watch ends and says so.
 */
export class WakeWatch {
  /** The detector that saw the pattern come round, for as long as the present board lies after that. */
  readonly witness = new Observable<WakeDetector | null>(null);

  /** The last generation that was checked, if the scout gave up and the present board lies after that. */
  readonly uncheckedAfter = new Observable<number | null>(null);

  readonly #simulation: Simulation;
  /** While it is out, the detectors are its alone. */
  readonly #scout: Scout;
  #isBatchPlanned = false;
  readonly #tasks: Pick<Tasks, 'show'>;
  /** An era that began after the pattern had come round shares the detector that saw it do so. */
  readonly #detectors = new WeakMap<Era, WakeDetector>();

  constructor(simulation: Simulation, tasks: Pick<Tasks, 'show'>, scoutMs = SCOUT_MS) {
    this.#simulation = simulation;
    this.#scout = new Scout(scoutMs);
    this.#tasks = tasks;
    simulation.subscribe(({ era, isLost }) => {
      this.#scout.recallUnlessIn(isLost ? null : era);
      this.#show();
    });
    const isFromPlane = simulation.track(({ origin }) => origin.isFromPlane);
    isFromPlane.whileSet(() => [
      simulation.observe({
        beforeBatch: (board) => this.#follow(board),
        longestBatch: (generation) => this.#planBatch(generation),
        afterBatch: (batch) => this.#afterBatch(batch),
        atRest: (board) => this.#catchUp(board),
      }),
    ]);
  }

  /** Leaves the present era with a detector that is ready for the next batch. */
  async #follow(board: StillBoard): Promise<void> {
    const { engine, era, signal } = board;
    await this.#catchUp(board);
    if (!this.#isOff(engine.generation) && !this.#detectors.has(era)) await this.#startOn(engine, era, { signal });
    await this.#look(board);
  }

  #planBatch(generation: number): number {
    const present = { era: this.#simulation.state.era, end: generation };
    // The scout may have come back since `#follow`.
    this.#isBatchPlanned = !this.#isOff(generation) && !this.#isBehind(present);
    if (!this.#isBatchPlanned) return Number.POSITIVE_INFINITY;
    return this.#detectors.get(present.era)?.planBatch(generation) ?? 1;
  }

  /** A batch that went further than the detector allowed tells it nothing. */
  #afterBatch(batch: Batch): Promise<void> {
    return this.#isBatchPlanned && !batch.isJump ? this.#look(batch) : this.#catchUp(batch);
  }

  async #look({ engine, era, signal }: StillBoard): Promise<void> {
    if (!this.#isOff(engine.generation)) await this.#detectors.get(era)?.afterBatch(engine, { signal });
    this.#show();
  }

  #isOff(generation: number): boolean {
    return (
      this.#scout.isOut || this.#scout.uncheckedAfter({ era: this.#simulation.state.era, end: generation }) !== null
    );
  }

  async #catchUp({ engine, era, signal }: StillBoard): Promise<void> {
    const present = { era, end: engine.generation };
    await this.#scout.waitIfRecalled();
    if (this.#isOff(present.end) || (this.#detectors.has(era) && !this.#isBehind(present))) return;
    if (this.#needsScout(present)) return this.#sendScout(present);
    try {
      await this.#forEachUnwatched(present, (stretch) =>
        this.#withProgress(signal, (task) => this.#runAgain(stretch, task)),
      );
    } catch (error) {
      signal.throwIfAborted();
      if (!isCancellation(error) && !isDeviceRefusal(error)) throw error;
    }
    // The user cancelled, or there was no board to be had from history. The watch goes on from the present.
    if (this.#isBehind(present)) await this.#startOn(engine, era, { signal });
    this.#show();
  }

  /** Oldest first, up to the one in which the pattern came round. */
  async #forEachUnwatched(last: Stretch, watch: (stretch: Stretch) => Promise<void>): Promise<void> {
    for (const stretch of [...stretchesBackFrom(last)].reverse()) {
      const witness = this.#witnessBy(stretch);
      if (witness) this.#detectors.set(stretch.era, witness);
      else if (this.#isBehind(stretch)) await watch(stretch);
    }
  }

  #needsScout(present: Stretch): boolean {
    const { jumper, state } = this.#simulation;
    if (!jumper.createEngine || this.#witnessBy(present)) return false;
    return [...stretchesBackFrom(present)].some((stretch) => {
      const from = this.#firstUnwatched(stretch);
      const wasJumped = state.isJumping || (state.skipped?.to ?? 0) > from || stretch.end - from > MOST_TO_STEP_AGAIN;
      return wasJumped && this.#isBehind(stretch);
    });
  }

  #sendScout(present: Stretch): void {
    let lastWatched = present;
    const watch = (stretch: Stretch, signal: AbortSignal): Promise<void> => {
      lastWatched = stretch;
      const end = stretch === present ? Number.MAX_SAFE_INTEGER : stretch.end;
      return this.#runAgain({ ...stretch, end }, { signal }, this.#simulation.jumper.createEngine);
    };
    this.#scout.send({
      era: present.era,
      run: (signal) => this.#forEachUnwatched(present, (stretch) => watch(stretch, signal)),
      checked: () => ({ era: lastWatched.era, end: this.#firstUnwatched(lastWatched) }),
      onBack: () => this.#show(),
    });
  }

  #firstUnwatched({ era }: Stretch): number {
    return Math.max(this.#detectors.get(era)?.lastExact ?? era.start, this.#simulation.state.history.earliest);
  }

  /** Whether the stretch has generations of which it is not known whether the pattern came round in them. */
  #isBehind({ era, end }: Stretch): boolean {
    const detector = this.#detectors.get(era);
    return detector ? !detector.hasComeRound && detector.lastExact < end : era.start < end;
  }

  /** On an engine from `createEngine`, if that is given and takes the board. */
  async #runAgain(stretch: Stretch, task: TaskOptions, createEngine?: EngineFactory | null): Promise<void> {
    const { era, end } = stretch;
    const known = this.#detectors.get(era);
    const from = this.#firstUnwatched(stretch);
    if (from >= end) return;
    const shareAt = (generation: number): number => (generation - from) / (end - from);
    const past = await this.#simulation.boardAt(from, stageOf(task, 0, 0));
    const board = createEngine ? await movedTo(createEngine, past, task) : past;
    try {
      const detector = known?.lastExact === from ? known : await this.#startOn(board, era, task);
      while (!(await detector.afterBatch(board, task)) && this.#isBehind(stretch)) {
        const [start, length] = [board.generation, detector.planBatch(board.generation)];
        await board.step(length, stageOf(task, shareAt(start), shareAt(start + length)));
      }
    } finally {
      board.dispose();
    }
  }

  /** Running a stretch again can take as long as it did the first time, so it gets a bar and can be cancelled. */
  async #withProgress(interruption: AbortSignal, work: (task: TaskOptions) => Promise<void>): Promise<void> {
    interruption.throwIfAborted();
    const controller = new AbortController();
    const cancel = (): void => controller.abort();
    interruption.addEventListener('abort', cancel);
    const progress = this.#tasks.show('Checking whether the pattern came round', cancel);
    await work({ signal: controller.signal, onProgress: progress.update }).finally(progress.finish);
  }

  /** An edit may have put cells anywhere, so the torus is cut open as far as can be from where the pattern last was. */
  async #startOn(engine: Engine, era: Era, { signal }: TaskOptions): Promise<WakeDetector> {
    const box = this.#lastWatched({ era, end: engine.generation })?.detector.boxNear(engine.generation);
    const detector = await WakeDetector.start(engine, {
      within: box ? lapAround(box, engine) : wholeRect(engine),
      signal,
    });
    this.#detectors.set(era, detector);
    return detector;
  }

  /** The detector of the last era that has one, on the timeline up to a stretch, and where that timeline leaves it. */
  #lastWatched(last: Stretch): { detector: WakeDetector; end: number } | null {
    for (const { era, end } of stretchesBackFrom(last)) {
      const detector = this.#detectors.get(era);
      if (detector) return { detector, end };
    }
    return null;
  }

  #witnessBy(last: Stretch): WakeDetector | null {
    const watched = this.#lastWatched(last);
    return watched?.detector.hasComeRound && watched.end > watched.detector.lastExact ? watched.detector : null;
  }

  #show(): void {
    const { era, generation, origin } = this.#simulation.state;
    this.witness.value = origin.isFromPlane ? this.#witnessBy({ era, end: generation }) : null;
    this.uncheckedAfter.value = this.witness.value ? null : this.#scout.uncheckedAfter({ era, end: generation });
  }
}

/** Gives the board as it is if the new engine refuses it, and otherwise frees it. */
async function movedTo(createEngine: EngineFactory, board: Engine, task: TaskOptions): Promise<Engine> {
  let moved: Engine | undefined;
  try {
    moved = await copyBoard(board, createEngine, task);
  } catch (error) {
    if (!isDeviceRefusal(error)) throw error;
    moved = board;
  } finally {
    if (moved !== board) board.dispose();
  }
  return moved;
}

/** The whole torus, with the box in its middle. */
function lapAround(box: Rect, { width, height }: Size): Rect {
  return {
    x: box.x - Math.floor((width - box.width) / 2),
    y: box.y - Math.floor((height - box.height) / 2),
    width,
    height,
  };
}
