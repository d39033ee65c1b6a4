/**
 * A few cells on an empty plane, where an object is tried alone. A cell is one number, so moving it is one addition,
 * and a step costs what the cells do and not what the space round them does.
 */
import { Bitmap, forEachLiveCell } from '../../core/bitmap.ts';
import { boundingRect, type Point, type Rect } from '../../core/geometry.ts';
import { fillsEmptySpace, type Rule } from '../../core/rule.ts';
import { MAX_OBJECT_SIDE } from './limits.ts';

/** Live cells, in any order. */
export type Shape = readonly number[];

/** The plane reaches twice an object's side from its origin, which leaves room for any object that touches that. */
const ROW = 4 * MAX_OBJECT_SIDE;
const MIDDLE = ROW / 2;
export const PLANE_CELLS = ROW * ROW;

/** From a cell to each of the nine that see it. The one at index `i` sees it as bit `i` of its neighbourhood. */
export const AROUND: readonly number[] = [-ROW - 1, -ROW, -ROW + 1, -1, 0, 1, ROW - 1, ROW, ROW + 1];

export function cellAt(x: number, y: number): number {
  return (MIDDLE + y) * ROW + MIDDLE + x;
}

export function pointOf(cell: number): Point {
  return { x: (cell % ROW) - MIDDLE, y: Math.floor(cell / ROW) - MIDDLE };
}

/** A shift is the difference of two cells. */
export function displacementOf(shift: number): Point {
  return pointOf(cellAt(0, 0) + shift);
}

/** All zeros between steps. */
const neighbourhoods = new Uint16Array(PLANE_CELLS);
const seeing = new Int32Array(PLANE_CELLS);

export function stepShape(shape: Shape, { table }: Rule): Shape {
  let count = 0;
  for (const cell of shape) {
    for (let bit = 0; bit < AROUND.length; bit++) {
      const near = cell + (AROUND[bit] ?? 0);
      const seen = neighbourhoods[near] ?? 0;
      if (seen === 0) seeing[count++] = near;
      neighbourhoods[near] = seen | (1 << bit);
    }
  }
  const next: number[] = [];
  for (let index = 0; index < count; index++) {
    const cell = seeing[index] ?? 0;
    if (table[neighbourhoods[cell] ?? 0]) next.push(cell);
    neighbourhoods[cell] = 0;
  }
  return next;
}

/** What moves one shape onto the other, or null if they differ in more than place. */
export function shiftBetween(from: Shape, to: Shape): number | null {
  if (from.length !== to.length) return null;
  const [before, after] = [Int32Array.from(from).sort(), Int32Array.from(to).sort()];
  const shift = (after[0] ?? 0) - (before[0] ?? 0);
  return before.every((cell, index) => cell + shift === after[index]) ? shift : null;
}

/** One period of something that comes back. The phase after the last is the first, moved by `shift`. */
export interface Cycle {
  readonly phases: readonly Shape[];
  readonly shift: number;
}

/** Only for a shape that is known to come back. */
export function cycleOf(first: Shape, rule: Rule): Cycle {
  const phases = [first];
  for (let shape = stepShape(first, rule); ; shape = stepShape(shape, rule)) {
    const shift = shiftBetween(first, shape);
    if (shift !== null) return { phases, shift };
    phases.push(shape);
  }
}

/** Whether the phases follow one another in a rule, as they do in the one where they were found. */
export function isCycleIn(rule: Rule, { phases, shift }: Cycle): boolean {
  if (fillsEmptySpace(rule)) return false;
  return phases.every((phase, index) => {
    const next = (index + 1) % phases.length;
    return shiftBetween(phases[next] ?? [], stepShape(phase, rule)) === (next === 0 ? shift : 0);
  });
}

/** The phases as one who glides along with a spaceship sees them: each is taken back by its share of the shift. */
export function heldInPlace({ phases, shift }: Cycle): Point[][] {
  const { x: dx, y: dy } = displacementOf(shift);
  return phases.map((phase, generation) => {
    const [backX, backY] = [(dx * generation) / phases.length, (dy * generation) / phases.length];
    return phase.map(pointOf).map(({ x, y }) => ({ x: x - backX, y: y - backY }));
  });
}

export function shapeOf(cells: Bitmap): Shape {
  const shape: number[] = [];
  forEachLiveCell(cells, (x, y) => shape.push(cellAt(x, y)));
  return shape;
}

/** There must be a point. */
export function boxOf(points: readonly Point[]): Rect {
  return boundingRect(points.map(({ x, y }) => ({ x, y, width: 1, height: 1 }))) as Rect;
}

export function bitmapOf(points: readonly Point[], box: Rect): Bitmap {
  const cells = new Bitmap(box.width, box.height);
  for (const { x, y } of points) cells.set(x - box.x, y - box.y);
  return cells;
}
