import { ContextLostError, isDeviceRefusal } from '../../../core/errors.ts';
import type { Era } from '../../../simulation/state.ts';
import { type Stretch, stretchesBackFrom } from '../../../simulation/stretch.ts';

interface Errand {
  /** The era whose timeline it follows. */
  readonly era: Era;
  run(signal: AbortSignal): Promise<void>;
  /** The stretch that has been checked when `run` is cut short. */
  checked(): Stretch;
  onBack(): void;
}

/** Runs a check in the background for a limited time, and remembers where it had to give up. */
export class Scout {
  readonly #limitMs: number;
  readonly #gaveUpAt = new WeakMap<Era, number>();
  #out: { readonly era: Era; readonly recall: AbortController; readonly back: Promise<void> } | null = null;

  constructor(limitMs: number) {
    this.#limitMs = limitMs;
  }

  get isOut(): boolean {
    return this.#out !== null;
  }

  /** The last generation that was checked, if the timeline up to a stretch goes past where the scout gave up. */
  uncheckedAfter(last: Stretch): number | null {
    for (const { era, end } of stretchesBackFrom(last)) {
      const gaveUpAt = this.#gaveUpAt.get(era);
      if (gaveUpAt !== undefined && gaveUpAt < end) return gaveUpAt;
    }
    return null;
  }

  send(errand: Errand): void {
    const recall = new AbortController();
    const signal = AbortSignal.any([recall.signal, AbortSignal.timeout(this.#limitMs)]);
    const giveUp = (error: unknown): void => {
      if (recall.signal.aborted || error instanceof ContextLostError) return;
      const { era, end } = errand.checked();
      this.#gaveUpAt.set(era, end);
      if (error !== signal.reason && !isDeviceRefusal(error)) throw error;
    };
    const back = errand
      .run(signal)
      .catch(giveUp)
      .finally(() => {
        this.#out = null;
        errand.onBack();
      });
    this.#out = { era: errand.era, recall, back };
  }

  /** Calls it back, unless it follows this era. */
  recallUnlessIn(era: Era | null): void {
    if (era !== this.#out?.era) this.#out?.recall.abort();
  }

  async waitIfRecalled(): Promise<void> {
    if (this.#out?.recall.signal.aborted) await this.#out.back;
  }
}
