import { TimeShare } from '../core/time-share.ts';

/** No screen shows more, and a little under a sixtieth of a second lets a run at that speed show every generation. */
const SHORTEST_PERIOD_MS = 14;
/** A frame that a run had no time for waits this much longer for the run's next pause between batches. */
const GRACE_MS = 100;
const LONGEST_WAIT_MS = 200;

/** Decides when frames are drawn: only on demand, and never while the one before is still under way. */
export class Frames {
  readonly #draw: () => Promise<void>;
  readonly #prepare: () => void;
  readonly #budget = new TimeShare({ firstCostMs: 0 });
  #inFlight: Promise<void> | undefined;
  #nextShown: Promise<void> | undefined;
  #onNextShown: (() => void) | undefined;
  #isWanted = false;
  #isPreparing = false;
  #animationFrame: number | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  /**
   * `draw` resolves when the frame is finished, and never rejects. `prepare` is called just before it, and any frame
   * that is asked for meanwhile is that very one.
   */
  constructor(draw: () => Promise<void>, prepare: () => void) {
    this.#prepare = prepare;
    this.#draw = draw;
  }

  /** Draws as soon as the screen can show it. */
  request(): void {
    this.#isWanted = true;
    if (!this.#inFlight) this.#animationFrame ??= requestAnimationFrame(() => void this.#run());
  }

  /** Like `request`. Resolves when the frame is on the screen, or soon if the page is getting no frames. */
  requestAndWait(): Promise<void> {
    if (this.#isPreparing) return this.#nextShown ?? Promise.resolve();
    this.request();
    this.#nextShown ??= new Promise((resolve) => {
      this.#onNextShown = resolve;
      setTimeout(resolve, LONGEST_WAIT_MS);
    });
    return this.#nextShown;
  }

  /** Like `request`, at the latest after so long. */
  requestWithin(delayMs: number): void {
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      this.request();
    }, delayMs);
  }

  /** How long until the next frame of a run is due, if frames may take `share` of the time. */
  waitMs(share: number): number {
    return this.#budget.waitMs(share, SHORTEST_PERIOD_MS);
  }

  /** For a pause between batches: draws now if that keeps frames within `share` of the time, and otherwise later. */
  async offer(share: number): Promise<void> {
    const waitMs = this.waitMs(share);
    if (waitMs > 0 || document.hidden) return this.requestWithin(waitMs + GRACE_MS);
    while (this.#inFlight) await this.#inFlight;
    const start = performance.now();
    await this.#run();
    this.#budget.record(performance.now() - start);
  }

  /** Drops the frames that have been asked for. */
  cancel(): void {
    if (this.#animationFrame !== undefined) cancelAnimationFrame(this.#animationFrame);
    clearTimeout(this.#timer);
    this.#animationFrame = this.#timer = undefined;
    this.#isWanted = false;
  }

  #run(): Promise<void> {
    this.#isPreparing = true;
    this.#prepare();
    this.#isPreparing = false;
    const onShown = this.#onNextShown;
    this.#nextShown = this.#onNextShown = undefined;
    this.cancel();
    this.#inFlight = this.#draw().then(() => {
      if (onShown) requestAnimationFrame(onShown);
      this.#inFlight = undefined;
      if (this.#isWanted) this.request();
    });
    return this.#inFlight;
  }
}
