import { Bitmap } from '../../core/bitmap.ts';
import type { Board } from '../../core/board.ts';
import type { Point } from '../../core/geometry.ts';
import { spellRuleOnTorus } from '../../core/rules/surface.ts';
import { type CellTree, isSparse, levelHolding, TREE_LEAF_LEVEL, WORDS_PER_TREE_NODE } from '../../core/sparse.ts';
import { Breather, type TaskOptions } from '../../core/task.ts';
import { commentLines } from '../description.ts';
import { type Bytes, encodeLines } from '../io/bytes.ts';
import { checkLimit, MAX_MACROCELL_NODES } from '../limits.ts';
import { type Description, gollyRect } from '../pattern.ts';
import { LEAF_SIDE, rootRect } from './tree.ts';

/** Past this, equal nodes are written again, which makes the file longer but keeps our memory small. */
const MOST_REMEMBERED_NODES = 2 ** 18;

const LINES_PER_PIECE = 2 ** 12;

/** The text of each row of a leaf, with bit 0 on the left. */
const ROW_TEXTS = Array.from({ length: 2 ** LEAF_SIDE }, (_, row) => {
  const bits = row === 0 ? [] : [...row.toString(2)].reverse();
  return `${bits.map((bit) => (bit === '1' ? '*' : '.')).join('')}$`;
});

export async function* writeMacrocell(
  board: Board,
  description: Description,
  task: TaskOptions,
): AsyncGenerator<Bytes> {
  yield encodeLines([
    '[M2] (Torus Life)',
    `#R ${spellRuleOnTorus(board.rule, board)}`,
    `#G ${board.generation}`,
    ...commentLines(description),
  ]);

  // Golly puts the root one row below the middle, so it must be two rows higher than the board to cover it.
  const level = levelHolding({ width: board.width, height: board.height + 2 });
  const left = gollyRect(board).x - rootRect(level).x;
  const top = gollyRect(board).y - rootRect(level).y;
  if (isSparse(board)) yield* linesOfTree(await board.readTree({ x: 0 - left, y: 0 - top }, level), task);
  else yield* linesOfBands(board, { x: left, y: top }, level, task);
}

async function* linesOfTree(tree: CellTree, task: TaskOptions): AsyncGenerator<Bytes> {
  checkNodeCount(tree.length / WORDS_PER_TREE_NODE);
  const breather = new Breather(task);
  for (let at = 0; at < tree.length; ) {
    await breather.breathe(at / tree.length);
    const lines: string[] = [];
    for (; at < tree.length && lines.length < LINES_PER_PIECE; at += WORDS_PER_TREE_NODE) {
      const node = tree.subarray(at, at + WORDS_PER_TREE_NODE);
      const rowAt = (y: number): number => (node[1 + (y >> 1)] ?? 0) >>> (LEAF_SIDE * (y & 1));
      lines.push(node[0] === TREE_LEAF_LEVEL ? leafText(rowAt) : node.join(' '));
    }
    yield encodeLines(lines);
  }
}

/** Builds the quadtree from the top of the board downwards, holding one row of nodes for each level. */
async function* linesOfBands(
  board: Board,
  placeInRoot: Point,
  level: number,
  task: TaskOptions,
): AsyncGenerator<Bytes> {
  const { x: left, y: top } = placeInRoot;
  const nodes = new NodeWriter(level);
  const breather = new Breather(task);

  // One row of leaves. It can take cells from two bands.
  const strip = new Bitmap((left % LEAF_SIDE) + board.width, LEAF_SIDE);
  let stripRow = 0;
  const finishStrip = (): void => {
    addLeaves(strip, Math.floor(left / LEAF_SIDE), stripRow, nodes);
    strip.words.fill(0);
  };
  for await (const { y, cells } of board.bands(task)) {
    for (let row = Math.floor((top + y) / LEAF_SIDE); row * LEAF_SIDE < top + y + cells.height; row++) {
      if (row !== stripRow) finishStrip();
      stripRow = row;
      strip.write({ x: left % LEAF_SIDE, y: top + y - row * LEAF_SIDE }, cells, 'or');
      yield nodes.take();
      await breather.breathe();
    }
  }
  finishStrip();
  nodes.finish();
  yield nodes.take();
}

function addLeaves({ words, wordsPerRow }: Bitmap, firstColumn: number, row: number, nodes: NodeWriter): void {
  for (let word = 0; word < wordsPerRow; word++) {
    let columnsInUse = 0;
    for (let y = 0; y < LEAF_SIDE; y++) columnsInUse |= words[y * wordsPerRow + word] ?? 0;
    for (let part = 0; columnsInUse !== 0; part++, columnsInUse >>>= LEAF_SIDE) {
      if ((columnsInUse & 255) === 0) continue;
      const text = leafText((y) => (words[y * wordsPerRow + word] ?? 0) >>> (LEAF_SIDE * part));
      nodes.add(TREE_LEAF_LEVEL, firstColumn + 4 * word + part, row, text);
    }
  }
}

/** Only the lowest eight bits of a row count. */
function leafText(rowAt: (y: number) => number): string {
  const rows: string[] = [];
  for (let y = 0; y < LEAF_SIDE; y++) rows.push(ROW_TEXTS[rowAt(y) & 255] ?? '');
  while (rows.at(-1) === '$') rows.pop();
  return rows.join('');
}

function checkNodeCount(count: number): void {
  checkLimit(count, MAX_MACROCELL_NODES, 'macrocell nodes. Save it as a snapshot or as RLE');
}

/** Takes nodes row by row, and writes each parent once its children are known. */
class NodeWriter {
  readonly #rootLevel: number;
  /** For each level, the row of nodes that is being filled: their children, by column. */
  readonly #open = new Map<number, { row: number; children: Map<number, number[]> }>();
  readonly #numbers = new Map<string, number>();
  #lines: string[] = [];
  #count = 0;

  constructor(rootLevel: number) {
    this.#rootLevel = rootLevel;
  }

  add(level: number, column: number, row: number, text: string): void {
    const number = this.#numbers.get(text) ?? this.#write(text);
    if (level === this.#rootLevel) return;
    let parents = this.#open.get(level + 1);
    if (parents?.row !== row >> 1) {
      this.#close(level + 1);
      parents = { row: row >> 1, children: new Map() };
      this.#open.set(level + 1, parents);
    }
    const siblings = parents.children.get(column >> 1) ?? [0, 0, 0, 0];
    siblings[2 * (row & 1) + (column & 1)] = number;
    parents.children.set(column >> 1, siblings);
  }

  finish(): void {
    for (let level = TREE_LEAF_LEVEL + 1; level <= this.#rootLevel; level++) this.#close(level);
  }

  /** The lines that have been written since the last call. */
  take(): Bytes {
    const lines = this.#lines;
    this.#lines = [];
    return encodeLines(lines);
  }

  #close(level: number): void {
    const nodes = this.#open.get(level);
    if (!nodes) return;
    for (const [column, children] of nodes.children)
      this.add(level, column, nodes.row, `${level} ${children.join(' ')}`);
  }

  #write(text: string): number {
    checkNodeCount(++this.#count);
    if (this.#numbers.size >= MOST_REMEMBERED_NODES) this.#numbers.clear();
    this.#numbers.set(text, this.#count);
    this.#lines.push(text);
    return this.#count;
  }
}
