/** Small patterns on an endless plane, as lists of live cells, advanced by the reference engine. */
import { forEachLiveCell } from '../../src/core/bitmap.ts';
import { emptyGrid } from '../../src/engines/reference/life.ts';
import { stepGrid } from './grids.ts';

const keyOf = ({ x, y }) => `${x},${y}`;

export function cellsOf(bitmap) {
  const cells = [];
  forEachLiveCell(bitmap, (x, y) => cells.push({ x, y }));
  return cells;
}

export const shift = (cells, by) => cells.map(({ x, y }) => ({ x: x + by.x, y: y + by.y }));

export function without(cells, others) {
  const gone = new Set(others.map(keyOf));
  return cells.filter((cell) => !gone.has(keyOf(cell)));
}

export const isSame = (a, b) => a.length === b.length && without(a, b).length === 0;

/** Each generation gets a torus with a margin, on which nothing reaches the edges. */
export function advance(start, generations = 1) {
  let cells = start;
  for (let done = 0; done < generations && cells.length > 0; done++) {
    const [xs, ys] = [cells.map(({ x }) => x), cells.map(({ y }) => y)];
    const corner = { x: Math.min(...xs) - 2, y: Math.min(...ys) - 2 };
    const grid = emptyGrid({ width: Math.max(...xs) - corner.x + 3, height: Math.max(...ys) - corner.y + 3 });
    for (const { x, y } of cells) grid.cells[(y - corner.y) * grid.width + x - corner.x] = 1;
    cells = [];
    stepGrid(grid).cells.forEach((state, at) => {
      if (state) cells.push({ x: corner.x + (at % grid.width), y: corner.y + Math.floor(at / grid.width) });
    });
  }
  return cells;
}

/** Groups cells that are near enough to share a neighbour. */
export function clustersOf(cells) {
  const left = new Set(cells);
  const clusters = [];
  for (const first of left) {
    left.delete(first);
    const cluster = [first];
    for (const { x, y } of cluster) {
      for (const other of left) {
        if (Math.abs(other.x - x) > 2 || Math.abs(other.y - y) > 2) continue;
        left.delete(other);
        cluster.push(other);
      }
    }
    clusters.push(cluster);
  }
  return clusters;
}
