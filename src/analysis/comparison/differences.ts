/** Compares every cell of two boards, a band at a time, so that neither is ever held whole. */
import { Bitmap, CELLS_PER_WORD, countBits, lowestBit } from '../../core/bitmap.ts';
import type { Board, Patch } from '../../core/board.ts';
import { intersect, type Point, type Rect, type Size, wholeRect } from '../../core/geometry.ts';
import type { TaskOptions } from '../../core/task.ts';

/** The board is cut into squares, at most this many along its longer side, to say roughly where it differs. */
const MOST_SQUARES_A_SIDE = 128;

/** A square of the board in which some cells differ. */
export interface DifferingSquare {
  readonly area: Rect;
  readonly firstCell: Point;
}

export interface Differences {
  readonly count: number;
  /** In the reading order of their first cells, so the first square has the first of all. */
  readonly squares: readonly DifferingSquare[];
}

export async function findDifferences(a: Board, b: Board, task: TaskOptions): Promise<Differences> {
  const side = squareSide(a);
  const squares = new Map<number, DifferingSquare>();
  let count = 0;
  for await (const [top, { words, wordsPerRow }, { words: otherWords }] of pairBands(a, b, task)) {
    for (let index = 0; index < words.length; index++) {
      const differing = (words[index] ?? 0) ^ (otherWords[index] ?? 0);
      if (differing === 0) continue;
      count += countBits(differing);
      const x = (index % wordsPerRow) * CELLS_PER_WORD + lowestBit(differing);
      const y = top + Math.floor(index / wordsPerRow);
      const [column, row] = [Math.floor(x / side), Math.floor(y / side)];
      const key = row * MOST_SQUARES_A_SIDE + column;
      if (squares.has(key)) continue;
      const square = { x: column * side, y: row * side, width: side, height: side };
      squares.set(key, { area: intersect(square, wholeRect(a)) ?? square, firstCell: { x, y } });
    }
  }
  return { count, squares: [...squares.values()] };
}

/** Whole words, so that the cells of a word lie in one square. */
function squareSide({ width, height }: Size): number {
  return Math.ceil(Math.max(width, height) / MOST_SQUARES_A_SIDE / CELLS_PER_WORD) * CELLS_PER_WORD;
}

/** Each band in which either board has life. */
async function* pairBands(a: Board, b: Board, task: TaskOptions): AsyncGenerator<[top: number, Bitmap, Bitmap]> {
  const streams = [a, b].map((board) => board.bands({ signal: task.signal })[Symbol.asyncIterator]());
  const take = async (index: number): Promise<Patch | undefined> => (await streams[index]?.next())?.value;
  try {
    let bands = await Promise.all([take(0), take(1)]);
    for (;;) {
      const highest = bands.toSorted((one, other) => (one?.y ?? 0) - (other?.y ?? 0))[0];
      if (!highest) return;
      const cellsOf = (band: Patch | undefined): Bitmap =>
        band?.y === highest.y ? band.cells : new Bitmap(highest.cells.width, highest.cells.height);
      yield [highest.y, cellsOf(bands[0]), cellsOf(bands[1])];
      task.onProgress?.(highest.y / a.height);
      const next = (index: number): Promise<Patch | undefined> | Patch | undefined =>
        bands[index]?.y === highest.y ? take(index) : bands[index];
      bands = await Promise.all([next(0), next(1)]);
    }
  } finally {
    await Promise.allSettled(streams.map((stream) => stream.return?.()));
  }
}
