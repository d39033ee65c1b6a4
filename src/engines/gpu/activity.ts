/**
 * Which sectors a pass must compute. The rest are skipped, and the result is still exact.
 *
 * Nothing travels faster than a cell a generation. So if a pass changed nothing within 256 cells (a sector's side) of
 * some sector, further passes of the same stride cannot change that sector for 256 generations: the horizon. Both
 * ping-pong textures already agree there, so it needs no drawing. At a stride of 4 this lets blinkers rest too.
 */
import { type Rect, wholeRect } from '../../core/geometry.ts';
import type { TileLayout } from './layout.ts';
import { SectorSet } from './sectors.ts';

/** When more than this share is awake, one plain pass is faster than many small rectangles. */
const MOSTLY_AWAKE = 0.75;

export class Activity {
  readonly #layout: TileLayout;
  /** The sectors that may change over a multiple of `#stride` generations. */
  #awake: SectorSet;
  /** Those that may change over any other number of generations, as a resting blinker does. */
  #restless: SectorSet;
  /** The stride of the pass that was last checked. */
  #stride = 1;
  /** For how many more generations the two sets hold. */
  #horizon: number;
  #wasWoken = false;

  /** It starts with every sector asleep, which is right for an empty board. */
  constructor(layout: TileLayout) {
    this.#layout = layout;
    this.#awake = new SectorSet(layout);
    this.#restless = new SectorSet(layout);
    this.#horizon = layout.sectorSize;
  }

  get awakeShare(): number {
    return this.#awake.share;
  }

  /** Whether a look at what the last pass changed could put sectors to rest, or keep more from waking. */
  get wantsCheck(): boolean {
    return this.#wasWoken || this.#horizon < this.#layout.longestStride;
  }

  /** Call it when these cells have been edited, or their rule has changed. */
  wake(regions: readonly Rect[]): void {
    this.#awake.add(regions, this.#layout.sectorSize);
    this.#restless.add(regions, this.#layout.sectorSize);
    this.#wasWoken = true;
  }

  /** The sectors that the next pass must compute. */
  awakeFor(stride: number): SectorSet {
    if (stride % this.#stride !== 0) {
      this.#awake.add(this.#restless.areas());
      this.#stride = 1;
      this.#wasWoken = true;
    }
    // Without a check, all that is known is that activity has spread by a sector at most.
    if (this.#horizon < stride) this.#spreadFrom(this.#awake.areas(), this.#restless.areas());
    if (this.#awake.share > MOSTLY_AWAKE && this.#awake.share < 1) this.#awake.add([wholeRect(this.#layout)]);
    return this.#awake;
  }

  passed(stride: number): void {
    this.#horizon -= stride;
  }

  /** Takes the result of a check straight after a pass: where it changed cells, and where life is or can arise. */
  settle(stride: number, changed: readonly Rect[], living: readonly Rect[]): void {
    this.#spreadFrom(changed, stride === 1 ? changed : living);
    this.#stride = stride;
    this.#wasWoken = false;
  }

  #spreadFrom(awake: readonly Rect[], restless: readonly Rect[]): void {
    const { sectorSize } = this.#layout;
    this.#awake = new SectorSet(this.#layout).add(awake, sectorSize);
    this.#restless = new SectorSet(this.#layout).add(restless, sectorSize);
    this.#horizon = sectorSize;
  }
}
