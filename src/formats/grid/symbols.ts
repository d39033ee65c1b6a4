/** What may stand for a cell in a grid. */
import type { RunBatch } from '../runs.ts';

export const DEAD_SYMBOLS = '0._·□○░-';
export const LIVE_SYMBOLS = '1Oo*#Xx@■█●';
export const SYMBOLS = LIVE_SYMBOLS + DEAD_SYMBOLS;
/** Stands for a field with nothing in it. */
export const EMPTY = ' ';
/** Stands for whatever is no cell. */
export const STRANGER = '?';

const IS_LIVE = new Uint8Array(2 ** 16);
for (const symbol of LIVE_SYMBOLS) IS_LIVE[symbol.charCodeAt(0)] = 1;

export function hasLiveCell(cells: string): boolean {
  return [...LIVE_SYMBOLS].some((symbol) => cells.includes(symbol));
}

/** Adds the live cells of a row that starts at (left, y). */
export function addRuns(cells: string, left: number, y: number, runs: Pick<RunBatch, 'add'>): void {
  for (let x = 0; x < cells.length; x++) {
    const start = x;
    while (x < cells.length && IS_LIVE[cells.charCodeAt(x)]) x++;
    if (x > start) runs.add(left + start, y, x - start);
  }
}
