/**
 * Ages and trails. The engine keeps neither, so a renderer keeps a trace for each sample in view, and carries it on by
 * comparing each board that it is shown with the one before. shaders/view/trace.frag gives the rules.
 */
import { isSameSize, type Size } from '../core/geometry.ts';
import type { Display } from './display.ts';
import { type SampleWindow, sizeInSamples } from './samples.ts';

/** A trail is gone after this many generations. */
export const TRAIL_LENGTH = 64;
/** Cells reach the last colour at this age, and the middle one at its square root. */
export const OLD_AGE = 100;
/** In place of a number of generations that is not known. Known ones stop just short of it. */
export const UNKNOWN = 0xffff;
/** When zooming out, a sample takes its trace from at most this many finer ones a side. */
export const MOST_MERGED = 4;

export function needsTraces({ coloring, hasTrails }: Display): boolean {
  return hasTrails || coloring === 'age';
}

/** Which board some samples were counted from. */
export interface Moment {
  readonly generation: number;
  readonly engine: object;
  readonly revision: number;
}

/** Some samples, as far as their traces depend on them. */
export interface Look extends Moment {
  /** Traces go on only within one lineage. */
  readonly lineage: object;
  readonly board: Size;
  readonly window: SampleWindow;
}

/** How the traces of an earlier window become those of the present one. */
export interface Carry<Sheet> {
  readonly sheet: Sheet;
  readonly window: SampleWindow;
  /** The board's size in that window's samples. */
  readonly lap: Size;
  /** The generations since then: 0 after an edit or a pan, and less after going back. */
  readonly elapsed: number;
}

/** Fills `target` with the traces of the present samples. Without `from` they begin afresh. */
export type Tracer<Sheet> = (target: Sheet, from: Carry<Sheet> | null) => void;

interface Traced<Sheet> extends Look {
  readonly sheet: Sheet;
}

/**
 * Decides when traces are carried on, and from where. A `Sheet` holds those of one window.
 *
 * While the board stands still, its traces are kept as they were, and any other window is derived from them. So a pan
 * or a zoom that comes back to a paused picture finds it unchanged.
 */
export class Traces<Sheet> {
  /** Goes up whenever there are new traces. */
  version = 0;
  readonly sheets: readonly [Sheet, Sheet];
  #kept: Traced<Sheet> | undefined;
  #shown: Traced<Sheet> | undefined;

  constructor(createSheet: () => Sheet) {
    this.sheets = [createSheet(), createSheet()];
  }

  /** The traces of the last look, if that was at this window of this lineage. */
  sheetFor(lineage: object, window: SampleWindow): Sheet | undefined {
    const shown = this.#shown;
    return shown?.lineage === lineage && JSON.stringify(shown.window) === JSON.stringify(window)
      ? shown.sheet
      : undefined;
  }

  follow(look: Look, trace: Tracer<Sheet>): void {
    const isSameLineage = this.#shown?.lineage === look.lineage && isSameSize(this.#shown.board, look.board);
    if (!isSameLineage) this.#kept = this.#shown = undefined;
    const [kept, shown] = [this.#kept, this.#shown];
    const isStill = kept !== undefined && isSameMoment(kept, look);
    if (isStill && this.sheetFor(look.lineage, look.window)) return;

    const from = isStill ? kept : shown;
    const sheet = from?.sheet === this.sheets[0] ? this.sheets[1] : this.sheets[0];
    trace(sheet, from ? carryOf(from, look) : null);
    this.#shown = { ...look, sheet };
    if (!isStill) this.#kept = this.#shown;
    this.version++;
  }

  /** Goes on from where `other` is now, and leaves that as it is. */
  takeOver(other: Traces<Sheet>, copy: (target: Sheet, source: Sheet, size: Size) => void): void {
    const shown = other.#shown;
    if (!shown) return;
    copy(this.sheets[0], shown.sheet, shown.window);
    this.#kept = this.#shown = { ...shown, sheet: this.sheets[0] };
  }
}

function carryOf<Sheet>({ sheet, window, board, generation }: Traced<Sheet>, look: Look): Carry<Sheet> {
  const elapsed = Math.min(Math.max(look.generation - generation, -UNKNOWN), UNKNOWN);
  return { sheet, window, lap: sizeInSamples(board, window.level), elapsed };
}

function isSameMoment(one: Moment, other: Moment): boolean {
  return one.engine === other.engine && one.revision === other.revision && one.generation === other.generation;
}
