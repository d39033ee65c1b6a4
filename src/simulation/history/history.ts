/**
 * Life cannot run backwards, but it is deterministic. So history logs the actions (log.ts), stores a board now and then
 * (waypoints.ts), and reaches any earlier board by replaying from the nearest stored one (replay.ts).
 *
 * This file is the only one that code outside the folder imports.
 */
import { checkWholeNumber } from '../../core/checks.ts';
import { type Engine, type EngineFactory, setupOf } from '../../core/engine.ts';
import { ContextLostError, InputError, TorusLifeError } from '../../core/errors.ts';
import { Observable } from '../../core/observable.ts';
import { stageOf, type TaskOptions } from '../../core/task.ts';
import { formatBytes, formatCount } from '../../core/text.ts';
import type { Action } from '../actions.ts';
import type { Journey, Jumper } from '../jumps/jumper.ts';
import { SkippedGenerations } from '../jumps/skipped.ts';
import type { Era, HistoryState, Risk, SimulationState, Skipped } from '../state.ts';
import { Archive } from './archive.ts';
import { type Checkpoint, engineFrom } from './checkpoint.ts';
import { applyEdit, isDrawing } from './edit.ts';
import { ENTRY_BYTES, type Entry, Log, type LogPosition } from './log.ts';
import { perform } from './perform.ts';
import { appendRecord, type BoardRecord, recordBytes, recordOf, sinceLastCheckpoint } from './record.ts';
import { fillAndReplayStages, type ReplayOptions, rebuild, replay } from './replay.ts';
import { Spares } from './spares.ts';
import { type Waypoint, Waypoints } from './waypoints.ts';

export type { PackedPatch } from '../packed.ts';
export type { Checkpoint } from './checkpoint.ts';
export { type Edit, regionsOf, ruleSetBy } from './edit.ts';
export {
  type BoardRecord,
  holdsWork,
  isBlank,
  lastEditOf,
  type RecordedEdit,
  replayRecord,
  setupAfter,
  updatesToReplay,
} from './record.ts';
export { lastCheckpointOf } from './rescue.ts';

export const DEFAULT_BUDGET = 256 * 2 ** 20;
/** Going forward starts from a waypoint only if that saves more than this many generations. */
const LEAST_SHORTCUT = 8;
/** To undo more drawing than this and then go on from there is more likely a slip than a correction. */
const MOST_STROKES_TO_CORRECT = 10;

/** Hears of what history is about to leave behind, while it can still be recorded. */
export interface Keeper {
  /** Another board is taking this one's place. */
  keepBoard(record: BoardRecord): void;
  /** The present board is taking another course, and drops the drawing that lay ahead. This is where that led. */
  keepBranch(record: BoardRecord): void;
}

/**
 * A board and its past, kept in step: the engine always holds the log's present. Calls that can change the board must
 * not overlap, which `Simulation` sees to.
 */
export class History {
  /** Asked before anything that history cannot make safe. */
  confirm: (risk: Risk) => Promise<boolean> = async () => true;
  keeper: Keeper | null = null;
  readonly jumper: Jumper;
  /** Whoever advances the present board sets it. */
  readonly isJumping = new Observable(false);
  /** How far a move through history has come, while it is under way. The log's present changes only at its end. */
  readonly generationOnWay = new Observable<number | null>(null);
  readonly #skipped = new SkippedGenerations();
  readonly #log: Log;
  readonly #archive: Archive;
  readonly #spares: Spares;
  readonly #waypoints: Waypoints;
  /** The last population that was counted in each era, for records. */
  readonly #counts = new WeakMap<Era, { generation: number; population: number }>();
  #createEngine: EngineFactory;
  #engine: Engine;
  /** The engine that subscribers know of, which must live until they have heard of the next. */
  #published: Engine;
  #revision = 0;
  #isLost = false;
  /** Where a restore or a recovery is replaying to. */
  #destination: LogPosition | null = null;
  /** The entry is held weakly, so that its cells are freed once the log forgets it. */
  #lastGesture: { readonly gesture: object; readonly entry: WeakRef<Entry> } | null = null;

  /** `engine` must be empty. */
  constructor(engine: Engine, createEngine: EngineFactory, jumper: Jumper) {
    this.jumper = jumper;
    this.#engine = engine;
    this.#published = engine;
    this.#createEngine = createEngine;
    this.#log = new Log(engine.generation);
    this.#archive = new Archive(this.#log, DEFAULT_BUDGET, () => this.#offerBranch());
    this.#archive.keep(emptyCheckpoint(engine));
    this.#spares = new Spares(this.#log, this.#archive, (setup) => this.#createEngine(setup));
    this.#waypoints = new Waypoints(this.#log, this.#archive, this.#spares);
  }

  get engine(): Engine {
    return this.#engine;
  }

  get createEngine(): EngineFactory {
    return this.#createEngine;
  }

  get isLost(): boolean {
    return this.#isLost;
  }

  get present(): Pick<SimulationState, 'generation' | 'revision' | 'era' | 'origin' | 'description' | 'recipe'> {
    const { entry, generation } = this.#log.present;
    const { era, origin, description, recipe } = entry;
    return { generation, revision: this.#revision, era, origin, description, recipe };
  }

  get skipped(): Skipped | null {
    const { entry, generation } = this.#log.present;
    return this.#skipped.upTo(entry.era, generation);
  }

  get state(): HistoryState {
    const { present, undoTarget, redoTarget, latest } = this.#log;
    const canUndo = undoTarget && (this.#archive.nearest(undoTarget) ?? this.#log.inversesTo(undoTarget));
    const canRedo = redoTarget && (this.#archive.nearest(redoTarget) ?? this.#log.leadsTo(present, redoTarget));
    const earliest = this.#archive.earliest(present);
    return {
      earliest: (earliest ?? present).generation,
      latest,
      undoLabel: canUndo ? present.entry.label : null,
      redoLabel: canRedo ? redoTarget.entry.label : null,
      holdsBoard: earliest !== undefined,
      bytes: this.#archive.bytes + this.#spares.bytes,
      budget: this.#archive.budget,
    };
  }

  /** Carries out an action and logs it. Actions in a row with the same gesture are undone together. */
  async apply(action: Action, label: string, gesture: object | undefined, task: TaskOptions): Promise<void> {
    const { origin, description, recipe } = this.present;
    const last = this.#lastGesture;
    const continuesGesture = !!last && last.gesture === gesture && last.entry.deref() === this.#log.present.entry;
    if (!continuesGesture) await this.#waypoints.beforeAction(this.#engine, task.signal);
    const start = performance.now();
    const approve = (bytes: number | null, hasInverse?: boolean): Promise<void> =>
      this.#approve(label, bytes, hasInverse);
    const { engine, createEngine } = this;
    const mostBytes = this.#archive.roomForAction;
    const after = await perform(action, { engine, origin, recipe, createEngine, mostBytes, approve }, task);
    if (after) {
      const { engine: result, checkpoint, ...logged } = after;
      if (!logged.edit) this.#closeChapter();
      else if (isDrawing(logged.edit)) this.#dropCorrection();
      this.#archive.append({ label, continuesGesture, description, ...logged }, result.generation, checkpoint);
      this.#adopt(result);
    }
    const { entry } = this.#log.present;
    this.#waypoints.noteWork(entry.edit ? performance.now() - start : 0);
    this.#lastGesture = gesture ? { gesture, entry: new WeakRef(entry) } : null;
  }

  /** Runs work that steps the engine, by any means and any distance, and logs how far it came, however it ends. */
  async advance(work: () => Promise<void>): Promise<void> {
    const start = performance.now();
    try {
      await work();
    } finally {
      if (!this.#isLost) this.#log.runTo(this.#engine.generation);
      this.#waypoints.noteWork(performance.now() - start);
    }
  }

  /** To be called within `advance`, with a journey of the present board. */
  jump(journey: Journey, generations: number, task: TaskOptions): Promise<void> {
    const [{ era }, from] = [this.present, this.#engine.generation];
    const jumping = this.jumper.jump(journey, generations, task);
    return jumping.finally(() => this.#skipped.add(era, { from, to: this.#engine.generation }));
  }

  /** Stores the present board, if enough work has gone into it since the last time. */
  afterBatch(signal: AbortSignal): Promise<void> {
    return this.#waypoints.afterBatch(this.#engine, signal);
  }

  /** Stores the present board if that is quick, and a replay to it would not be. */
  storeIfQuick(signal: AbortSignal): Promise<void> {
    return this.#waypoints.beforeAction(this.#engine, signal);
  }

  goTo(generation: number, task: TaskOptions): Promise<void> {
    return this.#travel(this.#positionAt(generation), task);
  }

  async undo(task: TaskOptions): Promise<void> {
    const { undoTarget } = this.#log;
    const { undoLabel, holdsBoard } = this.state;
    if (!undoTarget || undoLabel === null) return;
    if (!holdsBoard && !this.#log.inversesTo(undoTarget)) await this.#approve('Undo', 0);
    await this.#log.undo(() => this.#travel(undoTarget, task));
  }

  async redo(task: TaskOptions): Promise<void> {
    const { redoTarget } = this.#log;
    if (redoTarget && this.state.redoLabel !== null) await this.#log.redo(() => this.#travel(redoTarget, task));
  }

  /** A new engine with the board of a generation. It may overlap a run, which overwrites spares, so it uses none. */
  boardAt(generation: number, task: TaskOptions): Promise<Engine> {
    const target = this.#positionAt(generation);
    return this.#rebuild(this.#archive.nearest(target), target, this.#replayOptions(task, false));
  }

  record(): BoardRecord | null {
    return this.#recordAt(this.#destination ?? this.#log.present);
  }

  notePopulation({ era, generation, population }: SimulationState): void {
    if (population !== null) this.#counts.set(era, { generation, population });
  }

  async restore(record: BoardRecord, label: string, task: TaskOptions): Promise<void> {
    const bytes = recordBytes(record);
    if (bytes > this.#archive.budget) {
      throw new InputError(`That board needs a history budget of ${formatBytes(bytes)} or more.`);
    }
    await this.#approve(label, bytes);
    const engine = await engineFrom(sinceLastCheckpoint(record).start, this.#createEngine, stageOf(task, 0, 0));
    this.#closeChapter();
    appendRecord(this.#log, this.#archive, record, label);
    await this.#revive(task, engine);
  }

  lose(): void {
    this.#isLost = true;
    this.#spares.clear();
    this.jumper.release();
  }

  /** Forgets all that was read from an engine, as far as the actions can bring it back. */
  forgetComputed(): void {
    this.#archive.dropReplayable();
    this.#log.forgetComputed();
  }

  /** Goes on with engines from another factory. False if no checkpoint led to the board, which is then empty. */
  async recover(createEngine: EngineFactory, task: TaskOptions): Promise<boolean> {
    this.#createEngine = createEngine;
    if (this.state.holdsBoard) {
      await this.#revive(task);
      return true;
    }
    const engine = await createEngine({ ...setupOf(this.#engine), generation: 0 });
    this.#archive.append({ label: 'Empty board' }, 0, emptyCheckpoint(engine));
    this.#adopt(engine);
    this.#isLost = false;
    return false;
  }

  forgetPast(): void {
    this.#archive.dropEarlierChapters();
  }

  async setBudget(bytes: number): Promise<void> {
    this.#archive.budget = bytes;
    if (!this.state.holdsBoard) await this.#waypoints.takeCheckpoint(this.#engine);
    this.#spares.trim();
  }

  /** To be called once subscribers have heard of `engine`, so that the one before it can be freed. */
  notePublished(): void {
    if (this.#published !== this.#engine) this.#published.dispose();
    this.#published = this.#engine;
  }

  dispose(): void {
    this.#spares.clear();
    this.jumper.release();
    this.notePublished();
    this.#engine.dispose();
  }

  /** `bytes` is what an action adds to history, or null if that is too much. If the user declines, it cancels. */
  async #approve(label: string, bytes: number | null, hasInverse = false): Promise<void> {
    // The user has been warned of a board that history does not hold, and a stroke on it is undone by its inverse.
    if (hasInverse && !this.state.holdsBoard && (bytes ?? Infinity) <= this.#archive.budget) return;
    const cannotBeUndone = !this.#archive.wouldKeepPresent(bytes ?? ENTRY_BYTES);
    const cannotBeKept = bytes === null;
    if ((cannotBeUndone || cannotBeKept) && !(await this.confirm({ label, cannotBeUndone, cannotBeKept }))) {
      throw new DOMException(`${label} was declined.`, 'AbortError');
    }
  }

  #recordAt(position: LogPosition): BoardRecord | null {
    const count = this.#counts.get(position.entry.era);
    const population = count?.generation === position.generation ? count.population : null;
    return recordOf(this.#log, this.#archive, position, population);
  }

  /** To be called before a new board is logged. */
  #closeChapter(): void {
    this.jumper.release();
    this.#archive.dropFuture();
    this.#offerBoard(this.#log.present);
  }

  #offerBoard(position: LogPosition): void {
    const record = this.keeper && this.#recordAt(position);
    if (record) this.keeper?.keepBoard(record);
  }

  #offerBranch(): void {
    if (this.#strokesAhead.length === 0) return;
    const record = this.keeper && this.#recordAt(this.#log.chapterEnd);
    if (record) this.keeper?.keepBranch(record);
  }

  /** The only drawing that is dropped for good: a little that was just made, taken back with Undo, and is drawn over. */
  #dropCorrection(): void {
    const strokes = this.#strokesAhead;
    const isCorrection = strokes.every((entry) => entry.undone && !entry.isRestored);
    if (isCorrection && strokes.length <= MOST_STROKES_TO_CORRECT) this.#log.dropFuture();
  }

  /** The first entry of each gesture of drawing that lies ahead of the present. */
  get #strokesAhead(): Entry[] {
    const { entries } = this.#log.after(this.#log.present.entry);
    return entries.filter((entry, index) => isDrawing(entry.edit) && (index === 0 || !entry.continuesGesture));
  }

  #positionAt(generation: number): LogPosition {
    checkWholeNumber('The generation', generation);
    const { earliest } = this.state;
    const position = generation >= earliest && this.#log.positionAt(generation);
    if (position) return position;
    throw new InputError(`This board's history starts at generation ${formatCount(earliest)}.`);
  }

  /** Takes the quickest of three ways: applying inverses, replaying from the present, or replaying from a waypoint. */
  async #travel(target: LogPosition, task: TaskOptions): Promise<void> {
    const { present } = this.#log;
    const inverses = this.#log.inversesTo(target);
    const waypoint = this.#waypoints.nearest(target);
    const hasShortcut = waypoint && waypoint.generation > present.generation + LEAST_SHORTCUT;
    if (inverses) {
      for (const inverse of inverses) await applyEdit(this.#engine, inverse);
      this.#arrive(target, this.#engine);
    } else if (this.#log.leadsTo(present, target) && !hasShortcut) {
      await this.#replayInPlace(target, task);
    } else {
      this.#arrive(target, await this.#rebuild(waypoint, target, this.#replayOptions(task, true)));
      this.#spares.trim();
    }
  }

  /** Replays on a new engine, so that the present board is untouched if it fails or is cancelled. */
  async #rebuild(from: Waypoint | undefined, target: LogPosition, options: ReplayOptions): Promise<Engine> {
    if (!from) throw notHeld();
    return rebuild(from, this.#log.route(from, target), options);
  }

  /** Replays on the present board, which stays where it has got to if that is cancelled. */
  async #replayInPlace(target: LogPosition, task: TaskOptions): Promise<void> {
    const route = this.#log.route(this.#log.present, target);
    const onEdit = (entry: Entry, engine: Engine): void => this.#arrive({ entry, generation: entry.start }, engine);
    this.#revision++;
    await this.advance(() => replay(this.#engine, route, this.#replayOptions(task, true), onEdit));
  }

  /**
   * Gives the log's present an engine again, by replaying from the nearest checkpoint. `filled`, if given, is an engine
   * that already holds that checkpoint.
   */
  async #revive(task: TaskOptions, filled?: Engine): Promise<void> {
    const target = this.#log.present;
    const from = this.#archive.nearest(target);
    if (!from) throw notHeld();
    const [filling, replaying] = fillAndReplayStages(task, this.#log.route(from, target));
    this.#spares.clear();
    this.#arrive(from, filled ?? (await engineFrom(from.checkpoint, this.#createEngine, filling)));
    this.#isLost = false;
    this.#destination = target;
    try {
      await this.#replayInPlace(target, replaying);
    } catch (error) {
      // If the GPU went again, the next recovery must aim for the same board.
      if (this.#isLost || error instanceof ContextLostError) this.#log.moveTo(target);
      throw error;
    } finally {
      this.#destination = null;
    }
  }

  #replayOptions(task: TaskOptions, isForPresent: boolean): ReplayOptions {
    return {
      ...task,
      createEngine: this.#createEngine,
      jumper: this.jumper,
      offer: (offered) => this.#waypoints.duringReplay(offered, isForPresent, task.signal),
      beforeLeg: (isJump, generation) => {
        if (isForPresent) [this.isJumping.value, this.generationOnWay.value] = [isJump, generation];
      },
      // What the board has been through before was seen then, or is known to have been skipped.
      afterJump: ({ era, reached }, { from, to }) => this.#skipped.add(era, { from: Math.max(from, reached), to }),
    };
  }

  #arrive(position: LogPosition, engine: Engine): void {
    // Undo takes a board's edits back before it leaves the board, but they are still part of it.
    if (position.entry.origin !== this.#log.present.entry.origin) this.#offerBoard(this.#log.chapterEnd);
    this.#log.moveTo(position);
    this.#adopt(engine);
  }

  #adopt(engine: Engine): void {
    if (engine !== this.#engine && this.#engine !== this.#published) this.#engine.dispose();
    this.#engine = engine;
    this.#revision++;
  }
}

function notHeld(): Error {
  return new TorusLifeError('History no longer holds that board. A larger budget would keep more.');
}

function emptyCheckpoint(engine: Engine): Checkpoint {
  return { ...setupOf(engine), soup: null, patches: [] };
}
