import { Bitmap, lowBits } from '../../core/bitmap.ts';
import { BAND_HEIGHT, type Patch } from '../../core/board.ts';
import { cutAlongGrid, intersect, isSameSize, type Rect, translate } from '../../core/geometry.ts';
import { TREE_LEAF_LEVEL, WORDS_PER_TREE_NODE } from '../../core/sparse.ts';
import { Breather, type TaskOptions } from '../../core/task.ts';
import type { PatternTree } from '../pattern.ts';
import { PATCH_WIDTH } from '../runs.ts';
import { CellTally } from '../tally.ts';

export const LEAF_SIDE = 8;

/** Where a root of some level lies in Golly's coordinates. Golly puts it one row below the middle. */
export function rootRect(level: number): Rect {
  const side = 2 ** level;
  return { x: -side / 2, y: 1 - side / 2, width: side, height: side };
}

/** What is kept of a node: its level, its population, the box of its cells, and its four children or eight rows. */
const [LEVEL, POPULATION, LEFT, TOP, WIDTH, HEIGHT, CONTENT, FIELDS] = [0, 1, 2, 3, 4, 5, 6, 10];
const NODES_PER_PAGE = 2 ** 12;

/** The nodes of a macrocell file, numbered from 1; 0 is empty space. Each is counted as it is added, not expanded. */
export class Quadtree {
  /** The number of the last node, which is the root. */
  count = 0;
  readonly #pages: Float64Array[] = [];

  level(node: number): number {
    return this.#field(node, LEVEL);
  }

  population(node: number): number {
    return this.#field(node, POPULATION);
  }

  /** Takes eight rows, with bit 0 on the left. */
  addLeaf(rows: readonly number[]): void {
    const tally = new CellTally();
    for (const [y, row] of rows.entries()) tally.addWord(0, y, row);
    const rowPairs = [0, 2, 4, 6].map((y) => (rows[y] ?? 0) | ((rows[y + 1] ?? 0) << LEAF_SIDE));
    this.#add(TREE_LEAF_LEVEL, tally, rowPairs);
  }

  /** Takes the north-west, north-east, south-west and south-east children. */
  addInner(level: number, children: readonly number[]): void {
    const tally = new CellTally();
    const half = 2 ** (level - 1);
    for (const [index, child] of children.entries()) {
      if (this.population(child) > 0) this.#addWhole(child, half * (index & 1), half * (index >> 1), tally);
    }
    this.#add(level, tally, children);
  }

  /** Counts the cells in `area`, looking inside only those nodes that its edge passes through. */
  tally(area: Rect): CellTally {
    const tally = new CellTally();
    const addWhole = (node: number, x: number, y: number): void => this.#addWhole(node, x, y, tally);
    this.#walk(area, (x, y, row) => tally.addWord(x, y, row), addWhole);
    return tally;
  }

  async *patches(bounds: Rect, task?: TaskOptions): AsyncGenerator<Patch> {
    const breather = new Breather(task);
    for (const band of cutAlongGrid(bounds, { width: 2 ** 53, height: BAND_HEIGHT })) {
      await breather.breathe((band.y - bounds.y) / bounds.height);
      const used = this.tally(band).bounds;
      for (const piece of cutAlongGrid(used, { width: PATCH_WIDTH, height: BAND_HEIGHT })) {
        const box = this.tally(piece).bounds;
        if (box.width > 0) yield { x: box.x, y: box.y, cells: this.#draw(box) };
        await breather.breathe();
      }
    }
  }

  /** With the place of `bounds` in it. */
  toCellTree(bounds: Rect): PatternTree {
    const nodes = new Uint32Array(this.count * WORDS_PER_TREE_NODE);
    for (let node = 1, at = 0; node <= this.count; node++) {
      nodes[at++] = this.level(node);
      for (let field = CONTENT; field < FIELDS; field++) nodes[at++] = this.#field(node, field);
    }
    const root = rootRect(this.level(this.count));
    return { nodes, part: translate(bounds, -root.x, -root.y) };
  }

  #draw(box: Rect): Bitmap {
    const cells = new Bitmap(box.width, box.height);
    const { words, wordsPerRow } = cells;
    this.#walk(box, (x, y, row) => {
      const column = x - box.x;
      const index = (y - box.y) * wordsPerRow + (column >> 5);
      const shift = column & 31;
      words[index] = (words[index] ?? 0) | (row << shift);
      const spill = shift > 0 ? row >>> (32 - shift) : 0;
      if (spill) words[index + 1] = (words[index + 1] ?? 0) | spill;
    });
    return cells;
  }

  /** Calls `onRow` for each leaf's live rows within `area`. A node wholly inside goes to `onWhole`, if given. */
  #walk(
    area: Rect,
    onRow: (x: number, y: number, row: number) => void,
    onWhole?: (node: number, x: number, y: number) => void,
  ): void {
    const visit = (node: number, x: number, y: number): void => {
      if (this.population(node) === 0) return;
      const box = this.#box(node, x, y);
      const seen = intersect(box, area);
      if (!seen) return;
      if (onWhole && isSameSize(seen, box)) onWhole(node, x, y);
      else if (this.level(node) === TREE_LEAF_LEVEL) {
        for (let rowIndex = seen.y - y; rowIndex < seen.y - y + seen.height; rowIndex++) {
          const pair = this.#field(node, CONTENT + (rowIndex >> 1));
          const row = (pair >> (LEAF_SIDE * (rowIndex & 1) + seen.x - x)) & lowBits(seen.width);
          if (row !== 0) onRow(seen.x, y + rowIndex, row);
        }
      } else {
        const half = 2 ** (this.level(node) - 1);
        for (let index = 0; index < 4; index++) {
          visit(this.#field(node, CONTENT + index), x + half * (index & 1), y + half * (index >> 1));
        }
      }
    };
    const root = rootRect(this.level(this.count));
    visit(this.count, root.x, root.y);
  }

  #box(node: number, x: number, y: number): Rect {
    const width = this.#field(node, WIDTH);
    return { x: x + this.#field(node, LEFT), y: y + this.#field(node, TOP), width, height: this.#field(node, HEIGHT) };
  }

  #addWhole(node: number, x: number, y: number, tally: CellTally): void {
    const box = this.#box(node, x, y);
    tally.add(box.x, box.y, box.width, box.height, this.population(node));
  }

  #add(level: number, { population, bounds }: CellTally, content: readonly number[]): void {
    const node = ++this.count;
    const pageIndex = Math.floor(node / NODES_PER_PAGE);
    this.#pages[pageIndex] ??= new Float64Array(NODES_PER_PAGE * FIELDS);
    const fields = [level, population, bounds.x, bounds.y, bounds.width, bounds.height, ...content];
    this.#pages[pageIndex].set(fields, (node % NODES_PER_PAGE) * FIELDS);
  }

  #field(node: number, field: number): number {
    return this.#pages[(node / NODES_PER_PAGE) | 0]?.[(node % NODES_PER_PAGE) * FIELDS + field] ?? 0;
  }
}
