import { cutAtEdges, intersect, type Rect, wholeRect } from '../../core/geometry.ts';
import { coveringCells, type Layout } from './layout.ts';

/** A set of the board's regions: squares of `regionSize` cells, numbered row by row. The last ones may be smaller. */
export class RegionSet {
  readonly #layout: Layout;
  readonly #members: Uint8Array;
  #size = 0;
  #areas: readonly Rect[] | undefined;

  constructor(layout: Layout) {
    this.#layout = layout;
    this.#members = new Uint8Array(layout.regions.width * layout.regions.height);
  }

  /** The part of all regions that are members, from 0 to 1. */
  get share(): number {
    return this.#size / this.#members.length;
  }

  has(region: number): boolean {
    return this.#members[region] === 1;
  }

  set(region: number, isMember: boolean): void {
    if (this.has(region) === isMember) return;
    this.#members[region] = Number(isMember);
    this.#size += isMember ? 1 : -1;
    this.#areas = undefined;
  }

  /** Adds the regions within `reach` cells of the areas, which wrap. */
  add(areas: readonly Rect[], reach = 0): this {
    for (const area of areas) {
      for (const { onBoard } of cutAtEdges(grow(area, reach, this.#layout), this.#layout)) {
        forEachRegion(this.#layout, onBoard, (region) => this.set(region, true));
      }
    }
    return this;
  }

  addAll(): this {
    return this.add([wholeRect(this.#layout)]);
  }

  /** The members that the areas, which lie on the board, touch. */
  within(areas: readonly Rect[]): RegionSet {
    const common = new RegionSet(this.#layout);
    for (const area of areas) forEachRegion(this.#layout, area, (region) => common.set(region, this.has(region)));
    return common;
  }

  clear(): void {
    this.#members.fill(0);
    this.#size = 0;
    this.#areas = undefined;
  }

  /** The members' cells, merged into few rectangles. It stays the same array until the set changes. */
  areas(): readonly Rect[] {
    this.#areas ??= this.#merge().map((regions) => cellsOfRegions(this.#layout, regions));
    return this.#areas;
  }

  /** Finds the runs of members in each row, and lets a run extend the one above it if they are equally long. */
  #merge(): Rect[] {
    const { width: columns, height: rows } = this.#layout.regions;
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

/** `area` and all within `reach` of it, but no more than one lap of the board. */
export function grow(area: Rect, reach: number, board: Layout): Rect {
  const width = Math.min(area.width + 2 * reach, board.width);
  return { x: area.x - reach, y: area.y - reach, width, height: Math.min(area.height + 2 * reach, board.height) };
}

/** Where in the grid of regions an area of cells lies. */
export function regionsUnder({ regionSize }: Layout, area: Rect): Rect {
  return coveringCells(area, { width: regionSize, height: regionSize });
}

export function cellsOfRegions(layout: Layout, { x, y, width, height }: Rect): Rect {
  const size = layout.regionSize;
  const cells = { x: x * size, y: y * size, width: width * size, height: height * size };
  return intersect(cells, wholeRect(layout)) ?? cells;
}

/** Visits each region that an area on the board touches. */
export function forEachRegion(
  layout: Layout,
  area: Rect,
  visit: (region: number, column: number, row: number) => void,
): void {
  const { x, y, width, height } = regionsUnder(layout, area);
  for (let row = y; row < y + height; row++) {
    for (let column = x; column < x + width; column++) visit(row * layout.regions.width + column, column, row);
  }
}
