/** The engine that jumps. hashlife.ts explains how. It works in the calling thread; open.ts gives it one of its own. */
import { checkOptions } from '../../core/arguments.ts';
import { Bitmap, type WriteMode } from '../../core/bitmap.ts';
import { BAND_HEIGHT, type Patch } from '../../core/board.ts';
import { checkBoardSize, checkRule } from '../../core/checks.ts';
import { type BoardSetup, type FillOptions, type StepOptions, stepAndCount, type Turnover } from '../../core/engine.ts';
import {
  checkGeneration,
  checkSetup,
  checkStep,
  checkStepOptions,
  regionToFill,
  regionToRead,
  regionToWrite,
} from '../../core/engine-arguments.ts';
import { TorusLifeError } from '../../core/errors.ts';
import {
  boundingRect,
  cutAlongGrid,
  cutAtEdges,
  type Point,
  type Rect,
  translate,
  wholeRect,
} from '../../core/geometry.ts';
import { hashBands } from '../../core/hash.ts';
import { CONWAY, type Rule } from '../../core/rule.ts';
import { checkSoup, type Soup } from '../../core/soup.ts';
import { bandsOfPieces, type CellTree, type SparseEngine, type SparseEngineFactory } from '../../core/sparse.ts';
import { Breather, type TaskOptions, TaskQueue } from '../../core/task.ts';
import { soupCells } from '../cpu/soup.ts';
import { cellsOfSquare, piecesOfBand, squareOfCells } from './bitmaps.ts';
import { squareOfTree, treeOfSquare } from './cell-trees.ts';
import { Leaper } from './leaper.ts';
import { boxOf, countCells } from './measures.ts';
import { EMPTY, type Node, Nodes, type Pin } from './nodes.ts';
import { type HashLifeOptions, memoryLimitOf } from './options.ts';
import { checkSoupFitsHashLife } from './soup-room.ts';
import { type Combination, combine, crop, levelFor, type Square, squareAt, wrapOnto } from './squares.ts';

/** A soup is drawn in pieces of this size. */
const SOUP_PIECE = { width: 2 ** 12, height: 2 ** 8 };
/** Counts go to the caller at least this often, in generations. */
const MOST_TURNOVERS = 1024;

export function localHashLifeEngines(options: HashLifeOptions = {}): SparseEngineFactory {
  const memoryLimit = memoryLimitOf(options);
  return async (setup) => {
    checkSetup(setup, checkBoardSize);
    return new HashLifeEngine(setup, new Nodes(memoryLimit));
  };
}

class HashLifeEngine implements SparseEngine {
  readonly kind = 'cpu';
  readonly renderer = null;
  readonly seams = [{ x: 0, y: 0 }];
  readonly width: number;
  readonly height: number;
  rule: Rule;
  generation: number;

  readonly #nodes: Nodes;
  readonly #level: number;
  readonly #board: Pin;
  readonly #marked: Pin;
  readonly #changes: Pin;
  readonly #leaper: Leaper;
  readonly #queue = new TaskQueue();
  #isDisposed = false;

  constructor(setup: BoardSetup, nodes: Nodes) {
    this.width = setup.width;
    this.height = setup.height;
    this.rule = setup.rule ?? CONWAY;
    this.generation = setup.generation ?? 0;
    this.#nodes = nodes;
    this.#level = levelFor(setup);
    [this.#board, this.#marked, this.#changes] = [nodes.pin(), nodes.pin(), nodes.pin()];
    this.#leaper = new Leaper(nodes, { width: this.width, height: this.height }, this.#board, this.rule);
  }

  setRule(rule: Rule): Promise<void> {
    return this.#inTurn(() => {
      checkRule(rule);
      this.#leaper.setRule(rule);
      this.rule = rule;
    });
  }

  setGeneration(generation: number): Promise<void> {
    return this.#inTurn(() => {
      checkGeneration(generation);
      this.generation = generation;
    });
  }

  step(generations = 1, options: StepOptions = {}): Promise<void> {
    return this.#inTurn(async () => {
      checkStep(generations, this);
      checkStepOptions(options);
      const end = this.generation + generations;
      const breather = new Breather(options);
      const breathe = async (): Promise<void> => {
        await breather.breathe(1 - (end - this.generation) / generations);
        this.#checkNotDisposed();
      };
      await (options.onTurnovers ? this.#countUpTo(end, breathe, options.onTurnovers) : this.#jumpTo(end, breathe));
    });
  }

  stepAndCount(options?: TaskOptions): Promise<Turnover> {
    return stepAndCount(this, options);
  }

  async population(options?: TaskOptions): Promise<number> {
    checkOptions(options);
    return this.#inTurn(() => countCells(this.#nodes, this.#square()));
  }

  async hash(options?: TaskOptions): Promise<string> {
    checkOptions(options);
    const pieces = async function* (bands: AsyncIterable<readonly Patch[]>): AsyncGenerator<Patch> {
      for await (const band of bands) yield* band;
    };
    return this.#inTurn(() => hashBands(pieces(this.#piecesOf(this.#board, options))));
  }

  bands(options?: TaskOptions): AsyncIterable<Patch> {
    return bandsOfPieces(this, options);
  }

  async *bandsInPieces(options?: TaskOptions): AsyncIterable<readonly Patch[]> {
    checkOptions(options);
    await this.#inTurn(() => undefined);
    yield* this.#piecesOf(this.#board, options);
  }

  async read(wanted: Rect): Promise<Bitmap> {
    const region = regionToRead(wanted, this);
    return this.#inTurn(() => {
      const cells = new Bitmap(region.width, region.height);
      for (const { onBoard, offset } of cutAtEdges(region, this)) {
        cells.write(offset, cellsOfSquare(this.#nodes, this.#square(), onBoard));
      }
      return cells;
    });
  }

  async liveBox(wanted: Rect): Promise<Rect | null> {
    const region = regionToRead(wanted, this);
    const nodes = this.#nodes;
    return this.#inTurn(() => {
      const boxes = [...cutAtEdges(region, this)].flatMap(({ onBoard, offset }) => {
        const box = boxOf(nodes, this.#square(nodes.make(() => crop(nodes, this.#square(), onBoard))));
        return box ? translate(box, region.x + offset.x - onBoard.x, region.y + offset.y - onBoard.y) : [];
      });
      return boundingRect(boxes);
    });
  }

  readTree(corner: Point, level: number): Promise<CellTree> {
    const nodes = this.#nodes;
    return this.#inTurn(() =>
      treeOfSquare(nodes, { node: nodes.make(() => squareAt(nodes, this.#square(), corner, level)), level }),
    );
  }

  async write(at: Point, cells: Bitmap, mode: WriteMode = 'copy'): Promise<void> {
    const region = regionToWrite(at, cells, mode, this);
    return this.#inTurn(() => this.#write(region, cells, mode));
  }

  async writeTree(at: Point, tree: CellTree, part: Rect): Promise<void> {
    const region = regionToRead({ ...part, x: at.x, y: at.y }, this);
    const nodes = this.#nodes;
    return this.#inTurn(() =>
      this.#edit((board) => this.#combine(board, wrapOnto(nodes, squareOfTree(nodes, tree), part, region, this), 'or')),
    );
  }

  async clear(options: FillOptions = {}): Promise<void> {
    const region = regionToFill(options, this);
    return this.#inTurn(() => {
      options.signal?.throwIfAborted();
      this.#edit((board) => this.#without(board, region));
    });
  }

  async randomize(soup: Soup, options: FillOptions = {}): Promise<void> {
    checkSoup(soup);
    if (soup.density === 0) return this.clear(options);
    const [region, { density, seed }] = [regionToFill(options, this), soup];
    if (region.width * region.height > 0) checkSoupFitsHashLife(region, density, this.#nodes.budget);
    return this.#inTurn(async () => {
      const breather = new Breather(options);
      let cellsDone = 0;
      for (const { onBoard } of cutAtEdges(region, this)) {
        for (const piece of cutAlongGrid(onBoard, SOUP_PIECE)) {
          await breather.breathe(cellsDone / (region.width * region.height));
          this.#write(piece, soupCells({ density, seed }, piece), 'copy');
          cellsDone += piece.width * piece.height;
        }
      }
    });
  }

  mark(): Promise<void> {
    return this.#inTurn(() => {
      this.#marked.node = this.#board.node;
    });
  }

  async *changesSinceMark(options?: TaskOptions): AsyncIterable<readonly Patch[]> {
    await this.#inTurn(() => {
      this.#changes.node = this.#nodes.make(() => this.#combine(this.#marked.node, this.#board.node, 'xor'));
    });
    try {
      yield* this.#piecesOf(this.#changes, options);
    } finally {
      this.#changes.node = EMPTY;
    }
  }

  dispose(): void {
    this.#isDisposed = true;
  }

  async #jumpTo(end: number, breathe: () => Promise<void>): Promise<void> {
    while (this.generation < end) {
      await breathe();
      this.generation += this.#leaper.skipCycles(end - this.generation);
      if (this.generation < end) await this.#leap(end - this.generation, breathe);
    }
  }

  async #countUpTo(end: number, breathe: () => Promise<void>, tell: (turnovers: Turnover[]) => void): Promise<void> {
    const nodes = this.#nodes;
    const turnovers: Turnover[] = [];
    let population = countCells(nodes, this.#square());
    try {
      while (this.generation < end) {
        await breathe();
        await this.#leap(1, breathe);
        const births = countCells(nodes, this.#square(), this.#leaper.before.node);
        const deaths = countCells(nodes, this.#square(this.#leaper.before.node), this.#board.node);
        population += births - deaths;
        if (turnovers.push({ population, births, deaths }) === MOST_TURNOVERS) tell(turnovers.splice(0));
      }
    } finally {
      if (turnovers.length > 0) tell(turnovers);
    }
  }

  async #leap(most: number, breathe: () => Promise<void>): Promise<void> {
    const generations = await this.#leaper.leap(most, breathe);
    this.generation += generations;
  }

  async *#piecesOf(cells: Pin, task?: TaskOptions): AsyncGenerator<Patch[]> {
    const breather = new Breather(task);
    for (const band of cutAlongGrid(wholeRect(this), { width: this.width, height: BAND_HEIGHT })) {
      await breather.breathe(band.y / this.height);
      const pieces = piecesOfBand(this.#nodes, this.#square(cells.node), band);
      if (pieces.length > 0) yield pieces;
    }
  }

  #write(region: Rect, cells: Bitmap, mode: WriteMode): void {
    this.#edit((board) => {
      let result = mode === 'copy' ? this.#without(board, region) : board;
      for (const { onBoard, offset } of cutAtEdges(region, this)) {
        const written = squareOfCells(this.#nodes, cells, { ...onBoard, ...offset }, onBoard, this.#level);
        result = this.#combine(result, written, mode === 'copy' ? 'or' : mode);
      }
      return result;
    });
  }

  #without(board: Node, region: Rect): Node {
    let rest = board;
    for (const { onBoard } of cutAtEdges(region, this)) {
      rest = this.#combine(rest, crop(this.#nodes, this.#square(rest), onBoard), 'erase');
    }
    return rest;
  }

  #edit(change: (board: Node) => Node): void {
    this.#leaper.noteEdit();
    this.#board.node = this.#nodes.make(() => change(this.#board.node));
  }

  #combine(under: Node, over: Node, how: Combination): Node {
    return combine(this.#nodes, this.#level, under, over, how);
  }

  #square(node = this.#board.node): Square {
    return { node, level: this.#level };
  }

  #checkNotDisposed(): void {
    if (this.#isDisposed) throw new TorusLifeError('This engine has been disposed.');
  }

  #inTurn<Result>(task: () => Result | Promise<Result>): Promise<Result> {
    return this.#queue.run(() => {
      this.#checkNotDisposed();
      return task();
    });
  }
}
