/**
 * HashLife, Bill Gosper's way to skip generations, and what a torus changes about it.
 *
 * SQUARES. A square of 2ᵏ cells a side, said to be of level k, is four squares of level k − 1, and so on down to leaves.
 * Each square is stored once, however often it occurs (nodes.ts). Empty space and the thousand like parts of a machine
 * therefore take next to no memory.
 *
 * FUTURES. Nothing travels faster than a cell a generation. So a square of side 4n alone decides its middle, of side 2n,
 * for the next n generations. That later middle is the square's future. It is the same wherever and whenever the square
 * turns up, so it is worked out once and kept with the square.
 *
 * A future is made of smaller ones. Cut the square into 4×4 parts. Nine squares of 2×2 parts fit in it, overlapping,
 * and their futures, n/2 generations on, fit together as 3×3 parts. Four squares of 2×2 parts fit in those, and their
 * futures, another n/2 generations on, are the quarters of the answer:
 *
 *     □ □ □ □
 *     □ □ □ □    nine futures     □ □ □    four futures     □ □
 *     □ □ □ □   ──────────────▶   □ □ □   ──────────────▶   □ □
 *     □ □ □ □                     □ □ □
 *
 * Each level thus goes twice as far as the one below. Where a pattern repeats itself in space or in time, most of the
 * thirteen are known already, and a million generations cost little more than a thousand. Where it does not, as in a
 * soup, none is, and plain stepping is far quicker. To go less than n generations, the first stage only takes the nine
 * middles as they are.
 *
 * THE TORUS. On the plane, one surrounds the pattern with empty space until the future of the whole covers it. A torus
 * has no outside, but it behaves exactly like a plane that is tiled with copies of it. So a leap of n generations
 * surrounds the board with a margin from its own far sides, works out the futures that cover the board, and cuts off
 * what lies beyond. The next leap lays a new margin. Three things follow.
 *
 * - Unless the board's sides are powers of two, the cells of the margin lie askew to the grid of squares. They make
 *   other squares than the same cells do on the board, and must be worked out again. A leap is therefore kept to a
 *   small part of the shorter side, and so is the margin.
 * - The margin's outer edge cuts through whatever lives there, and the wreckage would be new to us and dear to compute.
 *   It never is: only futures that touch the board are asked for, and the margin is wide enough for those.
 * - Leaps cannot grow without end, as they do on the plane. But a torus has finitely many states, so every board comes
 *   round again, and from then on whole cycles are skipped (cycle.ts).
 */
import { cutAtEdges, intersect, type Rect, type Size, wholeRect } from '../../core/geometry.ts';
import { fillsEmptySpace, NEIGHBOURHOODS, type Rule } from '../../core/rule.ts';
import { compileLeafKernel, type LeafKernel } from './leaf-kernel.ts';
import {
  EMPTY,
  FAR_FUTURE,
  LEAF_LEVEL,
  NE,
  NEAR_EXPONENT,
  NEAR_FUTURE,
  type Node,
  type Nodes,
  NW,
  SE,
  SW,
  UNKNOWN,
  WORDS,
} from './nodes.ts';
import { combine, crop, cutOut, fullSquare, levelFor, middleOf, type Square, squareAt } from './squares.ts';

/** A leap is at most this share of the board's shorter side. */
const LONGEST_LEAP_SHARE = 1 / 8;
/** The leaf kernel goes this far in one call, so a small board may leap as far. */
const LEAP_OF_A_LEAF = 8;

/** Works out futures under one rule. A leap of exponent e is 2ᵉ generations. */
export class HashLife {
  readonly longestExponent: number;
  readonly #nodes: Nodes;
  readonly #torus: Size;
  readonly #kernel: LeafKernel;
  /** What a rule with B0 makes of empty space; null under any other. */
  readonly #emptySpace: 'fills' | 'flashes' | null;

  /** The nodes must have no futures from another rule. */
  constructor(nodes: Nodes, torus: Size, rule: Rule) {
    const side = Math.min(torus.width, torus.height);
    this.longestExponent = Math.floor(Math.log2(Math.max(LONGEST_LEAP_SHARE * side, Math.min(LEAP_OF_A_LEAF, side))));
    this.#nodes = nodes;
    this.#torus = torus;
    this.#kernel = compileLeafKernel(rule);
    this.#emptySpace = fillsEmptySpace(rule) ? (rule.table[NEIGHBOURHOODS - 1] ? 'fills' : 'flashes') : null;
  }

  /** The first half of a leap: a square of the next level, which has the board's square in its middle, and the margin. */
  surround(board: Square, exponent: number): Node {
    const nodes = this.#nodes;
    const leap = 2 ** exponent;
    // The smallest futures of the leap are 2 × leap a side, and the last of them reaches past the board.
    const withMargin = (side: number): number => (2 * Math.ceil(side / (2 * leap)) + 2) * leap;
    const needed = { x: -leap, y: -leap, width: withMargin(this.#torus.width), height: withMargin(this.#torus.height) };
    const corner = 2 ** (board.level - 1) - leap;
    let plane = EMPTY;
    for (const { onBoard, offset } of cutAtEdges(needed, this.#torus)) {
      const copy = cutOut(nodes, board, onBoard, { x: corner + offset.x, y: corner + offset.y }, board.level + 1);
      plane = combine(nodes, board.level + 1, plane, copy, 'or');
    }
    return plane;
  }

  /** The second half: the board after the leap. If this is abandoned, doing it again soon gets as far as it was. */
  leap(surrounded: Node, exponent: number): Node {
    const level = levelFor(this.#torus) + 1;
    return this.#futureWithin(surrounded, level, exponent, wholeRect(this.#torus));
  }

  /** Of a square's future, only an area, counted from the future's top left. */
  #futureWithin(node: Node, level: number, exponent: number, area: Rect): Node {
    const nodes = this.#nodes;
    const side = 2 ** (level - 1);
    const wanted = intersect(area, { x: 0, y: 0, width: side, height: side });
    if (!wanted) return EMPTY;
    const isWhole = wanted.width === side && wanted.height === side;
    if (isWhole || node === EMPTY || level <= Math.max(exponent + 2, LEAF_LEVEL + 1)) {
      return crop(nodes, { node: this.#future(node, level, exponent), level: level - 1 }, wanted);
    }
    const quarter = (x: number, y: number): Node => {
      const around = squareAt(nodes, { node, level }, { x: x + side / 4, y: y + side / 4 }, level - 1);
      return this.#futureWithin(around, level - 1, exponent, { ...wanted, x: wanted.x - x, y: wanted.y - y });
    };
    const half = side / 2;
    return nodes.join(level - 1, quarter(0, 0), quarter(half, 0), quarter(0, half), quarter(half, half));
  }

  /** The middle of a square after a leap, or after as many generations as the square decides if those are fewer. */
  #future(node: Node, level: number, exponent: number): Node {
    if (node === EMPTY) return this.#emptySpace === null ? EMPTY : this.#futureOfEmptySpace(level, exponent);
    const { words } = this.#nodes;
    const at = node * WORDS;
    const isFar = exponent >= level - 2;
    const known = words[at + (isFar ? FAR_FUTURE : NEAR_FUTURE)] as Node;
    if (known !== UNKNOWN && (isFar || words[at + NEAR_EXPONENT] === exponent)) return known;

    const future =
      level === LEAF_LEVEL + 1
        ? this.#runLeaves(at, isFar ? LEAP_OF_A_LEAF : 1 << exponent)
        : this.#inTwoStages(at, level, exponent, isFar);
    words[at + (isFar ? FAR_FUTURE : NEAR_FUTURE)] = future;
    if (!isFar) words[at + NEAR_EXPONENT] = exponent;
    return future;
  }

  /** The picture at the top of this file. Rows are lettered a to d, and columns numbered from 0. */
  #inTwoStages(at: number, level: number, exponent: number, isFar: boolean): Node {
    const nodes = this.#nodes;
    const { words } = nodes;
    const nw = words[at + NW] as Node;
    const ne = words[at + NE] as Node;
    const sw = words[at + SW] as Node;
    const se = words[at + SE] as Node;
    const a1 = nodes.quarter(nw, NE);
    const b0 = nodes.quarter(nw, SW);
    const b1 = nodes.quarter(nw, SE);
    const a2 = nodes.quarter(ne, NW);
    const b2 = nodes.quarter(ne, SW);
    const b3 = nodes.quarter(ne, SE);
    const c0 = nodes.quarter(sw, NW);
    const c1 = nodes.quarter(sw, NE);
    const d1 = nodes.quarter(sw, SE);
    const c2 = nodes.quarter(se, NW);
    const c3 = nodes.quarter(se, NE);
    const d2 = nodes.quarter(se, SW);

    // Finding all five before using any lets the processor wait for their memory at once.
    const below = level - 1;
    const north = nodes.join(below, a1, a2, b1, b2);
    const west = nodes.join(below, b0, b1, c0, c1);
    const centre = nodes.join(below, b1, b2, c1, c2);
    const east = nodes.join(below, b2, b3, c2, c3);
    const south = nodes.join(below, c1, c2, d1, d2);

    const laterNw = this.#firstStage(nw, below, exponent, isFar);
    const laterNorth = this.#firstStage(north, below, exponent, isFar);
    const laterNe = this.#firstStage(ne, below, exponent, isFar);
    const laterWest = this.#firstStage(west, below, exponent, isFar);
    const laterCentre = this.#firstStage(centre, below, exponent, isFar);
    const laterEast = this.#firstStage(east, below, exponent, isFar);
    const laterSw = this.#firstStage(sw, below, exponent, isFar);
    const laterSouth = this.#firstStage(south, below, exponent, isFar);
    const laterSe = this.#firstStage(se, below, exponent, isFar);

    const aroundNw = nodes.join(below, laterNw, laterNorth, laterWest, laterCentre);
    const aroundNe = nodes.join(below, laterNorth, laterNe, laterCentre, laterEast);
    const aroundSw = nodes.join(below, laterWest, laterCentre, laterSw, laterSouth);
    const aroundSe = nodes.join(below, laterCentre, laterEast, laterSouth, laterSe);
    return nodes.join(
      below,
      this.#future(aroundNw, below, exponent),
      this.#future(aroundNe, below, exponent),
      this.#future(aroundSw, below, exponent),
      this.#future(aroundSe, below, exponent),
    );
  }

  #firstStage(node: Node, level: number, exponent: number, isFar: boolean): Node {
    return isFar ? this.#future(node, level, exponent) : middleOf(this.#nodes, node, level);
  }

  #runLeaves(at: number, generations: number): Node {
    const { words } = this.#nodes;
    const kernel = this.#kernel;
    const rows = kernel.words;
    for (let quarter = 0; quarter < 4; quarter++) {
      const leaf = (words[at + quarter] as Node) * WORDS;
      for (let word = 0; word < WORDS; word++) rows[4 * word + quarter] = words[leaf + word] as number;
    }
    kernel.run(generations);
    return this.#nodes.leaf(rows);
  }

  /** Only a leap of exponent 0 is an odd number of generations. */
  #futureOfEmptySpace(level: number, exponent: number): Node {
    return this.#emptySpace === 'fills' || exponent === 0 ? fullSquare(this.#nodes, level - 1) : EMPTY;
  }
}
