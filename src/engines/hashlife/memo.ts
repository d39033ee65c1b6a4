import { MOST_NODES, type Node } from './nodes.ts';

/** About 10 MiB. A tree with more different nodes than this has little to gain from remembering them. */
const MOST_ANSWERS = 2 ** 18;

/** Remembers answers during one walk through a tree, so that a square which occurs a million times is visited once. */
export class Memo<Answer, Key = number> {
  readonly #answers = new Map<Key, Answer>();

  get(key: Key): Answer | undefined {
    return this.#answers.get(key);
  }

  /** Gives the answer back. */
  keep(key: Key, answer: Answer): Answer {
    if (this.#answers.size === MOST_ANSWERS) this.#answers.clear();
    this.#answers.set(key, answer);
    return answer;
  }
}

export function keyOfPair(one: Node, other: Node): number {
  return one * MOST_NODES + other;
}
