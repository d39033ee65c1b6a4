/**
 * A sector is a square of cells, 256 a side unless tuned otherwise, on a grid fixed to the board. It is the unit in
 * which the engine notes changes, counts cells and skips work. Those at the right and bottom edges may be smaller.
 */
import { cutAtEdges, gridUnder, intersect, type Rect, type Size, wholeRect, withMargin } from '../../core/geometry.ts';
import type { TileLayout } from './layout.ts';

/** A set of the board's sectors, which are numbered row by row. */
export class SectorSet {
  readonly #layout: TileLayout;
  readonly #members: Uint8Array;
  #size = 0;
  #areas: readonly Rect[] | undefined;

  constructor(layout: TileLayout) {
    this.#layout = layout;
    this.#members = new Uint8Array(layout.sectors.width * layout.sectors.height);
  }

  /** The share of all sectors that are members, from 0 to 1. */
  get share(): number {
    return this.#size / this.#members.length;
  }

  has(sector: number): boolean {
    return this.#members[sector] === 1;
  }

  set(sector: number, isMember: boolean): void {
    if (this.has(sector) === isMember) return;
    this.#members[sector] = Number(isMember);
    this.#size += isMember ? 1 : -1;
    this.#areas = undefined;
  }

  /** Adds the sectors within `reach` cells of the regions, which may wrap. */
  add(regions: readonly Rect[], reach = 0): this {
    for (const area of areasAround(regions, reach, this.#layout)) {
      forEachSector(this.#layout, area, (sector) => this.set(sector, true));
    }
    return this;
  }

  /** The members that the areas touch. */
  within(areas: readonly Rect[]): SectorSet {
    const common = new SectorSet(this.#layout);
    for (const area of areas) forEachSector(this.#layout, area, (sector) => common.set(sector, this.has(sector)));
    return common;
  }

  clear(): void {
    this.#members.fill(0);
    this.#size = 0;
    this.#areas = undefined;
  }

  /** The members' cells, merged into few rectangles. It stays the same array until the set changes. */
  areas(): readonly Rect[] {
    this.#areas ??= this.#merge().map((sectors) => cellsOfSectors(this.#layout, sectors));
    return this.#areas;
  }

  /** Finds the runs of members in each row, and lets a run extend the one above it if they are equally long. */
  #merge(): Rect[] {
    const { width: columns, height: rows } = this.#layout.sectors;
    const merged: { x: number; y: number; width: number; height: number }[] = [];
    const lastFrom = new Map<number, (typeof merged)[number]>();
    for (let y = 0; y < rows; y++) {
      const row = this.#members.subarray(y * columns, (y + 1) * columns);
      for (let x = row.indexOf(1), width = 0; x >= 0; x = row.indexOf(1, x + width)) {
        const end = row.indexOf(0, x);
        width = (end < 0 ? columns : end) - x;
        const above = lastFrom.get(x);
        if (above?.width === width && above.y + above.height === y) {
          above.height++;
        } else {
          const run = { x, y, width, height: 1 };
          merged.push(run);
          lastFrom.set(x, run);
        }
      }
    }
    return merged;
  }
}

/** The cells within `reach` of some regions, which may wrap, as areas on the board. */
export function areasAround(regions: readonly Rect[], reach: number, board: Size): Rect[] {
  const pieces = regions.flatMap((region) => [...cutAtEdges(withMargin(region, reach, board), board)]);
  return pieces.map(({ onBoard }) => onBoard);
}

/** Where in the grid of sectors an area of cells lies. */
export function sectorsUnder({ sectorSize }: TileLayout, area: Rect): Rect {
  return gridUnder(area, { width: sectorSize, height: sectorSize });
}

export function cellsOfSectors(layout: TileLayout, { x, y, width, height }: Rect): Rect {
  const size = layout.sectorSize;
  const cells = { x: x * size, y: y * size, width: width * size, height: height * size };
  return intersect(cells, wholeRect(layout)) ?? cells;
}

/** Visits each sector that an area on the board touches. */
export function forEachSector(
  layout: TileLayout,
  area: Rect,
  visit: (sector: number, column: number, row: number) => void,
): void {
  const { x, y, width, height } = sectorsUnder(layout, area);
  for (let row = y; row < y + height; row++) {
    for (let column = x; column < x + width; column++) visit(row * layout.sectors.width + column, column, row);
  }
}
