import { type Bitmap, countBits, lowestBit } from '../core/bitmap.ts';
import { areaOf, type Board, type Patch } from '../core/board.ts';
import type { Engine } from '../core/engine.ts';
import { intersect, isSameSize, type Point, type Rect, translate, wholeRect } from '../core/geometry.ts';
import { isSparse, type SparseBoard } from '../core/sparse.ts';
import type { TaskOptions } from '../core/task.ts';

/** A running count of live cells, and the box round them. */
export class CellTally {
  population = 0;
  #left = Infinity;
  #top = Infinity;
  #right = -Infinity;
  #bottom = -Infinity;

  /** 0×0 if there are no cells. */
  get bounds(): Rect {
    if (this.population === 0) return { x: 0, y: 0, width: 0, height: 0 };
    return { x: this.#left, y: this.#top, width: this.#right - this.#left, height: this.#bottom - this.#top };
  }

  /** Adds `population` cells, given the smallest box round them. */
  add(x: number, y: number, width: number, height: number, population: number): void {
    if (x < this.#left) this.#left = x;
    if (y < this.#top) this.#top = y;
    if (x + width > this.#right) this.#right = x + width;
    if (y + height > this.#bottom) this.#bottom = y + height;
    this.population += population;
  }

  /** Adds up to 32 cells of a row; bit 0 is the one at `x`. */
  addWord(x: number, y: number, word: number): void {
    if (word === 0) return;
    const first = lowestBit(word);
    this.add(x + first, y, 32 - Math.clz32(word) - first, 1, countBits(word));
  }

  addBitmap(at: Point, { words, wordsPerRow, height }: Bitmap): void {
    for (let row = 0, index = 0; row < height; row++) {
      for (let column = 0; column < wordsPerRow; column++, index++) {
        this.addWord(at.x + 32 * column, at.y + row, words[index] ?? 0);
      }
    }
  }
}

/** The part of a patch within `bounds`, or null. */
export function cropPatch(patch: Patch, bounds: Rect): Patch | null {
  const used = intersect(areaOf(patch), bounds);
  if (!used) return null;
  if (isSameSize(used, patch.cells)) return patch;
  return { x: used.x, y: used.y, cells: patch.cells.crop(translate(used, -patch.x, -patch.y)) };
}

/** A sparse board that also knows its population, as an engine does. */
export type CountedSparseBoard = SparseBoard & Pick<Engine, 'population'>;

export function isCountedAndSparse(board: Board): board is CountedSparseBoard {
  return isSparse(board) && 'population' in board;
}

export async function tallyBoard(board: Board, task?: TaskOptions): Promise<CellTally> {
  const tally = new CellTally();
  if (isCountedAndSparse(board)) {
    const box = await board.liveBox(wholeRect(board));
    if (box) tally.add(box.x, box.y, box.width, box.height, await board.population(task));
  } else for await (const band of board.bands(task)) tally.addBitmap(band, band.cells);
  return tally;
}
