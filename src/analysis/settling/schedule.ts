import { mix } from '../../core/mix.ts';
import { TimeShare } from '../../core/time-share.ts';

/** At full speed, the run gets 40 times as long as the hashing takes. */
const HASHING_SHARE = 1 / 41;
/** A run that stops when settled is hashed again within an eighth of its length so far, or 16 generations if more. */
const LONGEST_GAP = { shareOfRun: 1 / 8, least: 16 };

/** Decides after which batches of a run the board is hashed, and how long those batches may be. */
export class HashSchedule {
  readonly #start: number;
  readonly #stopsWhenSettled: boolean;
  readonly #hashing = new TimeShare();
  #lastHashedAt: number;
  #lastBatchLength = 1;
  #isHashPlanned = true;

  constructor(start: number, stopsWhenSettled: boolean) {
    this.#start = start;
    this.#stopsWhenSettled = stopsWhenSettled;
    this.#lastHashedAt = start;
  }

  /** The most generations that the batch from `generation` may run, at `speed` generations a second. */
  planBatch(generation: number, speed: number): number {
    const followsHash = this.#isHashPlanned;
    // A slow run waits between its generations, so a hash that fits in half of that wait costs it nothing.
    const isHashFree = this.#hashing.costMs < 1000 / speed / 2;
    this.#isHashPlanned = isHashFree || this.#hashing.isDue(HASHING_SHARE);
    // Shortening a batch that follows a shortened one would make the batches dwindle.
    const isShortened = this.#isHashPlanned && !followsHash && this.#lastBatchLength > 2;
    const length = isShortened ? unevenLength(this.#lastBatchLength, generation) : Number.POSITIVE_INFINITY;
    return Math.min(length, this.#deadline - generation);
  }

  /** Notes that a batch of `length` generations has ended at `generation`, and says whether to hash now. */
  endBatch(generation: number, length: number): boolean {
    this.#lastBatchLength = length;
    return this.#isHashPlanned || generation >= this.#deadline;
  }

  /** Takes the hash, and times it so that the next can be put off in proportion. */
  async hash(generation: number, takeHash: () => Promise<string>): Promise<string> {
    const hash = await this.#hashing.time(takeHash);
    this.#lastHashedAt = generation;
    return hash;
  }

  /** The generation by which the next hash must come, whatever it costs. */
  get #deadline(): number {
    if (!this.#stopsWhenSettled) return Number.POSITIVE_INFINITY;
    const gap = Math.floor((this.#lastHashedAt - this.#start) * LONGEST_GAP.shareOfRun);
    return this.#lastHashedAt + Math.max(gap, LONGEST_GAP.least);
  }
}

/**
 * A scrambled length from half of `length` to all of it. Evenly spaced hashes can visit every phase of a cycle before
 * they meet one twice. Uneven hashes meet one twice after about the square root of the period (the birthday paradox).
 */
export function unevenLength(length: number, generation: number): number {
  return length - (mix(generation) % Math.ceil(length / 2));
}
