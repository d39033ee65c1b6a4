import { isSameSize, type Size, wholeRect } from '../../core/geometry.ts';
import type { Differences } from './differences.ts';
import type { EnginePair, WindowPair } from './engine-pair.ts';
import type { WindowPicker } from './windows.ts';

/** Each frame of the page's result reads all that is kept, so of a larger board only windows are. */
const MOST_CELLS_KEPT_WHOLE = 2 ** 24;
const MOST_DIFFERENCES_KEPT = 32;

/** What can be shown of one checked generation, after the engines have gone. */
export interface KeptCells {
  readonly generation: number;
  /** The whole board, or the reference's windows and some on the differences. They do not overlap. */
  readonly windows: readonly WindowPair[];
  readonly differences: Differences;
}

export async function keepCells(pair: EnginePair, differences: Differences, picker: WindowPicker): Promise<KeptCells> {
  const firstCells = differences.squares.slice(0, MOST_DIFFERENCES_KEPT).map(({ firstCell }) => firstCell);
  const isSmall = pair.cpu.width * pair.cpu.height <= MOST_CELLS_KEPT_WHOLE;
  const windows: WindowPair[] = [];
  for (const area of isSmall ? [wholeRect(pair.cpu)] : picker.pick(pair.gpu.seams, firstCells)) {
    windows.push(await pair.read(area));
  }
  return { generation: pair.generation, windows, differences };
}

export function isKeptWhole({ windows }: KeptCells, board: Size): boolean {
  return windows.some(({ cpu }) => isSameSize(cpu, board));
}
