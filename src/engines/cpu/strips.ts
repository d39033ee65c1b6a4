import { Bitmap, type WriteMode } from '../../core/bitmap.ts';
import { BAND_HEIGHT } from '../../core/board.ts';
import type { Turnover } from '../../core/engine.ts';
import { TorusLifeError } from '../../core/errors.ts';
import { cutAlongGrid, cutAtEdges, intersect, type Rect, type Size, sum, translate } from '../../core/geometry.ts';
import { addHashes } from '../../core/hash.ts';
import { copyRule, fillsEmptySpace, isSameRule, type Rule } from '../../core/rule.ts';
import type { Soup } from '../../core/soup.ts';
import { Breather, type TaskOptions } from '../../core/task.ts';
import { type Handover, planHandovers } from './balance.ts';
import type { BoardCells } from './board-cells.ts';
import { ChangeLog } from './change-log.ts';
import { compileKernel } from './kernel.ts';
import { joinCounts, looksAhead, type SquareQuery } from './squares.ts';
import type { Edges, PassResult, Surroundings } from './strip.ts';
import type { HeldStrip } from './threads.ts';

/** The cells of a whole board. It shares each piece of work among the strips, and carries margins between them. */
export class Strips implements BoardCells {
  holdsGenerationBefore = false;

  readonly #size: Size;
  readonly #disposal = new AbortController();
  readonly #held: readonly HeldStrip[];
  readonly #changes: ChangeLog;
  /** The counts under way, for which the board must hold still. */
  readonly #counts = new Set<Promise<unknown>>();
  #loadedRule: Rule | undefined;
  /** Each strip's edges, until an edit outdates them. */
  #edges: readonly Edges[] | undefined;

  /** What each slab took in the last pass, until that has been acted on. */
  #slabMs: readonly (readonly number[])[] = [];

  constructor({ width, height }: Size, held: readonly HeldStrip[]) {
    this.#size = { width, height };
    this.#held = held;
    this.#changes = new ChangeLog(this.#size);
  }

  get revision(): number {
    return this.#changes.revision;
  }

  /** They move when threads hand slabs over. */
  get areas(): Rect[] {
    return this.#held.map(({ area }) => area);
  }

  get isDisposed(): boolean {
    return this.#disposal.signal.aborted;
  }

  checkNotDisposed(): void {
    this.#disposal.signal.throwIfAborted();
  }

  /**
   * Advances every strip or, if it fails or is cancelled, none. `onAdvanced` is called at that very moment, so that
   * nobody sees the new cells under the old generation's number. Its turnovers are empty unless `isCounted`.
   */
  async pass(
    { rule, generations, isCounted }: { rule: Rule; generations: number; isCounted: boolean },
    task: TaskOptions,
    onAdvanced: (turnovers: Turnover[]) => void,
  ): Promise<void> {
    if (!this.#loadedRule || !isSameRule(rule, this.#loadedRule)) {
      const kernel = compileKernel(rule);
      await this.#onEach({}, (strip) => strip.call('loadKernel', {}, kernel));
      this.#loadedRule = copyRule(rule);
    }
    const edges = this.#edges ?? (await this.#onEach({}, (strip) => strip.call('edges', {}, 'current')));
    this.holdsGenerationBefore = false;
    // A count of births may still be reading the generation that this pass overwrites.
    if (this.#counts.size > 0) await Promise.allSettled(this.#counts);
    const results = await this.#onEach(task, (strip, share, index) =>
      strip.call('preparePass', share, { generations, isCounted, ...surroundingsOf(index, edges, rule) }),
    );
    while (this.#counts.size > 0) await Promise.allSettled(this.#counts);
    // Later calls start after these, so there is no need to wait. If a thread has failed, its next call will say so.
    for (const strip of this.#held) strip.call('finishPass', {}).catch(() => undefined);
    this.#slabMs = results.map((result) => result.slabMs);
    this.#edges = results.map((result) => result.edges);
    this.holdsGenerationBefore = generations === 1;
    this.#changes.add();
    onAdvanced(isCounted ? turnoversOf(results, generations) : []);
  }

  /** Evens out the threads' work, going by the last pass. Call it just before the next, for it drops the generation before. */
  async balance(leastGapMs: number): Promise<void> {
    const handovers = planHandovers(this.#slabMs, this.revision, leastGapMs);
    this.#slabMs = [];
    for (const handover of handovers) await this.#handOver(handover);
  }

  async population(task: TaskOptions): Promise<number> {
    return sum(await this.#onEach(task, (strip, share) => strip.call('population', share)));
  }

  async hash(task: TaskOptions): Promise<string> {
    return addHashes(await this.#onEach(task, (strip, share) => strip.call('hash', share)));
  }

  changedSince(revision: number): readonly Rect[] {
    return this.#changes.since(revision);
  }

  count(query: SquareQuery, rule: Rule, task: TaskOptions = {}): Promise<Uint16Array> {
    const counting = this.#countInStrips(query, rule, task).finally(() => this.#counts.delete(counting));
    this.#counts.add(counting);
    return counting;
  }

  async read(region: Rect): Promise<Bitmap> {
    return (await this.readLife(region)) ?? new Bitmap(region.width, region.height);
  }

  /** Null if the region is known to have no life. */
  async readLife(region: Rect): Promise<Bitmap | null> {
    const parts = [...this.#partsOf(region)];
    const found = await this.#finish(parts.map(({ strip, area }) => strip.call('read', {}, area)));
    if (found.length === 1) return found[0] ?? null;
    if (!found.some(Boolean)) return null;
    const cells = new Bitmap(region.width, region.height);
    for (const [index, { inRegion }] of parts.entries()) if (found[index]) cells.write(inRegion, found[index]);
    return cells;
  }

  write(region: Rect, cells: Bitmap, mode: WriteMode): Promise<void> {
    return this.#edit(region, async () => {
      const breather = new Breather();
      for (const { strip, area, inRegion } of this.#partsOf(region)) {
        for (const band of cutAlongGrid(area, { width: this.#size.width, height: BAND_HEIGHT })) {
          const part = cells.crop(translate(band, inRegion.x - area.x, inRegion.y - area.y));
          await this.#finish([strip.call('write', {}, { x: band.x, y: band.y, cells: part }, mode)]);
          await breather.breathe();
        }
      }
    });
  }

  /** With no soup, it clears the region. */
  fill(region: Rect, soup: Soup | null, task: TaskOptions): Promise<void> {
    const parts = [...this.#partsOf(region)];
    const share = shareProgress(task, parts.length);
    return this.#edit(region, () =>
      this.#finish(parts.map(({ strip, area }, index) => strip.call('fill', share(index), area, soup))),
    );
  }

  dispose(): void {
    if (this.isDisposed) return;
    this.#disposal.abort(new TorusLifeError('This engine has been disposed.'));
    for (const strip of this.#held) strip.dispose();
  }

  /** The slabs are copied first, and then change hands at one moment, so a count in between finds each of them once. */
  async #handOver({ upper, slabs }: Handover): Promise<void> {
    const [above, below] = this.#held.slice(upper) as [HeldStrip, HeldStrip];
    const [giver, taker] = slabs > 0 ? [above, below] : [below, above];
    const moved = (await this.#finish([giver.call('slabsAtEnd', {}, -slabs)])).flat();
    while (this.#counts.size > 0) await Promise.allSettled(this.#counts);
    this.#edges = undefined;
    this.holdsGenerationBefore = false;
    const rows = Math.sign(slabs) * sum(moved.map(({ area }) => area.height));
    above.area = { ...above.area, height: above.area.height - rows };
    below.area = { ...below.area, y: below.area.y - rows, height: below.area.height + rows };
    await this.#finish([giver.call('holdOnly', {}, giver.area, []), taker.call('holdOnly', {}, taker.area, moved)]);
  }

  async #countInStrips(query: SquareQuery, rule: Rule, task: TaskOptions): Promise<Uint16Array> {
    this.checkNotDisposed();
    const kernel = looksAhead(query.kind) ? compileKernel(rule) : null;
    const edges = kernel
      ? (this.#edges ?? (await this.#onEach({}, (strip) => strip.call('edges', {}, 'current'))))
      : [];
    const parts = await this.#onEach(task, async (strip, share, index) => {
      const area = intersect(query.area, strip.area);
      const ahead = kernel && { kernel, ...surroundingsOf(index, edges, rule) };
      return area && { area, bytes: await strip.call('count', share, { ...query, area }, ahead) };
    });
    return joinCounts(
      query,
      parts.filter((part) => part !== null),
    );
  }

  async #edit(region: Rect, change: () => Promise<unknown>): Promise<void> {
    this.#edges = undefined;
    this.holdsGenerationBefore = false;
    await change().finally(() => this.#changes.add(region));
  }

  /** The parts of a region that each lie within one strip. */
  *#partsOf(region: Rect): Generator<{ strip: HeldStrip; area: Rect; inRegion: Rect }> {
    for (const { onBoard, offset } of cutAtEdges(region, this.#size)) {
      for (const strip of this.#held) {
        const area = intersect(onBoard, strip.area);
        if (area) yield { strip, area, inRegion: translate(area, offset.x - onBoard.x, offset.y - onBoard.y) };
      }
    }
  }

  #onEach<Result>(
    task: TaskOptions,
    call: (strip: HeldStrip, share: TaskOptions, index: number) => Promise<Result>,
  ): Promise<Result[]> {
    const share = shareProgress(task, this.#held.length);
    return this.#finish(this.#held.map((strip, index) => call(strip, share(index), index)));
  }

  /** Even if one call fails, the others must have ended before the board is given more work. */
  async #finish<Result>(calls: readonly Promise<Result>[]): Promise<Result[]> {
    await Promise.allSettled(calls);
    this.checkNotDisposed();
    return Promise.all(calls);
  }
}

function surroundingsOf(strip: number, edges: readonly Edges[], rule: Rule): Surroundings {
  return {
    above: edges.at(strip - 1)?.bottom ?? null,
    below: edges[(strip + 1) % edges.length]?.top ?? null,
    fillsEmptySpace: fillsEmptySpace(rule),
  };
}

/** Options for each of several parts of a task that run at once. The task's progress is their mean. */
function shareProgress({ signal, onProgress }: TaskOptions, parts: number): (part: number) => TaskOptions {
  const fractions: number[] = [];
  return (part) => ({
    signal,
    onProgress(fraction): void {
      fractions[part] = fraction;
      onProgress?.(sum(fractions) / parts);
    },
  });
}

function turnoversOf(results: readonly PassResult[], generations: number): Turnover[] {
  const total = (kind: 'populations' | 'births', generation: number): number =>
    sum(results.map(({ counts }) => counts?.[kind][generation] ?? 0));
  return Array.from({ length: generations }, (_, before) => {
    const [population, births] = [total('populations', before + 1), total('births', before + 1)];
    return { population, births, deaths: total('populations', before) + births - population };
  });
}
