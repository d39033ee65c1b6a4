import type { Patch } from '../../core/board.ts';
import { checkBoardSize } from '../../core/checks.ts';
import type { Rect } from '../../core/geometry.ts';
import { TREE_LEAF_LEVEL } from '../../core/sparse.ts';
import { stageOf, type TaskOptions } from '../../core/task.ts';
import { splitHashLine } from '../comments.ts';
import { lineError, type TextLine } from '../io/lines.ts';
import { checkLimit, MAX_MACROCELL_LEVEL, MAX_MACROCELL_NODES, MAX_POPULATION } from '../limits.ts';
import { gollyRect } from '../pattern.ts';
import { PatternEnd, readCommentOrProse } from '../prose.ts';
import { type FileCells, laterReading, linesFromStart, type ReaderInput } from '../reader.ts';
import { LEAF_SIDE, Quadtree, rootRect } from './tree.ts';

const INNER_NODE = /^(\d+)\s+(\d+)\s+(\d+)\s+(\d+)\s+(\d+)$/;

export async function readMacrocell(input: ReaderInput): Promise<FileCells> {
  const { metadata } = input;
  const tree = await readTree(input);
  const population = tree.population(tree.count);
  checkLimit(population, MAX_POPULATION, 'live cells');
  // Counting visits every node on the torus's edge, so a vast torus must be refused first.
  if (metadata.torus) checkBoardSize(metadata.torus);
  const tally = tree.tally(metadata.torus ? gollyRect(metadata.torus) : rootRect(MAX_MACROCELL_LEVEL + 1));
  return {
    tally,
    dropped: population - tally.population,
    patches: (options) => expand(input, tally.bounds, options),
    tree: async (options) => (await readTree(laterReading(input, options))).toCellTree(tally.bounds),
  };
}

/** The tree of the first reading is not kept, because it takes more memory than the file. */
async function* expand(input: ReaderInput, bounds: Rect, task?: TaskOptions): AsyncGenerator<Patch> {
  const tree = await readTree(laterReading(input, stageOf(task, 0, 0.5)));
  yield* tree.patches(bounds, stageOf(task, 0.5, 1));
}

async function readTree(input: ReaderInput): Promise<Quadtree> {
  const { metadata } = input;
  const tree = new Quadtree();
  const end = new PatternEnd(metadata, 'a leaf of ".", "*" and "$", or a node of five whole numbers');
  /** By node number. In a whole file, every node but the last is some other node's child. */
  const isChild = [true];
  let lastNodeLine = 0;

  for (const line of input.preamble) readCommentOrProse(line, metadata, 'above');
  for await (const lines of linesFromStart(input)) {
    for (const line of lines) {
      if (line.number === input.start.number) continue;
      const comment = line.text.startsWith('#') ? splitHashLine(line.text) : null;
      if (comment?.letter === 'G') metadata.setGeneration(comment.rest, line.number);
      else if (!/^[.*$\d]/.test(line.text) || /[a-z]{3}/i.test(line.text)) end.sawOther(line);
      else if (end.sawCells()) {
        const numbers = INNER_NODE.exec(line.text)?.slice(1).map(Number);
        if (numbers) addInner(tree, numbers, line);
        else if (/^[.*$\s]+$/.test(line.text)) tree.addLeaf(parseLeaf(line));
        else throw end.refuse(line);
        isChild.push(false);
        for (const child of numbers?.slice(1) ?? []) isChild[child] = true;
        lastNodeLine = line.number;
      }
      if (end.isReached) break;
    }
    checkLimit(tree.count, MAX_MACROCELL_NODES, 'macrocell nodes');
    if (end.isReached) break;
  }
  if (isChild.slice(0, -1).includes(false)) {
    metadata.warn(`The file may be cut short: its last node, on line ${lastNodeLine}, leaves out earlier ones.`);
  }
  return tree;
}

function parseLeaf({ text, number }: TextLine): number[] {
  const rows = new Array<number>(LEAF_SIDE).fill(0);
  let x = 0;
  let y = 0;
  for (const symbol of text) {
    if (symbol === '$') {
      x = 0;
      y++;
    } else if (symbol === '.') x++;
    else if (symbol === '*') {
      if (x >= LEAF_SIDE || y >= LEAF_SIDE) throw lineError(number, 'a leaf has a cell outside its 8×8 square.');
      rows[y] = (rows[y] ?? 0) | (1 << x++);
    }
  }
  return rows;
}

function addInner(tree: Quadtree, [level = 0, ...children]: readonly number[], { number }: TextLine): void {
  if (level === 1) {
    throw lineError(number, 'this macrocell file has more than two states. Golly can save it as RLE instead.');
  }
  if (level <= TREE_LEAF_LEVEL || level > MAX_MACROCELL_LEVEL) {
    throw lineError(number, `a node's level must be from 4 to the limit of ${MAX_MACROCELL_LEVEL}, not ${level}.`);
  }
  for (const child of children) {
    if (child > tree.count) throw lineError(number, `node ${child} is used before it is defined.`);
    if (child > 0 && tree.level(child) !== level - 1) {
      throw lineError(number, `node ${child} has level ${tree.level(child)}, so it is no child for level ${level}.`);
    }
  }
  tree.addInner(level, children);
}
