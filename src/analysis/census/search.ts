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
      while (engine.generation < round) {
        await engine.step(1, { signal });
        await search.cover(await engine.read(watched));
      }
      await search.tryGroups(REACH.touching, round);
      await search.tryGroups(REACH.sharingNeighbour, round);
    }
    await search.tryGroups(REACH.trailing, engine.generation);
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

  cover({ words }: Bitmap): Promise<void> {
    const covered = this.#envelope.words;
    for (let index = 0; index < words.length; index++) covered[index] = (covered[index] ?? 0) | (words[index] ?? 0);
    return this.#breather.breathe();
  }

  async tryGroups(reach: Reach, generations: number): Promise<void> {
    if (!this.hasSeeds()) return;
    const groups = new GroupTaker(this.#envelope, reach);
    const { height } = this.#cells;
    for (let top = 0; top < height; top += ROWS_PER_BREATH) {
      await this.#breather.breathe();
      for (let y = top; y < Math.min(top + ROWS_PER_BREATH, height); y++) this.#tryRow(y, groups, reach, generations);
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

  #tryRow(y: number, groups: GroupTaker, reach: Reach, generations: number): void {
    const { maxSide, rim } = this.#window;
    const { words, wordsPerRow } = this.#seeds;
    for (let column = 0, index = y * wordsPerRow; column < wordsPerRow; column++, index++) {
      for (;;) {
        const untried = (words[index] ?? 0) & (groups.remaining[index] ?? 0);
        if (untried === 0) break;
        const x = column * CELLS_PER_WORD + lowestBit(untried);
        const verdict = groups.take(x, y, maxSide) ? this.#judge.judge(groups, x, y, this.#cells, generations) : null;
        if (isFinal(verdict, reach)) groups.eraseFrom(this.#seeds);
        if (!verdict || !('figures' in verdict)) continue;
        for (const figure of verdict.figures) this.#finds.push({ x: x - rim, y: y - rim, figure });
      }
    }
  }
}

/** Whether a group need seed no more. One that is too large has no verdict. */
function isFinal(verdict: Verdict | null, reach: Reach): boolean {
  // Envelopes only grow, but what merely lies near a large group may still be found alone.
  if (!verdict) return reach === REACH.touching;
  // A spaceship may be on its way between two reflectors, and so be part of an oscillator.
  if (verdict.fate !== 'stays') return verdict.fate === 'ends';
  // Neighbours whose periods do not divide the first round may meet in a later one.
  return reach !== REACH.touching || FIRST_ROUND % verdict.period === 0;
}

/** The cell of an object that comes first in reading order, from the top left of the window's region. */
export function anchorOf({ x, y, figure }: Find): Point {
  return { x: x + figure.points[0].x, y: y + figure.points[0].y };
}

export function isAnchoredIn({ width, height }: Size, find: Find): boolean {
  const { x, y } = anchorOf(find);
  return x >= 0 && x < width && y >= 0 && y < height;
}
