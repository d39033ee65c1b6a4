/**
 * Finds the objects in a window. It is run on in rounds, each twice as long as the last, and after each the sieve tries
 * the cells that are still unexplained. Four generations explain nearly all of ash. A spaceship is found then too, but
 * keeps its window running to the longest period, since it may yet prove to be part of an oscillator.
 */
import { grow, type Point, type Size, wholeRect } from '../../core/geometry.ts';
import { fillNewEngine } from '../../core/new-engine.ts';
import { Breather, type TaskOptions } from '../../core/task.ts';
import { openCpu } from '../../engines/cpu/open.ts';
import { MAX_OBJECT_PERIOD } from './limits.ts';
import { FIRST_ROUND, type Find, Sieve } from './sieve.ts';
import type { Window } from './window.ts';

/** Every object that has a cell in the window's region. Others from its rim come too, but are not to be trusted. */
export async function searchWindow(window: Window, { signal }: TaskOptions): Promise<Find[]> {
  const { cells, rule } = window;
  const watched = grow(wholeRect(cells), -MAX_OBJECT_PERIOD);
  const sieve = new Sieve(window, cells.crop(watched), new Breather({ signal }));
  const setup = { width: cells.width, height: cells.height, rule };
  const engine = await fillNewEngine(openCpu({ threads: 1 }), setup, { signal }, (made) =>
    made.write(wholeRect(cells), cells),
  );
  try {
    for (let round = FIRST_ROUND; round <= MAX_OBJECT_PERIOD && sieve.hasSeeds(); round *= 2) {
      sieve.startRound(round);
      while (engine.generation < round) {
        await engine.step(1, { signal });
        await sieve.add(await engine.read(watched));
      }
      await sieve.endRound();
    }
    await sieve.tryTrailingGroups();
  } finally {
    engine.dispose();
  }
  return sieve.finds();
}

/** The cell of an object that comes first in reading order, from the top left of the window's region. */
export function anchorOf({ x, y, figure }: Find): Point {
  return { x: x + figure.points[0].x, y: y + figure.points[0].y };
}

export function isAnchoredIn({ width, height }: Size, find: Find): boolean {
  const { x, y } = anchorOf(find);
  return x >= 0 && x < width && y >= 0 && y < height;
}
