/** Squares from the trees of macrocell files, and back. Their leaves have 8×8 cells, so four make one of ours. */
import { type CellTree, TREE_LEAF_LEVEL, WORDS_PER_TREE_NODE } from '../../core/sparse.ts';
import { Memo } from './memo.ts';
import { EMPTY, LEAF_LEVEL, NE, type Node, type Nodes, NW, SE, SW } from './nodes.ts';
import { leafOfRows, rowOf, type Square } from './squares.ts';

const QUARTERS = [NW, NE, SW, SE];

export function squareOfTree(nodes: Nodes, tree: CellTree): Square {
  const count = tree.length / WORDS_PER_TREE_NODE;
  const wordOf = (number: number, word: number): number =>
    number === 0 ? 0 : (tree[(number - 1) * WORDS_PER_TREE_NODE + word] as number);
  const smallRow = (leaf: number, row: number): number => (wordOf(leaf, 1 + (row >> 1)) >> (8 * (row & 1))) & 0xff;
  const leafOf = (quarters: readonly number[]): Node =>
    leafOfRows(nodes, (row) => {
      const west = row < 8 ? NW : SW;
      return smallRow(quarters[west] ?? 0, row & 7) | (smallRow(quarters[west + 1] ?? 0, row & 7) << 8);
    });
  if (wordOf(count, 0) <= TREE_LEAF_LEVEL) return { node: leafOf([count]), level: LEAF_LEVEL };

  const made = new Int32Array(count + 1);
  for (let number = 1; number <= count; number++) {
    const level = wordOf(number, 0);
    const part = (which: number): Node => made[wordOf(number, 1 + which)] as Node;
    if (level === LEAF_LEVEL) made[number] = leafOf(QUARTERS.map((which) => wordOf(number, 1 + which)));
    if (level > LEAF_LEVEL) made[number] = nodes.join(level, part(NW), part(NE), part(SW), part(SE));
  }
  return { node: made[count] as Node, level: wordOf(count, 0) };
}

export function treeOfSquare(nodes: Nodes, square: Square): CellTree {
  let tree = new Uint32Array(WORDS_PER_TREE_NODE);
  let count = 0;
  const add = (level: number, words: readonly number[]): number => {
    if (count * WORDS_PER_TREE_NODE === tree.length) {
      const longer = new Uint32Array(2 * tree.length);
      longer.set(tree);
      tree = longer;
    }
    tree.set([level, ...words], count * WORDS_PER_TREE_NODE);
    return ++count;
  };
  const smallLeaves = new Memo<number, string>();
  const addSmallLeaf = (leaf: Node, which: number): number => {
    const row = (y: number): number => (rowOf(nodes, leaf, y + 4 * (which & 2)) >> (8 * (which & 1))) & 0xff;
    const pairs = [0, 2, 4, 6].map((y) => row(y) | (row(y + 1) << 8));
    if (!pairs.some(Boolean)) return 0;
    const key = String.fromCharCode(...pairs);
    return smallLeaves.get(key) ?? smallLeaves.keep(key, add(TREE_LEAF_LEVEL, pairs));
  };
  const numbers = new Int32Array(nodes.count);
  const visit = (node: Node, level: number): number => {
    if (node !== EMPTY && numbers[node] === 0) {
      const quarter = (which: number): number =>
        level === LEAF_LEVEL ? addSmallLeaf(node, which) : visit(nodes.quarter(node, which), level - 1);
      numbers[node] = add(level, QUARTERS.map(quarter));
    }
    return numbers[node] as number;
  };
  visit(square.node, square.level);
  return tree.slice(0, count * WORDS_PER_TREE_NODE);
}
