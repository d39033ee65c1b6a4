import { cutAtEdges, intersect, type Rect, type Size, wholeRect, withMargin } from '../../core/geometry.ts';

/** A set of the pieces into which a grid cuts the board. They are numbered row by row. */
export class GridSet {
  readonly #board: Size;
  readonly #piece: Size;
  readonly #columns: number;
  readonly #members: Uint8Array;
  #size = 0;
  #areas: readonly Rect[] | undefined;

  /** The pieces at the right and bottom edges may be smaller than `piece`. */
  constructor(board: Size, piece: Size) {
    this.#board = board;
    this.#piece = piece;
    this.#columns = Math.ceil(board.width / piece.width);
    this.#members = new Uint8Array(this.#columns * Math.ceil(board.height / piece.height));
  }

  /** The share of all pieces that are members, from 0 to 1. */
  get share(): number {
    return this.#size / this.#members.length;
  }

  has(piece: number): boolean {
    return this.#members[piece] === 1;
  }

  set(piece: number, isMember: boolean): void {
    if (this.has(piece) === isMember) return;
    this.#members[piece] = Number(isMember);
    this.#size += isMember ? 1 : -1;
    this.#areas = undefined;
  }

  /** The number of the piece that holds a cell. */
  pieceAt(x: number, y: number): number {
    return Math.floor(y / this.#piece.height) * this.#columns + Math.floor(x / this.#piece.width);
  }

  /** Adds the pieces within `reach` cells of the regions, which may wrap. */
  add(regions: readonly Rect[], reach = 0): this {
    for (const area of areasAround(regions, reach, this.#board)) {
      this.#forEachUnder(area, (piece) => this.set(piece, true));
    }
    return this;
  }

  /** The members that the areas touch. */
  within(areas: readonly Rect[]): GridSet {
    const common = new GridSet(this.#board, this.#piece);
    for (const area of areas) this.#forEachUnder(area, (piece) => common.set(piece, this.has(piece)));
    return common;
  }

  clear(): void {
    this.#members.fill(0);
    this.#size = 0;
    this.#areas = undefined;
  }

  /** The members' cells, merged into few rectangles. It stays the same array until the set changes. */
  areas(): readonly Rect[] {
    this.#areas ??= this.#merge().map((pieces) => cellsOfPieces(this.#board, this.#piece, pieces));
    return this.#areas;
  }

  #forEachUnder({ x, y, width, height }: Rect, visit: (piece: number) => void): void {
    const first = this.pieceAt(x, y);
    const across = this.pieceAt(x + width - 1, y) - first;
    const lastRow = this.pieceAt(x, y + height - 1);
    for (let row = first; row <= lastRow; row += this.#columns) {
      for (let piece = row; piece <= row + across; piece++) visit(piece);
    }
  }

  /** Finds the runs of members in each row, and lets a run extend the one above it if they are equally long. */
  #merge(): Rect[] {
    const [members, columns] = [this.#members, this.#columns];
    const merged: { x: number; y: number; width: number; height: number }[] = [];
    const lastFrom = new Map<number, (typeof merged)[number]>();
    for (let start = members.indexOf(1), width = 0; start >= 0; start = members.indexOf(1, start + width)) {
      const [x, y] = [start % columns, Math.floor(start / columns)];
      width = 1;
      while (x + width < columns && members[start + width] === 1) width++;
      const above = lastFrom.get(x);
      if (above?.width === width && above.y + above.height === y) {
        above.height++;
      } else {
        const run = { x, y, width, height: 1 };
        merged.push(run);
        lastFrom.set(x, run);
      }
    }
    return merged;
  }
}

/** The cells within `reach` of some regions, which may wrap, as areas on the board. */
export function areasAround(regions: readonly Rect[], reach: number, board: Size): Rect[] {
  const areas: Rect[] = [];
  for (const region of regions) {
    // Most regions are far from the edges, and a busy board has thousands of them.
    const { x, y, width, height } = region;
    const around = { x: x - reach, y: y - reach, width: width + 2 * reach, height: height + 2 * reach };
    if (isArea(around, board)) areas.push(around);
    else for (const { onBoard } of cutAtEdges(withMargin(region, reach, board), board)) areas.push(onBoard);
  }
  return areas;
}

function isArea({ x, y, width, height }: Rect, board: Size): boolean {
  return x >= 0 && y >= 0 && width > 0 && height > 0 && x + width <= board.width && y + height <= board.height;
}

/** The cells of some columns and rows of a grid. */
export function cellsOfPieces(board: Size, piece: Size, { x, y, width, height }: Rect): Rect {
  const cells = { x: x * piece.width, y: y * piece.height, width: width * piece.width, height: height * piece.height };
  return intersect(cells, wholeRect(board)) ?? cells;
}
