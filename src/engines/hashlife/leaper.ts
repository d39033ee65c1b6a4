/** Makes a jump out of leaps: how long each is, when garbage is collected, and when the thread may see to other things. */
import type { Size } from '../../core/geometry.ts';
import type { Rule } from '../../core/rule.ts';
import { CycleFinder } from './cycle.ts';
import { HashLife } from './hashlife.ts';
import { EMPTY, type Node, type Nodes, type Pin } from './nodes.ts';
import { levelFor } from './squares.ts';

/** A leap stops for breath after making this many nodes, which takes some tens of milliseconds. */
const NODES_PER_BREATH = 2 ** 17;
/** The next leap is twice as long only if this one took at most this share of the budget. */
const ROOMY_SHARE = 1 / 8;
const FIRST_EXPONENT = 3;

export class Leaper {
  /** The board before the last leap. */
  readonly before: Pin;

  readonly #nodes: Nodes;
  readonly #torus: Size;
  readonly #board: Pin;
  readonly #cycles: CycleFinder;
  #hashLife: HashLife;
  /** Leaps start short and double, so that even a slow board shows progress, and a cancelled leap loses little. */
  #exponent = FIRST_EXPONENT;

  constructor(nodes: Nodes, torus: Size, board: Pin, rule: Rule) {
    this.#nodes = nodes;
    this.#torus = torus;
    this.#board = board;
    this.before = nodes.pin();
    this.#cycles = new CycleFinder(nodes, torus, board);
    this.#hashLife = new HashLife(nodes, torus, rule);
  }

  setRule(rule: Rule): void {
    this.#hashLife = new HashLife(this.#nodes, this.#torus, rule);
    this.#nodes.forgetFutures();
    this.noteEdit();
  }

  noteEdit(): void {
    this.#cycles.startAgain();
    this.before.node = EMPTY;
    this.#exponent = FIRST_EXPONENT;
  }

  /** Advances the board by as many whole cycles as fit in some generations, and says how far. */
  skipCycles(generations: number): number {
    return this.#cycles.skipCycles(generations);
  }

  /** Advances the board by one to `most` generations, and says how far. If `breathe` rejects, the board stays as it was. */
  async leap(most: number, breathe: () => Promise<void>): Promise<number> {
    const nodes = this.#nodes;
    this.before.node = EMPTY;
    for (let isBare = false, failures = 0; ; ) {
      let exponent = Math.min(this.#exponent, this.#hashLife.longestExponent);
      while (2 ** exponent > most) exponent--;
      const countBefore = nodes.count;
      const after = await this.#tryLeap(exponent, breathe);
      if (after !== null) {
        const isRoomy = nodes.count - countBefore <= ROOMY_SHARE * nodes.mostCount;
        if (isRoomy && exponent === this.#exponent) this.#exponent++;
        [this.before.node, this.#board.node] = [this.#board.node, after];
        this.#cycles.noteLeap(2 ** exponent);
        return 2 ** exponent;
      }
      // The first failure may be the fault of garbage alone. After it, ever shorter leaps need ever less room.
      if (isBare && exponent === 0) throw nodes.refusal();
      const isLastResort = failures > 0 && exponent === 0;
      if (failures++ > 0 || nodes.count - countBefore > nodes.mostCount / 2) this.#exponent = Math.max(exponent - 1, 0);
      if (isLastResort) this.#cycles.startAgain();
      nodes.collect(isLastResort);
      isBare = isLastResort;
    }
  }

  /** Null if the budget does not hold it. */
  async #tryLeap(exponent: number, breathe: () => Promise<void>): Promise<Node | null> {
    const nodes = this.#nodes;
    const board = { node: this.#board.node, level: levelFor(this.#torus) };
    let surrounded: Node | null = null;
    for (;;) {
      surrounded ??= nodes.attempt(() => this.#hashLife.surround(board, exponent));
      const plane = surrounded;
      const after = plane === null ? null : nodes.attempt(() => this.#hashLife.leap(plane, exponent), NODES_PER_BREATH);
      if (after !== null) return after;
      if (nodes.isFull && !nodes.grow()) return null;
      await breathe();
    }
  }
}
