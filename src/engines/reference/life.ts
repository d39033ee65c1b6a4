/** The specification of Life on a torus: one cell at a time, with nothing clever. The shaders are held to it. */
import { type Size, wrap } from '../../core/geometry.ts';
import type { Rule } from '../../core/rule.ts';

/** A small torus with one byte a cell, 0 or 1, row by row from the top left. */
export interface Grid extends Size {
  readonly cells: Uint8Array;
}

export function emptyGrid({ width, height }: Size): Grid {
  // `cells` comes first, or V8 shares this shape with other sizes and stepping can run at a quarter of the speed.
  return { cells: new Uint8Array(width * height), width, height };
}

export function cellIndex(grid: Grid, x: number, y: number): number {
  return wrap(y, grid.height) * grid.width + wrap(x, grid.width);
}

export function cellAt(grid: Grid, x: number, y: number): number {
  return grid.cells[cellIndex(grid, x, y)] ?? 0;
}

/** On a torus under three cells wide or high, one cell can be a neighbour several times over. */
export function countLivingNeighbours(grid: Grid, x: number, y: number): number {
  let count = 0;
  for (let dy = -1; dy <= 1; dy++) {
    for (let dx = -1; dx <= 1; dx++) {
      if (dx !== 0 || dy !== 0) count += cellAt(grid, x + dx, y + dy);
    }
  }
  return count;
}

/** Reads the nine cells around (x, y), which lies on the grid, as a binary number, and looks that up in the rule. */
export function nextState({ width, height, cells }: Grid, rule: Rule, x: number, y: number): number {
  const west = (x + width - 1) % width;
  const east = (x + 1) % width;
  let neighbourhood = 0;
  for (let dy = -1; dy <= 1; dy++) {
    const row = ((y + height + dy) % height) * width;
    const threeCells = 4 * (cells[row + west] ?? 0) + 2 * (cells[row + x] ?? 0) + (cells[row + east] ?? 0);
    neighbourhood = 8 * neighbourhood + threeCells;
  }
  return rule.table[neighbourhood] ?? 0;
}

/** Works out row `y` of the next generation. */
export function stepRow(grid: Grid, rule: Rule, y: number, next: Grid): void {
  for (let x = 0; x < grid.width; x++) next.cells[y * grid.width + x] = nextState(grid, rule, x, y);
}

/** The live cells of the whole grid, or of the rows from `top` up to `bottom`. */
export function countPopulation({ cells, width, height }: Grid, top = 0, bottom = height): number {
  return cells.subarray(top * width, bottom * width).reduce((sum, cell) => sum + cell, 0);
}

/** The cells of those rows that live in both grids. */
export function countSurvivors(before: Grid, { cells, width }: Grid, top: number, bottom: number): number {
  const start = top * width;
  return cells
    .subarray(start, bottom * width)
    .reduce((sum, cell, at) => sum + cell * (before.cells[start + at] ?? 0), 0);
}
