import type { Size } from '../core/geometry.ts';
import type { TimeShare } from '../core/time-share.ts';
import type { Display } from './display.ts';
import type { Moment } from './traces.ts';

export interface DrawnEngine extends Size {
  readonly generation: number;
  readonly isDisposed: boolean;
}

/** The whole board in samples of 32×32 cells and larger, as of its last refresh. */
export interface BoardOverview {
  /** How many refreshes have changed it. */
  readonly version: number;
  /** The board as of the last refresh, even if that found nothing changed. Null before the first. */
  readonly moment: Moment | null;
  /** Times the refreshes, and so tells when the next is due. */
  readonly time: TimeShare;
  /** Brings it up to date. If that is cancelled, the overview stays as it was. */
  refresh(withActivity: boolean, signal?: AbortSignal): Promise<void>;
  dispose(): void;
}

/** What is to be drawn. */
export interface Subject<Drawn, Overview> {
  readonly engine: Drawn;
  readonly overview: Overview;
  readonly lineage: object;
  readonly display: Display;
  readonly isRunning: boolean;
}
