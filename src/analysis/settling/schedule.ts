import { mix } from '../../core/mix.ts';

/** At full speed, the run gets this much time for each moment spent on hashing. */
const REST_PER_LOOK = 40;
const LEAST_STRIDE = 16;
const STRIDES_PER_RUN = 8;

/** Decides which batches of a run end in a look at the board's hash. */
export class Schedule {
  readonly #start: number;
  #lastLook: number;
  #costMs = 0;
  #restUntil = 0;

  constructor(generation: number) {
    this.#start = generation;
    this.#lastLook = generation;
  }

  /** A slow run has time to spare between its generations. */
  isDue(speed: number): boolean {
    return this.#costMs < 500 / speed || performance.now() >= this.#restUntil;
  }

  /** For a run that must not go far past settling: looks are at most an eighth of the run so far apart. */
  get deadline(): number {
    return this.#lastLook + Math.max(LEAST_STRIDE, Math.floor((this.#lastLook - this.#start) / STRIDES_PER_RUN));
  }

  async look<Result>(generation: number, work: () => Promise<Result>): Promise<Result> {
    const began = performance.now();
    const result = await work();
    this.#lastLook = generation;
    this.#costMs = performance.now() - began;
    this.#restUntil = performance.now() + this.#costMs * REST_PER_LOOK;
    return result;
  }
}

/** A length from half of `batch` to all of it. Evenly spaced looks could take `period` of them to meet one phase twice. */
export function unevenLength(batch: number, generation: number): number {
  return batch - (mix(generation) % Math.ceil(batch / 2));
}
