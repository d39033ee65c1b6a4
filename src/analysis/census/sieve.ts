/**
 * Chooses which cells to try together. The envelope is every cell that has lived since the search began, and a piece is
 * a part of it whose cells touch. A group of pieces is tried alone: if its cells come back, they are objects.
 *
 * An object may have several pieces, and a stranger may lie as near to it as they do to each other. So each round tries
 * several groupings. A larger find replaces those within it: the block that a table needs is no longer counted as one.
 */
import { Bitmap, CELLS_PER_WORD, copyBitmap, lowestBit } from '../../core/bitmap.ts';
import type { Point } from '../../core/geometry.ts';
import type { Breather } from '../../core/task.ts';
import { GroupTaker, REACH, type Reach } from './groups.ts';
import { Judge } from './judge.ts';
import { mayComeBack } from './screen.ts';
import type { Figure, TrialResult } from './trial.ts';
import type { Window } from './window.ts';

export const FIRST_ROUND = 4;
const ROWS_PER_BREATH = 16;

/** A figure, and where its plane's origin lies from the top left of the window's region. */
export interface Find extends Point {
  readonly figure: Figure;
}

const RULED_OUT: TrialResult = { comesBack: false, strayBirths: [] };

export class Sieve {
  readonly #window: Window;
  readonly #judge: Judge;
  readonly #breather: Breather;
  readonly #cells: Bitmap;
  readonly #envelope: Bitmap;
  /** The live cells that are not yet accounted for. */
  readonly #seeds: Bitmap;
  /** The pieces that have not come back in this round. */
  readonly #loose: Bitmap;
  /** Dead cells where one piece prevents the birth that another would have alone. They touch both. */
  readonly #bridges: Point[] = [];
  /** A cell of each group that has just laid a bridge. */
  readonly #needy: Point[] = [];
  readonly #finds: Find[] = [];
  /** How many of those are from the first round's single pieces. */
  #firstFinds = 0;
  /** The generation at which the current round ends. */
  #round = 0;
  /** This round's generations. Every period up to the last has a multiple among them. */
  #frames: Bitmap[] = [];

  constructor(window: Window, cells: Bitmap, breather: Breather) {
    this.#window = window;
    this.#judge = Judge.of(window.rule);
    this.#breather = breather;
    this.#cells = cells;
    this.#envelope = copyBitmap(cells);
    this.#seeds = copyBitmap(cells);
    this.#loose = new Bitmap(cells.width, cells.height);
  }

  hasSeeds(): boolean {
    return !this.#seeds.isEmpty();
  }

  startRound(round: number): void {
    this.#round = round;
    this.#frames = [];
    this.#loose.words.fill(0);
  }

  add(frame: Bitmap): Promise<void> {
    this.#frames.push(frame);
    const { words } = frame;
    const covered = this.#envelope.words;
    for (let index = 0; index < words.length; index++) covered[index] = (covered[index] ?? 0) | (words[index] ?? 0);
    return this.#breather.breathe();
  }

  async endRound(): Promise<void> {
    await this.#tryPieces();
    if (this.#round === FIRST_ROUND) this.#firstFinds = this.#finds.length;
    while (this.#needy.length > 0) await this.#tryBridgedPieces();
    await this.#tryLoosePieces();
    await this.#tryNeighbourhoods(REACH.sharingNeighbour);
  }

  tryTrailingGroups(): Promise<void> {
    return this.#tryNeighbourhoods(REACH.trailing);
  }

  /** Of two finds that share a cell, the larger stands, or else the later. */
  finds(): Find[] {
    const { rim } = this.#window;
    const claimed = new Bitmap(this.#cells.width, this.#cells.height);
    const claim = ({ x, y, figure: { points } }: Find): boolean => {
      if (points.some((point) => claimed.get(rim + x + point.x, rim + y + point.y))) return false;
      for (const point of points) claimed.set(rim + x + point.x, rim + y + point.y);
      return true;
    };
    const later = this.#finds.slice(this.#firstFinds).reverse();
    const standing = later.sort((a, b) => b.figure.points.length - a.figure.points.length).filter(claim);
    // Nearly all are first finds. Those share no cell, and a later group holds all of one or none, so one cell tells.
    const isUnclaimed = ({ x, y, figure: { points } }: Find): boolean =>
      !claimed.get(rim + x + points[0].x, rim + y + points[0].y);
    return standing.concat(this.#finds.slice(0, this.#firstFinds).filter(isUnclaimed));
  }

  #tryPieces(): Promise<void> {
    return this.#forEachSeed(this.#envelope, REACH.touching, (groups, x, y) => {
      // Envelopes only grow, so a piece that is too large will never be part of an object.
      if (!groups.take(x, y)) return groups.eraseFrom(this.#seeds);
      // In the first round the judge knows nearly every piece already, so the screen would cost more than it saves.
      const result = this.#round === FIRST_ROUND ? this.#try(groups, x, y) : this.#screenAndTry(groups, x, y);
      this.#followUp(result, groups, x, y);
    });
  }

  /** A piece with just those that it needs, as a table with its block. */
  #tryBridgedPieces(): Promise<void> {
    const bridged = copyBitmap(this.#envelope);
    for (const { x, y } of this.#bridges) bridged.set(x, y);
    const groups = new GroupTaker(bridged, REACH.touching, this.#window.maxSide);
    for (const { x, y } of this.#needy.splice(0)) {
      if (!groups.isRemaining({ x, y }) || !groups.take(x, y)) continue;
      const result = this.#screenAndTry(groups, x, y);
      if (result.comesBack) groups.eraseFrom(this.#loose);
      this.#followUp(result, groups, x, y);
    }
    return this.#breather.breathe();
  }

  /** A spaceship with its sparks, which it does not need. */
  #tryLoosePieces(): Promise<void> {
    return this.#forEachSeed(this.#loose, REACH.sharingNeighbour, (groups, x, y) => {
      if (groups.take(x, y)) this.#screenAndTry(groups, x, y);
    });
  }

  /** A piece with all that lie near it. If they come back together, no later generation can tell more about them. */
  #tryNeighbourhoods(reach: Reach): Promise<void> {
    return this.#forEachSeed(this.#envelope, reach, (groups, x, y) => {
      if (!groups.take(x, y)) return;
      const result = this.#screenAndTry(groups, x, y);
      if (result.comesBack && !result.travels) groups.eraseFrom(this.#seeds);
    });
  }

  /** Notes what the trial of some touching cells means for the later ones. */
  #followUp(result: TrialResult, groups: GroupTaker, x: number, y: number): void {
    if (result.comesBack) {
      // Neighbours whose periods do not divide the first round may meet in a later one.
      if (!result.travels && FIRST_ROUND % result.period === 0) groups.eraseFrom(this.#seeds);
      return;
    }
    groups.addTo(this.#loose);
    if (result.strayBirths.length === 0 || !mayComeBack(groups, this.#cells, this.#frames)) return;
    for (const birth of result.strayBirths) this.#bridges.push({ x: x + birth.x, y: y + birth.y });
    this.#needy.push({ x, y });
  }

  #screenAndTry(groups: GroupTaker, x: number, y: number): TrialResult {
    return mayComeBack(groups, this.#cells, this.#frames) ? this.#try(groups, x, y) : RULED_OUT;
  }

  #try(groups: GroupTaker, x: number, y: number): TrialResult {
    const { rim } = this.#window;
    const result = this.#judge.judge(groups, x, y, this.#cells, this.#round);
    if (result.comesBack) for (const figure of result.figures) this.#finds.push({ x: x - rim, y: y - rim, figure });
    return result;
  }

  /** Visits the seeds on some ground. Each visit must take the seed's group, whose other seeds are then passed over. */
  async #forEachSeed(ground: Bitmap, reach: Reach, visit: SeedVisitor): Promise<void> {
    if (!this.hasSeeds()) return;
    const groups = new GroupTaker(ground, reach, this.#window.maxSide);
    const { height } = ground;
    for (let top = 0; top < height; top += ROWS_PER_BREATH) {
      await this.#breather.breathe();
      for (let y = top; y < Math.min(top + ROWS_PER_BREATH, height); y++) this.#visitRow(y, groups, visit);
    }
  }

  #visitRow(y: number, groups: GroupTaker, visit: SeedVisitor): void {
    const { words, wordsPerRow } = this.#seeds;
    for (let column = 0, index = y * wordsPerRow; column < wordsPerRow; column++, index++) {
      for (;;) {
        const untried = (words[index] ?? 0) & (groups.remaining[index] ?? 0);
        if (untried === 0) break;
        visit(groups, column * CELLS_PER_WORD + lowestBit(untried), y);
      }
    }
  }
}

type SeedVisitor = (groups: GroupTaker, x: number, y: number) => void;
