import { mix } from '../../core/mix.ts';
import { TimeShare } from '../../core/time-share.ts';

/** At full speed, the run gets 40 times as long as the looks take. */
const LOOKS_SHARE = 1 / 41;
/** A prompt schedule looks again within an eighth of the run so far, or within 16 generations if that is more. */
const PROMPT_GAP = { shareOfRun: 1 / 8, least: 16 };

/** Decides which batches of a run end in a look at the board's hash, and how long those batches may be. */
export class LookSchedule {
  readonly #start: number;
  readonly #isPrompt: boolean;
  readonly #looks = new TimeShare();
  #lastLook: number;
  #lastBatchLength = 1;
  #isLookPlanned = true;

  constructor(start: number, isPrompt: boolean) {
    this.#start = start;
    this.#isPrompt = isPrompt;
    this.#lastLook = start;
  }

  /** The most generations that the batch from `generation` may run, at `speed` generations a second. */
  planBatch(generation: number, speed: number): number {
    const followsLook = this.#isLookPlanned;
    // A slow run waits between its generations, so a look that fits in half of that wait costs it nothing.
    const isLookFree = this.#looks.costMs < 1000 / speed / 2;
    this.#isLookPlanned = isLookFree || this.#looks.isDue(LOOKS_SHARE);
    // Shortening a batch that follows a shortened one would make the batches dwindle.
    const isShortened = this.#isLookPlanned && !followsLook && this.#lastBatchLength > 2;
    const length = isShortened ? unevenLength(this.#lastBatchLength, generation) : Number.POSITIVE_INFINITY;
    return Math.min(length, this.#deadline - generation);
  }

  /** Notes that a batch of `length` generations has ended at `generation`, and says whether to look now. */
  endBatch(generation: number, length: number): boolean {
    this.#lastBatchLength = length;
    return this.#isLookPlanned || generation >= this.#deadline;
  }

  /** Takes the hash, and times it so that the next look can be put off in proportion. */
  async look(generation: number, takeHash: () => Promise<string>): Promise<string> {
    const hash = await this.#looks.time(takeHash);
    this.#lastLook = generation;
    return hash;
  }

  /** The generation by which the next look must come, whatever it costs. */
  get #deadline(): number {
    if (!this.#isPrompt) return Number.POSITIVE_INFINITY;
    const gap = Math.floor((this.#lastLook - this.#start) * PROMPT_GAP.shareOfRun);
    return this.#lastLook + Math.max(gap, PROMPT_GAP.least);
  }
}

/**
 * A scrambled length from half of `length` to all of it. Evenly spaced looks can visit every phase of a cycle before
 * they meet one twice. Uneven looks meet one twice after about the square root of the period, as birthdays do.
 */
export function unevenLength(length: number, generation: number): number {
  return length - (mix(generation) % Math.ceil(length / 2));
}
