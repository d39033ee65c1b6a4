import { packedBytes } from '../packed.ts';
import type { Checkpoint } from './checkpoint.ts';
import { comparePositions, type Log, type LogPosition, logBytesBetween, type NewEntry } from './log.ts';

/** More checkpoints than this, beside the first of each chapter, would not make the timeline noticeably quicker. */
const MOST_OPTIONAL_CHECKPOINTS = 64;
/** Spares may have this share of the budget, so checkpoints are thinned to fit in the rest. */
const SHARE_FOR_SPARES = 1 / 4;

export interface KeptCheckpoint extends LogPosition {
  readonly checkpoint: Checkpoint;
  readonly bytes: number;
}

/** Holds the log's checkpoints, and keeps them and the log within the budget. It touches no engine. */
export class Archive {
  readonly #log: Log;
  /** In the order of their positions. */
  #kept: KeptCheckpoint[] = [];
  #budget: number;
  readonly #beforeDroppingFuture: () => void;

  constructor(log: Log, budget: number, beforeDroppingFuture: () => void = () => {}) {
    this.#log = log;
    this.#beforeDroppingFuture = beforeDroppingFuture;
    this.#budget = budget;
  }

  get bytes(): number {
    return this.#log.bytes + totalBytes(this.#kept);
  }

  get budget(): number {
    return this.#budget;
  }

  set budget(bytes: number) {
    this.#budget = bytes;
    this.#trim();
  }

  /** The most that one action may add: half, so that the board before it can be kept too. */
  get roomForAction(): number {
    return this.#budget / 2;
  }

  /** A checkpoint of up to a quarter of the budget may push out the oldest history. A larger one needs free room. */
  get roomForCheckpoint(): number {
    if (!this.nearest(this.#log.present)) return this.roomForAction;
    const free = this.#budget - this.#log.bytes - totalBytes(this.#firstOfEachChapter());
    return Math.min(Math.max(free, this.#budget / 4), this.roomForAction);
  }

  get roomForSpares(): number {
    return Math.min(SHARE_FOR_SPARES * this.#budget, this.#budget - this.bytes);
  }

  /** Old entries can be forgotten only up to a checkpoint, so one is needed before they fill the budget. */
  get needsCheckpoint(): boolean {
    const nearest = this.nearest(this.#log.present);
    return nearest !== undefined && logBytesBetween(nearest, this.#log.present) > this.#budget / 4;
  }

  /** The last checkpoint that leads to a position. */
  nearest(position: LogPosition): KeptCheckpoint | undefined {
    return this.#kept.findLast((kept) => this.#log.leadsTo(kept, position));
  }

  /** The first checkpoint that leads to a position. */
  earliest(position: LogPosition): KeptCheckpoint | undefined {
    return this.#kept.find((kept) => this.#log.leadsTo(kept, position));
  }

  /** Whether the present could still be rebuilt after so many more bytes were added. */
  wouldKeepPresent(bytes: number): boolean {
    const nearest = this.nearest(this.#log.present);
    return nearest !== undefined && bytesToRebuild(nearest, this.#log.present) + bytes <= this.#budget;
  }

  /** Logs an action that has been carried out and led to `generation`. A new board comes with its checkpoint. */
  append(entry: NewEntry, generation: number, checkpoint?: Checkpoint | null): void {
    this.dropFuture();
    this.#log.append(entry, generation);
    if (checkpoint) this.#insert(this.#log.present, checkpoint);
    this.#trim();
  }

  /** Keeps a checkpoint of the present, at the cost of the oldest history if need be. */
  keep(checkpoint: Checkpoint): void {
    this.#insert(this.#log.present, checkpoint);
    this.#trim();
  }

  /** Keeps a checkpoint of any position, if thinning alone makes room for it. */
  offer(position: LogPosition, checkpoint: Checkpoint): void {
    if (!this.#log.has(position.entry)) return;
    const newcomer = this.#insert(position, checkpoint);
    this.#thin(newcomer);
    if (this.bytes > this.#budget) this.#keepOnly((kept) => kept !== newcomer);
  }

  dropFuture(): void {
    this.#beforeDroppingFuture();
    this.#log.dropFuture();
    this.#keepOnly((kept) => comparePositions(kept, this.#log.present) <= 0);
  }

  /** Drops every checkpoint to which an earlier one leads. */
  dropReplayable(): void {
    this.#keepOnly((kept) => this.earliest(kept) === kept);
  }

  dropEarlierChapters(): void {
    const opening = this.#log.at(this.#log.present.entry.chapter);
    if (opening) this.#dropBefore({ entry: opening, generation: opening.start });
  }

  #insert({ entry, generation }: LogPosition, checkpoint: Checkpoint): KeptCheckpoint {
    const added = { entry, generation, checkpoint, bytes: packedBytes(checkpoint.patches) };
    this.#kept = [...this.#kept.filter((kept) => comparePositions(kept, added) !== 0), added].sort(comparePositions);
    return added;
  }

  /** Gives up first what only saves time, then the oldest past, then what could be redone, and last the present. */
  #trim(): void {
    const isOver = (): boolean => this.bytes > this.#budget;
    const { present } = this.#log;
    this.#thin();
    for (const kept of this.#kept) {
      if (!isOver() || comparePositions(kept, present) > 0) break;
      if (kept.entry === present.entry || !this.#log.isPastNextEntry(kept)) this.#dropBefore(kept);
    }
    if (isOver()) this.dropFuture();
    if (isOver()) this.#dropBefore(present);
    if (isOver()) this.#keepOnly((kept) => kept.bytes === 0);
  }

  /** Drops checkpoints that only save time. Those that the present and the next Undo would start from stay. */
  #thin(newcomer?: KeptCheckpoint): void {
    const { present, undoTarget } = this.#log;
    const needed = [newcomer, this.nearest(present), undoTarget && this.nearest(undoTarget)];
    while (
      this.bytes > (1 - SHARE_FOR_SPARES) * this.#budget ||
      this.#kept.length - this.#firstOfEachChapter().length > MOST_OPTIONAL_CHECKPOINTS
    ) {
      const losses = this.#kept.map((kept, index) => (needed.includes(kept) ? Infinity : this.#loss(kept, index)));
      const least = Math.min(...losses);
      if (least === Infinity) return;
      this.#kept.splice(losses.indexOf(least), 1);
    }
  }

  /**
   * How much a checkpoint would be missed: the gap that it would leave, over its distance from the present. Dropping
   * the least missed, one by one, leaves checkpoints close together nearby and ever further apart in the past.
   */
  #loss(kept: KeptCheckpoint, index: number): number {
    const { present } = this.#log;
    const { chapter } = kept.entry;
    const [before, next] = [this.#kept[index - 1], this.#kept[index + 1]];
    const after = next?.entry.chapter === chapter ? next : kept;
    // Nothing else leads to the start of a chapter.
    if (before?.entry.chapter !== chapter) return Infinity;
    // Old entries are forgotten from one checkpoint to the next, and must not all go at once.
    if (logBytesBetween(before, after) > this.#budget / 3) return Infinity;
    return chapter === present.entry.chapter ? replayLength(before, after) / (replayLength(kept, present) + 1) : 0;
  }

  #firstOfEachChapter(): KeptCheckpoint[] {
    return this.#kept.filter((kept, index) => kept.entry.chapter !== this.#kept[index - 1]?.entry.chapter);
  }

  /** A soup's checkpoint costs nothing, so it stays for as long as its entry does. */
  #dropBefore(position: LogPosition): void {
    const { entry } = position;
    this.#log.dropBefore(entry);
    this.#keepOnly((kept) => comparePositions(kept, position) >= 0 || (kept.bytes === 0 && kept.entry === entry));
  }

  #keepOnly(isWanted: (kept: KeptCheckpoint) => boolean): void {
    this.#kept = this.#kept.filter(isWanted);
  }
}

function bytesToRebuild(from: KeptCheckpoint, to: LogPosition): number {
  return from.bytes + logBytesBetween(from, to);
}

/** An entry counts as one generation, since it too must be replayed. */
function replayLength(a: LogPosition, b: LogPosition): number {
  return Math.abs(a.generation + a.entry.index - (b.generation + b.entry.index));
}

function totalBytes(checkpoints: readonly KeptCheckpoint[]): number {
  return checkpoints.reduce((sum, { bytes }) => sum + bytes, 0);
}
