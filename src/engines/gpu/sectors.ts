/**
 * A sector is a square of cells, 256 a side unless tuned otherwise, on a grid fixed to the board. It is the unit in
 * which the engine counts cells and tells of changes. Those at the right and bottom edges may be smaller.
 */
import { gridUnder, type Rect, type Size } from '../../core/geometry.ts';
import { cellsOfPieces, GridSet } from './grid-set.ts';
import type { TileLayout } from './layout.ts';

export class SectorSet extends GridSet {
  constructor(layout: TileLayout) {
    super(layout, sectorOf(layout));
  }
}

function sectorOf({ sectorSize }: TileLayout): Size {
  return { width: sectorSize, height: sectorSize };
}

/** Where in the grid of sectors an area of cells lies. */
export function sectorsUnder(layout: TileLayout, area: Rect): Rect {
  return gridUnder(area, sectorOf(layout));
}

export function cellsOfSectors(layout: TileLayout, sectors: Rect): Rect {
  return cellsOfPieces(layout, sectorOf(layout), sectors);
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
