import { cutAlongGrid, cutAtEdges, type Rect, totalArea, wholeRect, withMargin } from '../../core/geometry.ts';
import type { Rule } from '../../core/rule.ts';
import { Breather, TaskQueue } from '../../core/task.ts';
import { TimeShare } from '../../core/time-share.ts';
import { ACTIVITY_LEVEL, type CellKind, type CpuBoard, LOOK_AHEAD } from '../../engines/cpu/board-cells.ts';
import { cellsUnder, OVERVIEW_LEVEL, samplesUnder } from '../samples.ts';
import type { BoardOverview } from '../subject.ts';
import type { Moment } from '../traces.ts';
import { type Counts, Pyramid } from './pyramid.ts';

/** A changed cell can alter which squares are active this far away. */
const ACTIVITY_REACH = LOOK_AHEAD + 2 ** ACTIVITY_LEVEL;
/** The most samples that are summed in one go. */
const SAMPLES_AT_ONCE = 2 ** 17;

export function momentOf(engine: CpuBoard): Moment {
  return { engine, generation: engine.generation, revision: engine.cells.revision };
}

/**
 * The whole board in samples of 32×32 cells and larger, as of its last refresh. After an edit only the edited place is
 * counted again, so drawing on a huge board stays quick.
 *
 * What it shows is always one whole generation: a small refresh is summed in one go, and a large one into new pyramids.
 */
export class Overview implements BoardOverview {
  version = 0;
  moment: Moment | null = null;
  readonly time = new TimeShare({ firstCostMs: 0 });
  live: Pyramid;
  /** Null if the last refresh left activity out. */
  active: Pyramid | null = null;

  readonly #engine: CpuBoard;
  readonly #queue = new TaskQueue();
  #counted: { readonly revision: number; readonly rule: Rule } | null = null;
  #isDisposed = false;

  constructor(engine: CpuBoard) {
    this.#engine = engine;
    this.live = new Pyramid(engine);
  }

  refresh(withActivity: boolean, signal?: AbortSignal): Promise<void> {
    return this.#queue.run(async () => {
      if (this.#isDisposed) return;
      const { cells, rule } = this.#engine;
      const counted = { revision: cells.revision, rule };
      const stale = this.#staleSamples(withActivity);
      const moment = momentOf(this.#engine);
      if (stale.length === 0) {
        this.moment = moment;
        return;
      }

      const start = performance.now();
      if (totalArea(stale) <= SAMPLES_AT_ONCE) await this.#mend(stale, withActivity, signal);
      else await this.#countAfresh(withActivity, signal);
      this.#counted = counted;
      this.moment = moment;
      this.version++;
      this.time.record(performance.now() - start);
    });
  }

  dispose(): void {
    this.#isDisposed = true;
  }

  get #allSamples(): Rect {
    return samplesUnder(wholeRect(this.#engine), OVERVIEW_LEVEL);
  }

  #staleSamples(withActivity: boolean): Rect[] {
    const [engine, counted] = [this.#engine, this.#counted];
    if (!counted || (withActivity && (!this.active || counted.rule !== engine.rule))) return [this.#allSamples];
    return engine.cells
      .changedSince(counted.revision)
      .flatMap((region) => [...cutAtEdges(withMargin(region, withActivity ? ACTIVITY_REACH : 0, engine), engine)])
      .map(({ onBoard }) => samplesUnder(onBoard, OVERVIEW_LEVEL));
  }

  async #mend(stale: readonly Rect[], withActivity: boolean, signal?: AbortSignal): Promise<void> {
    const count = (kind: CellKind): Promise<Counts[]> =>
      Promise.all(stale.map((rect) => this.#count(kind, rect, signal)));
    const [live, active] = await Promise.all([count('live'), withActivity ? count('active') : []]);
    this.active = withActivity ? (this.active ?? new Pyramid(this.#engine)) : null;
    for (const counts of live) this.live.write(counts, counts.rect);
    for (const counts of active) this.active?.write(counts, counts.rect);
  }

  async #countAfresh(withActivity: boolean, signal?: AbortSignal): Promise<void> {
    const breather = new Breather({ signal });
    const build = async (kind: CellKind): Promise<Pyramid> => {
      const counts = await this.#count(kind, this.#allSamples, signal);
      const { width } = counts.rect;
      const pyramid = new Pyramid(this.#engine);
      for (const band of cutAlongGrid(counts.rect, { width, height: Math.ceil(SAMPLES_AT_ONCE / width) })) {
        await breather.breathe();
        pyramid.write(counts, band);
      }
      return pyramid;
    };
    [this.live, this.active] = await Promise.all([build('live'), withActivity ? build('active') : null]);
  }

  async #count(kind: CellKind, rect: Rect, signal?: AbortSignal): Promise<Counts> {
    const area = cellsUnder(rect, OVERVIEW_LEVEL, this.#engine);
    return {
      rect,
      values: await this.#engine.cells.count({ kind, area, level: OVERVIEW_LEVEL }, this.#engine.rule, { signal }),
    };
  }
}
