/**
 * Notices that a board has come round again. Equal boards are one node, so it takes no more than comparing two numbers,
 * and is certain. Each board is compared with one earlier board, which is replaced after 1, 2, 4, … leaps (Brent's method).
 *
 * A torus looks the same from everywhere, so a board that comes back moved is as good. That matters: a glider is
 * back in place on a 4099×4093 torus only after 67 million generations, but it is back in shape after four.
 */
import { isSameSize, type Point, type Rect, type Size, wholeRect, wrap } from '../../core/geometry.ts';
import { boxOf } from './measures.ts';
import { EMPTY, type Node, type Nodes, type Pin } from './nodes.ts';
import { levelFor, wrapOnto } from './squares.ts';

/** Looking for a move costs more than a leap that is known already, so only so many follow each earlier board. */
const MOST_LEAPS_TO_MOVE = 64;

/** After `period` generations the board is the same, but moved by x and y. */
interface Cycle extends Point {
  readonly period: number;
}

export class CycleFinder {
  readonly #nodes: Nodes;
  readonly #torus: Size;
  readonly #board: Pin;
  readonly #earlier: Pin;
  #earlierBox: Rect | null = null;
  /** Since the earlier board. */
  #generations = 0;
  #leaps = 0;
  #mostLeaps = 0;
  #cycle: Cycle | null = null;

  constructor(nodes: Nodes, torus: Size, board: Pin) {
    this.#nodes = nodes;
    this.#torus = torus;
    this.#board = board;
    this.#earlier = nodes.pin();
  }

  /** After an edit or a new rule. It also lets go of the earlier board. */
  startAgain(): void {
    this.#earlier.node = EMPTY;
    this.#mostLeaps = 0;
    this.#leaps = 0;
    this.#cycle = null;
  }

  /** To be told of every leap. */
  noteLeap(generations: number): void {
    if (this.#cycle) return;
    this.#generations += generations;
    if (this.#leaps++ < this.#mostLeaps) {
      const move = this.#findMove();
      this.#cycle = move && { ...move, period: this.#generations };
    }
    if (this.#leaps < this.#mostLeaps) return;
    this.#earlier.node = this.#board.node;
    this.#earlierBox = this.#box();
    [this.#generations, this.#leaps, this.#mostLeaps] = [0, 0, Math.max(2 * this.#mostLeaps, 1)];
  }

  /** Takes the board through as many whole cycles as fit in some generations, and says how many generations that is. */
  skipCycles(generations: number): number {
    if (!this.#cycle || generations < this.#cycle.period) return 0;
    const { period, x, y } = this.#cycle;
    const { width, height } = this.#torus;
    const skipped = generations - (generations % period);
    const cycles = skipped / period;
    const move = { x: wrap((cycles % width) * x, width), y: wrap((cycles % height) * y, height) };
    const moved = this.#nodes.attempt(() => this.#moved(this.#board.node, move));
    // Without room for the moved board, one more leap is made, which knows how to find room.
    if (moved === null) return 0;
    this.#board.node = moved;
    return skipped;
  }

  #findMove(): Point | null {
    const [board, earlier] = [this.#board.node, this.#earlier.node];
    if (board === earlier) return { x: 0, y: 0 };
    const [box, earlierBox] = [this.#leaps <= MOST_LEAPS_TO_MOVE ? this.#box() : null, this.#earlierBox];
    if (!box || !earlierBox || !isSameSize(box, earlierBox)) return null;
    const move = { x: box.x - earlierBox.x, y: box.y - earlierBox.y };
    return this.#nodes.attempt(() => this.#moved(earlier, move)) === board ? move : null;
  }

  #box(): Rect | null {
    return boxOf(this.#nodes, { node: this.#board.node, level: levelFor(this.#torus) });
  }

  #moved(node: Node, move: Point): Node {
    const torus = this.#torus;
    return wrapOnto(this.#nodes, { node, level: levelFor(torus) }, wholeRect(torus), move, torus);
  }
}
