import { WakeDetector } from '../../../analysis/wake/detector.ts';
import type { Engine } from '../../../core/engine.ts';
import { isDeviceRefusal } from '../../../core/errors.ts';
import { type Rect, type Size, wholeRect } from '../../../core/geometry.ts';
import { Observable } from '../../../core/observable.ts';
import { isCancellation, stageOf, type TaskOptions } from '../../../core/task.ts';
import type { StillBoard } from '../../../simulation/observer.ts';
import type { Simulation } from '../../../simulation/simulation.ts';
import type { Era } from '../../../simulation/state.ts';
import type { Tasks } from '../../services/tasks.ts';

/** The generations that the timeline spends in one era, from the era's start to `end`. */
interface Stretch {
  readonly era: Era;
  readonly end: number;
}

/**
 * Follows a board that came from the plane, with a `WakeDetector` for each era. A run shows it every batch. What it was
 * not shown, as after a jump or a reload, it runs again on a board from history.
 */
export class WakeWatch {
  /** The detector that saw the pattern come round, for as long as the present board lies after that. */
  readonly witness = new Observable<WakeDetector | null>(null);

  readonly #simulation: Simulation;
  readonly #tasks: Pick<Tasks, 'show'>;
  /** An era that began after the pattern had come round shares the detector that saw it do so. */
  readonly #detectors = new WeakMap<Era, WakeDetector>();

  constructor(simulation: Simulation, tasks: Pick<Tasks, 'show'>) {
    this.#simulation = simulation;
    this.#tasks = tasks;
    simulation.subscribe(() => this.#show());
    const isFromPlane = simulation.track(({ origin }) => origin.isFromPlane);
    isFromPlane.whileSet(() => [
      simulation.observe({
        beforeBatch: (board) => this.#follow(board),
        longestBatch: (generation) => this.#detectors.get(simulation.state.era)?.planBatch(generation) ?? 1,
        afterBatch: ({ engine, era, signal }) => this.#look(engine, era, { signal }),
        atRest: (board) => this.#catchUp(board),
      }),
    ]);
  }

  /** Leaves the present era with a detector that is ready for the next batch. */
  async #follow(board: StillBoard): Promise<void> {
    const { engine, era, signal } = board;
    await this.#catchUp(board);
    if (!this.#detectors.has(era)) await this.#startOn(engine, era, { signal });
    await this.#look(engine, era, { signal });
  }

  async #look(engine: Engine, era: Era, task: TaskOptions): Promise<void> {
    await this.#detectors.get(era)?.afterBatch(engine, task);
    this.#show();
  }

  async #catchUp({ engine, era, signal }: StillBoard): Promise<void> {
    const present = { era, end: engine.generation };
    if (this.#detectors.has(era) && !this.#isBehind(present)) return;
    try {
      for (const stretch of [...stretchesBackFrom(present)].reverse()) {
        const witness = this.#witnessBy(stretch);
        if (witness) this.#detectors.set(stretch.era, witness);
        else if (this.#isBehind(stretch)) await this.#withProgress(signal, (task) => this.#runAgain(stretch, task));
      }
    } catch (error) {
      signal.throwIfAborted();
      if (!isCancellation(error) && !isDeviceRefusal(error)) throw error;
    }
    // The user cancelled, or there was no board to be had from history. The watch goes on from the present.
    if (this.#isBehind(present)) await this.#startOn(engine, era, { signal });
    this.#show();
  }

  /** Whether the stretch has generations of which it is not known whether the pattern came round in them. */
  #isBehind({ era, end }: Stretch): boolean {
    const detector = this.#detectors.get(era);
    return detector ? !detector.hasComeRound && detector.lastExact < end : era.start < end;
  }

  async #runAgain(stretch: Stretch, task: TaskOptions): Promise<void> {
    const { era, end } = stretch;
    const known = this.#detectors.get(era);
    const from = Math.max(known?.lastExact ?? era.start, this.#simulation.state.history.earliest);
    if (from >= end) return;
    const shareAt = (generation: number): number => (generation - from) / (end - from);
    const board = await this.#simulation.boardAt(from, stageOf(task, 0, 0));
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
  }
}

/** A stretch, and then those before it in which any generation ran. */
function* stretchesBackFrom(last: Stretch): Generator<Stretch> {
  yield last;
  for (let { era } = last; era.before; era = era.before) {
    if (era.before.start < era.start) yield { era: era.before, end: era.start };
  }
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
