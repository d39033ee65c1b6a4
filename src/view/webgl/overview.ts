import { totalArea } from '../../core/geometry.ts';
import { TimeShare } from '../../core/time-share.ts';
import type { TexturedBoard } from '../../engines/gpu/board-textures.ts';
import { SliceSizer, Slices } from '../../gl/slices.ts';
import type { BoardOverview } from '../subject.ts';
import type { Moment } from '../traces.ts';
import { type OverviewLevel, Pyramid } from './pyramid.ts';

/** Tests lower these, so that a small board takes the paths that only a huge one would. */
interface OverviewLimits {
  /** The most cells that are counted in one go, without slices. */
  readonly cellsAtOnce?: number;
  /** The longest side of a texture. */
  readonly longestSide?: number;
}

export function momentOf(engine: TexturedBoard): Moment {
  return { engine, generation: engine.generation, revision: engine.textures.revision };
}

/**
 * The whole board in samples of 32×32 cells and larger, as of its last refresh, which counts only what has changed.
 *
 * What it shows is always one whole generation. A small refresh is issued in one go, so that no frame can come between
 * its draws. A large one goes in slices into a spare pyramid, and the two then change places.
 */
export class Overview implements BoardOverview {
  version = 0;
  moment: Moment | null = null;
  readonly time = new TimeShare({ firstCostMs: 0 });

  readonly #engine: TexturedBoard;
  readonly #limits: Required<OverviewLimits>;
  readonly #sizer = new SliceSizer(2 ** 18);
  #isDisposed = false;
  #shown: Pyramid;
  #spare: Pyramid | undefined;

  constructor(engine: TexturedBoard, limits: OverviewLimits = {}) {
    this.#engine = engine;
    this.#limits = { cellsAtOnce: 8192 ** 2, longestSide: engine.textures.context.maxTextureSize, ...limits };
    this.#shown = new Pyramid(engine, this.#limits.longestSide);
  }

  /** The level asked for, or the nearest one that there is. */
  level(level: number): OverviewLevel {
    return this.#shown.level(level);
  }

  /** It waits until the engine is free. */
  refresh(withActivity: boolean, signal?: AbortSignal): Promise<void> {
    const { textures } = this.#engine;
    const { context } = textures;
    return textures.holdStill(async (lookAhead) => {
      if (this.#isDisposed) return;
      const stale = this.#shown.staleAreas(withActivity);
      if (stale.length === 0 && this.version > 0) {
        this.moment = momentOf(this.#engine);
        return;
      }

      const start = performance.now();
      const pyramid = totalArea(stale) <= this.#limits.cellsAtOnce ? this.#shown : this.#sparePyramid();
      const areas = pyramid.staleAreas(withActivity);
      if (withActivity) await lookAhead(areas, signal);
      const draws = pyramid.draws(areas, withActivity);
      if (pyramid === this.#shown) {
        for (const { shader, draw } of draws) context.draw(shader, draw);
      } else {
        const slices = new Slices(context, this.#sizer, { signal });
        for (const { shader, draw, cost } of draws) await slices.draw(shader, draw, cost);
        await slices.finish();
        [this.#shown, this.#spare] = [pyramid, this.#shown];
      }
      pyramid.markFresh(withActivity);
      this.moment = momentOf(this.#engine);
      this.version++;
      await context.finish();
      this.time.record(performance.now() - start);
    });
  }

  dispose(): void {
    this.#isDisposed = true;
    this.#shown.dispose();
    this.#spare?.dispose();
  }

  #sparePyramid(): Pyramid {
    this.#spare ??= new Pyramid(this.#engine, this.#limits.longestSide);
    return this.#spare;
  }
}
