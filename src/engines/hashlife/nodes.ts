/**
 * The squares that HashLife knows, each stored once, so that two squares are equal exactly if their numbers are.
 *
 * A node is eight 32-bit words in one array. A leaf's words are its 16×16 cells. A branch's are its four quarters, and
 * the futures that have been worked out for it. A hash table finds the number of a node from its contents.
 *
 * Nothing is freed or moved while work is under way. Work that runs out of room is abandoned instead, and begun again
 * once there is more. So no recursion need tell the collector what it holds.
 */
import { DeviceError } from '../../core/errors.ts';
import { formatBytes } from '../../core/text.ts';

/** The number of a square. Its level is known from where it is used: one of level k has 2ᵏ cells a side. */
export type Node = number;

/** Empty space, of any level. */
export const EMPTY: Node = 0;
/** In place of a future that has not been worked out. */
export const UNKNOWN = -1;

export const LEAF_LEVEL = 4;
export const LEAF_SIDE = 16;
/** Word i of a leaf has row i in its low half and row i + 8 in its high half, with bit 0 on the left. */
export const WORDS = 8;
/** The words of a branch. `NEAR_FUTURE` is the future that lies 2^`NEAR_EXPONENT` generations on. */
export const [NW, NE, SW, SE, FAR_FUTURE, NEAR_FUTURE, NEAR_EXPONENT] = [0, 1, 2, 3, 4, 5, 6];

/** Two numbers of nodes make one exact key. */
export const MOST_NODES = 2 ** 26;
/** A node's words and its level. The hash table takes about a quarter of the budget beside them. */
const BYTES_PER_NODE = 4 * WORDS + 1;
const FIRST_SLOTS = 2 ** 14;
/** So large a step that the old arrays and the copy of them fit the budget together. */
const GROWTH = 4;

const OUT_OF_ROOM = Symbol('Out of room');

/** Keeps a node, and follows it when the collector renumbers it. */
export interface Pin {
  node: Node;
}

export class Nodes {
  /** Replaced only between two attempts. */
  words = new Int32Array(WORDS);
  /** How many nodes there are, garbage included. */
  count = 1;
  readonly mostCount: number;
  readonly budget: number;

  readonly #mostSlots: number;
  readonly #pins: Pin[] = [];
  #levels = new Uint8Array(1);
  /** Open addressing. A slot has a branch's number, or a leaf's negated, or 0. */
  #slots = new Int32Array(0);
  /** The count at which the attempt that is under way is abandoned. */
  #limit = 0;

  /** `budget` is in bytes. */
  constructor(budget: number) {
    this.budget = budget;
    this.#mostSlots = mostSlotsIn(budget);
    this.mostCount = mostNodesIn(budget);
    let slots = this.#mostSlots;
    while (slots > FIRST_SLOTS) slots /= GROWTH;
    this.#resize(slots);
  }

  get isFull(): boolean {
    return this.count === this.#levels.length;
  }

  pin(): Pin {
    const pin = { node: EMPTY };
    this.#pins.push(pin);
    return pin;
  }

  /** One of a branch's quarters. Those of empty space are empty. */
  quarter(node: Node, which: number): Node {
    return this.words[node * WORDS + which] as Node;
  }

  /** The branch of some level that has these quarters. */
  join(level: number, nw: Node, ne: Node, sw: Node, se: Node): Node {
    if ((nw | ne | sw | se) === EMPTY) return EMPTY;
    const { words } = this;
    const slots = this.#slots;
    const mask = slots.length - 1;
    for (let slot = hashQuarters(nw, ne, sw, se) & mask; ; slot = (slot + 1) & mask) {
      const found = slots[slot] as number;
      if (found === 0) {
        const node = this.#add(level);
        const at = node * WORDS;
        words[at + NW] = nw;
        words[at + NE] = ne;
        words[at + SW] = sw;
        words[at + SE] = se;
        words[at + FAR_FUTURE] = UNKNOWN;
        words[at + NEAR_FUTURE] = UNKNOWN;
        slots[slot] = node;
        return node;
      }
      const at = found * WORDS;
      if (found > 0 && words[at] === nw && words[at + NE] === ne && words[at + SW] === sw && words[at + SE] === se)
        return found;
    }
  }

  /** The leaf whose words are the first of `rows`. */
  leaf(rows: Int32Array): Node {
    let life = 0;
    for (let index = 0; index < WORDS; index++) life |= rows[index] as number;
    if (life === 0) return EMPTY;
    const { words } = this;
    const slots = this.#slots;
    const mask = slots.length - 1;
    for (let slot = hashRows(rows, 0) & mask; ; slot = (slot + 1) & mask) {
      const found = slots[slot] as number;
      if (found === 0) {
        const node = this.#add(LEAF_LEVEL);
        for (let index = 0; index < WORDS; index++) words[node * WORDS + index] = rows[index] as number;
        slots[slot] = -node;
        return node;
      }
      if (found > 0) continue;
      let same = 0;
      while (same < WORDS && words[same - found * WORDS] === rows[same]) same++;
      if (same === WORDS) return -found;
    }
  }

  /** Does work that makes nodes. Null if it would make more than `allowance`, or than there is room for. */
  attempt<Result>(work: () => Result, allowance = Number.POSITIVE_INFINITY): Result | null {
    this.#limit = Math.min(this.count + allowance, this.#levels.length) | 0;
    try {
      return work();
    } catch (thrown) {
      if (thrown !== OUT_OF_ROOM) throw thrown;
      return null;
    }
  }

  /** Does work that makes nodes, and makes room for it as needed. It may hold no node from before but by a pin. */
  make<Result>(work: () => Result): Result {
    let isBare = false;
    for (let collections = 0; ; ) {
      const result = this.attempt(work);
      if (result !== null) return result;
      if (this.grow()) continue;
      if (isBare) throw this.refusal();
      isBare = this.collect(collections++ > 0);
    }
  }

  /** False if the budget allows no more. */
  grow(): boolean {
    if (this.#slots.length === this.#mostSlots) return false;
    this.#resize(GROWTH * this.#slots.length);
    return true;
  }

  /**
   * Frees all that no pin leads to. What only futures lead to goes as well if `dropsFutures` is set, or if half of the
   * room would stay taken. Says whether it did.
   */
  collect(dropsFutures = false): boolean {
    const isBare = dropsFutures || this.#markLiving(true) > this.mostCount / 2;
    if (isBare) this.#markLiving(false);
    this.#compact();
    this.#fillSlots();
    return isBare;
  }

  forgetFutures(): void {
    for (let node = 1; node < this.count; node++) {
      if (this.#levels[node] !== LEAF_LEVEL)
        this.words.fill(UNKNOWN, node * WORDS + FAR_FUTURE, node * WORDS + NEAR_EXPONENT);
    }
  }

  refusal(): DeviceError {
    return new DeviceError(
      `The board has too little repetition to fit HashLife's ${formatBytes(this.budget)} of memory. ` +
        'Allow more, or use another engine.',
    );
  }

  #add(level: number): Node {
    if (this.count >= this.#limit) throw OUT_OF_ROOM;
    this.#levels[this.count] = level;
    return this.count++;
  }

  #resize(slots: number): void {
    const room = Math.floor(this.mostCount * (slots / this.#mostSlots));
    const [words, levels] = [new Int32Array(room * WORDS), new Uint8Array(room)];
    words.set(this.words);
    levels.set(this.#levels);
    [this.words, this.#levels, this.#slots] = [words, levels, new Int32Array(slots)];
    this.#fillSlots();
  }

  #fillSlots(): void {
    const { words } = this;
    const slots = this.#slots.fill(0);
    const mask = slots.length - 1;
    for (let node = 1; node < this.count; node++) {
      const isLeaf = this.#levels[node] === LEAF_LEVEL;
      const hash = isLeaf
        ? hashRows(words, node * WORDS)
        : hashQuarters(this.quarter(node, NW), this.quarter(node, NE), this.quarter(node, SW), this.quarter(node, SE));
      let slot = hash & mask;
      while (slots[slot] !== 0) slot = (slot + 1) & mask;
      slots[slot] = isLeaf ? -node : node;
    }
  }

  /** The hash table is rebuilt afterwards, so meanwhile it holds the marks. Gives the number of nodes that live. */
  #markLiving(keepsFutures: boolean): number {
    const marks = this.#slots.fill(0, 0, this.count);
    const lastWord = keepsFutures ? NEAR_FUTURE : SE;
    let living = 0;
    const mark = (node: Node): void => {
      if (node <= EMPTY || marks[node] !== 0) return;
      marks[node] = 1;
      living++;
      if (this.#levels[node] === LEAF_LEVEL) return;
      for (let word = 0; word <= lastWord; word++) mark(this.words[node * WORDS + word] as Node);
    };
    for (const { node } of this.#pins) mark(node);
    return living;
  }

  /** Slides the marked nodes together. Each mark becomes its node's new number. */
  #compact(): void {
    const { words } = this;
    const numbers = this.#slots;
    let count = 1;
    for (let node = 1; node < this.count; node++) numbers[node] = numbers[node] === 0 ? UNKNOWN : count++;
    for (let node = 1; node < this.count; node++) {
      const moved = numbers[node] as Node;
      if (moved === UNKNOWN) continue;
      const level = this.#levels[node] as number;
      this.#levels[moved] = level;
      for (let word = 0; word < WORDS; word++) {
        const value = words[node * WORDS + word] as number;
        const isNode = level !== LEAF_LEVEL && word <= NEAR_FUTURE && value !== UNKNOWN;
        words[moved * WORDS + word] = isNode ? (numbers[value] as Node) : value;
      }
    }
    for (const pin of this.#pins) pin.node = numbers[pin.node] as Node;
    this.count = count;
  }
}

export function mostNodesIn(budget: number): number {
  return Math.min(Math.floor((budget - 4 * mostSlotsIn(budget)) / BYTES_PER_NODE), MOST_NODES);
}

function mostSlotsIn(budget: number): number {
  return Math.min(2 ** Math.round(Math.log2(budget / 16)), 2 * MOST_NODES);
}

function hashQuarters(nw: Node, ne: Node, sw: Node, se: Node): number {
  return stir(stir(stir(stir(0, nw), ne), sw), se);
}

function hashRows(rows: Int32Array, start: number): number {
  let hash = 0;
  for (let index = 0; index < WORDS; index++) hash = stir(hash, rows[start + index] as number);
  return stir(hash, 0);
}

function stir(hash: number, word: number): number {
  const product = Math.imul(hash + word, 0x9e3779b1);
  return product ^ (product >>> 15);
}
