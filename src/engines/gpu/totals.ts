/**
 * What is known of a board without reading it: its population, its hash, and where it is empty.
 *
 * Population and hash are both sums over the cells, so they are kept for each sector, and only the sectors that may
 * have changed are surveyed again. Counting a glider on a huge board then costs a few sectors.
 */
import { boundingRect, intersect, type Rect } from '../../core/geometry.ts';
import { formatHash } from '../../core/hash.ts';
import type { TaskOptions } from '../../core/task.ts';
import { SurveyPass } from './passes/survey.ts';
import { cellsOfSectors, forEachSector, SectorSet } from './sectors.ts';
import type { Tiles } from './tiles.ts';

/** The two numbers that one kind of survey gives for each sector, and the sectors whose numbers are out of date. */
class SectorSums {
  readonly stale: SectorSet;
  readonly firsts: Uint32Array;
  readonly seconds: Uint32Array;
  readonly #survey: SurveyPass;

  constructor(tiles: Tiles, kind: 'population' | 'hash') {
    const { width, height } = tiles.layout.sectors;
    this.stale = new SectorSet(tiles.layout);
    this.firsts = new Uint32Array(width * height);
    this.seconds = new Uint32Array(width * height);
    this.#survey = new SurveyPass(tiles, kind);
  }

  async update(task?: TaskOptions): Promise<void> {
    const note = (sector: number, first: number, second: number): void => {
      this.firsts[sector] = first;
      this.seconds[sector] = second;
    };
    await this.#survey.run(this.stale.areas(), note, task);
    this.stale.clear();
  }

  copyFrom(source: SectorSums): void {
    this.stale.clear();
    this.stale.add(source.stale.areas());
    this.firsts.set(source.firsts);
    this.seconds.set(source.seconds);
  }

  zero(): void {
    this.stale.clear();
    this.firsts.fill(0);
    this.seconds.fill(0);
  }
}

export class Totals {
  readonly #tiles: Tiles;
  readonly #populations: SectorSums;
  readonly #hashes: SectorSums;

  constructor(tiles: Tiles) {
    this.#tiles = tiles;
    this.#populations = new SectorSums(tiles, 'population');
    this.#hashes = new SectorSums(tiles, 'hash');
  }

  noteChange(regions: readonly Rect[]): void {
    this.#populations.stale.add(regions);
    this.#hashes.stale.add(regions);
  }

  noteEmpty(): void {
    this.#populations.zero();
    this.#hashes.zero();
  }

  /** The board now has the same cells as that of `source`. */
  copyFrom(source: Totals): void {
    this.#populations.copyFrom(source.#populations);
    this.#hashes.copyFrom(source.#hashes);
  }

  async population(task?: TaskOptions): Promise<number> {
    await this.#populations.update(task);
    // Summed here, in doubles, because a population can pass 2³².
    return this.#populations.firsts.reduce((sum, count) => sum + count, 0);
  }

  async hash(task?: TaskOptions): Promise<string> {
    await this.#hashes.update(task);
    const total = (parts: Uint32Array): number => parts.reduce((sum, part) => (sum + part) >>> 0, 0);
    return formatHash(total(this.#hashes.firsts), total(this.#hashes.seconds));
  }

  /** Areas outside which the board is certainly empty. */
  possiblyLiving(): readonly Rect[] {
    const living = new SectorSet(this.#tiles.layout);
    for (let sector = 0; sector < this.#populations.firsts.length; sector++) living.set(sector, this.#mayLive(sector));
    return living.areas();
  }

  /** The part of an area on the board outside which it is certainly empty. */
  liveBounds(area: Rect): Rect | null {
    const { layout } = this.#tiles;
    const living: Rect[] = [];
    forEachSector(layout, area, (sector, x, y) => {
      if (this.#mayLive(sector)) living.push({ x, y, width: 1, height: 1 });
    });
    const bounds = boundingRect(living);
    return bounds && intersect(area, cellsOfSectors(layout, bounds));
  }

  #mayLive(sector: number): boolean {
    return this.#populations.firsts[sector] !== 0 || this.#populations.stale.has(sector);
  }
}
