/**
 * Finds the objects in a window.
 *
 * The window is run on, and every cell that lives meanwhile joins its envelope. A group of the envelope is tried alone:
 * if its cells come back, they are objects. Four generations settle nearly all of ash, gliders included. Whatever is
 * left seeds a further round of twice as many, until the longest period has been tried.
 *
 * Each round first tries cells that touch, and then cells that share a neighbour, as a table does with the block that
 * it needs. A larger group replaces what was found in it before: that block is then no longer counted as one.
 */
import { Bitmap, CELLS_PER_WORD, copyBitmap, lowestBit } from '../../core/bitmap.ts';
import { grow, type Point, type Size, wholeRect } from '../../core/geometry.ts';
import { fillNewEngine } from '../../core/new-engine.ts';
import { Breather, type TaskOptions } from '../../core/task.ts';
import { openCpu } from '../../engines/cpu/open.ts';
import { GroupTaker, REACH, type Reach } from './groups.ts';
import { Judge } from './judge.ts';
import { MAX_OBJECT_PERIOD } from './limits.ts';
import { mayComeBack } from './screen.ts';
import type { Figure, Verdict } from './trial.ts';
import type { Window } from './window.ts';

const FIRST_ROUND = 4;
const ROWS_PER_BREATH = 16;

/** A figure, and where its plane's origin lies from the top left of the window's region. */
export interface Find extends Point {
  readonly figure: Figure;
}

/** Every object that has a cell in the window's region. Others from its rim come too, but are not to be trusted. */
export async function searchWindow(window: Window, { signal }: TaskOptions): Promise<Find[]> {
  const { cells, rule } = window;
  const watched = grow(wholeRect(cells), -MAX_OBJECT_PERIOD);
  const search = new Search(window, cells.crop(watched), new Breather({ signal }));
  const setup = { width: cells.width, height: cells.height, rule };
  const engine = await fillNewEngine(openCpu({ threads: 1 }), setup, { signal }, (made) =>
    made.write(wholeRect(cells), cells),
  );
  try {
    for (let round = FIRST_ROUND; round <= MAX_OBJECT_PERIOD && search.hasSeeds(); round *= 2) {
      search.startRound(round);
      while (engine.generation < round) {
        await engine.step(1, { signal });
        await search.add(await engine.read(watched));
      }
      await search.tryGroups(REACH.touching);
      await search.tryGroups(REACH.sharingNeighbour);
    }
    await search.tryGroups(REACH.trailing);
  } finally {
    engine.dispose();
  }
  return search.finds();
}

class Search {
  readonly #window: Window;
  readonly #judge: Judge;
  readonly #breather: Breather;
  readonly #cells: Bitmap;
  readonly #envelope: Bitmap;
  /** The live cells that are not yet accounted for. */
  readonly #seeds: Bitmap;
  readonly #finds: Find[] = [];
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
  }

  hasSeeds(): boolean {
    return !this.#seeds.isEmpty();
  }

  startRound(round: number): void {
    this.#round = round;
    this.#frames = [];
  }

  add(frame: Bitmap): Promise<void> {
    this.#frames.push(frame);
    const { words } = frame;
    const covered = this.#envelope.words;
    for (let index = 0; index < words.length; index++) covered[index] = (covered[index] ?? 0) | (words[index] ?? 0);
    return this.#breather.breathe();
  }

  async tryGroups(reach: Reach): Promise<void> {
    if (!this.hasSeeds()) return;
    const groups = new GroupTaker(this.#envelope, reach, this.#window.maxSide);
    const { height } = this.#cells;
    for (let top = 0; top < height; top += ROWS_PER_BREATH) {
      await this.#breather.breathe();
      for (let y = top; y < Math.min(top + ROWS_PER_BREATH, height); y++) this.#tryRow(y, groups, reach);
    }
  }

  /** The later of two finds that share a cell is the one that stands. */
  finds(): Find[] {
    const { rim } = this.#window;
    const claimed = new Bitmap(this.#cells.width, this.#cells.height);
    return this.#finds.toReversed().filter(({ x, y, figure: { points } }) => {
      for (const point of points) if (claimed.get(rim + x + point.x, rim + y + point.y)) return false;
      for (const point of points) claimed.set(rim + x + point.x, rim + y + point.y);
      return true;
    });
  }

  #tryRow(y: number, groups: GroupTaker, reach: Reach): void {
    const { words, wordsPerRow } = this.#seeds;
    for (let column = 0, index = y * wordsPerRow; column < wordsPerRow; column++, index++) {
      for (;;) {
        const untried = (words[index] ?? 0) & (groups.remaining[index] ?? 0);
        if (untried === 0) break;
        this.#tryGroup(column * CELLS_PER_WORD + lowestBit(untried), y, groups, reach);
      }
    }
  }

  #tryGroup(x: number, y: number, groups: GroupTaker, reach: Reach): void {
    const { rim } = this.#window;
    if (!groups.take(x, y)) {
      // Envelopes only grow, so this is no object. But what merely lies near it may still be found alone.
      if (reach === REACH.touching) groups.eraseFrom(this.#seeds);
      return;
    }
    // In the first round, the judge knows nearly every group already.
    if (this.#round > FIRST_ROUND && !mayComeBack(groups, this.#cells, this.#frames)) return;
    const verdict = this.#judge.judge(groups, x, y, this.#cells, this.#round);
    if (!verdict) return;
    for (const figure of verdict.figures) this.#finds.push({ x: x - rim, y: y - rim, figure });
    if (isFinal(verdict, reach)) groups.eraseFrom(this.#seeds);
  }
}

/** Whether a group that came back need seed no more. */
function isFinal({ period, travels }: Verdict, reach: Reach): boolean {
  // A spaceship may be on its way between two reflectors, and so be part of an oscillator.
  if (travels) return false;
  // Neighbours whose periods do not divide the first round may meet in a later one.
  return reach !== REACH.touching || FIRST_ROUND % period === 0;
}

/** The cell of an object that comes first in reading order, from the top left of the window's region. */
export function anchorOf({ x, y, figure }: Find): Point {
  return { x: x + figure.points[0].x, y: y + figure.points[0].y };
}

export function isAnchoredIn({ width, height }: Size, find: Find): boolean {
  const { x, y } = anchorOf(find);
  return x >= 0 && x < width && y >= 0 && y < height;
}
