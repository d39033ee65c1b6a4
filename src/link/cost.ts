import { costOfGeneration } from '../core/engine.ts';
import { type Rect, type Size, sum } from '../core/geometry.ts';
import { formatAmount, formatSize } from '../core/text.ts';
import { type BoardRecord, type Edit, regionsOf, ruleSetBy } from '../simulation/history/history.ts';
import { recordOfLink } from './board.ts';
import type { Link } from './link.ts';

/** More than a 32,768² board, or more than a few seconds of a software driver's time, is much. */
export const MOST_CELLS_UNASKED = 2 ** 30;
const MOST_UPDATES_UNASKED = 2 ** 34;

/** What edits take, in cell updates: each cell that is written, each write however small, and compiling a rule. */
const UPDATES_PER_CELL_WRITTEN = 8;
const UPDATES_PER_WRITE = 2 ** 22;
const UPDATES_PER_RULE = 2 ** 30;
const UPDATES_PER_ENGINE = 2 ** 27;

/** What opening a link takes. One that is large, slow or racing must not be opened unasked. */
export interface LinkCost {
  /** Of each board on the way, the largest first. */
  readonly sizes: readonly [Size, ...Size[]];
  /** How many must be run. */
  readonly generations: number;
  /** How many must be made again. */
  readonly edits: number;
  readonly isLarge: boolean;
  readonly isSlow: boolean;
  /** Whether it runs so far past Max that each frame is slow, unless a jump takes memory for it. */
  readonly isRacing: boolean;
}

/** It unpacks the link's edits, and rejects if they are bad. */
export async function costOfLink(link: Link, defaultSize: Size): Promise<LinkCost> {
  const { size = defaultSize, generation = 0 } = link;
  const record = link.edits === undefined ? null : await recordOfLink(link, size);
  const edits = record?.edits.map(({ edit }) => edit) ?? [];
  const sizes: [Size, ...Size[]] = [size, ...edits.flatMap((edit) => (edit.kind === 'resize' ? [edit.size] : []))];
  const [largest] = sizes.sort((a, b) => cellsOf(b) - cellsOf(a));
  const steps = link.cells === undefined ? generation : 0;
  const updates = record ? updatesToRetell(record) : costOfGeneration(size) * steps;
  const stepsPerFrame = link.paused ? 0 : (link.speed?.generationsPerFrame ?? 0);
  return {
    sizes,
    generations: record ? record.generation - record.start.generation : steps,
    edits: edits.length,
    isLarge: cellsOf(largest) > MOST_CELLS_UNASKED,
    isSlow: updates > MOST_UPDATES_UNASKED,
    isRacing: costOfGeneration(largest) * stepsPerFrame > MOST_UPDATES_UNASKED,
  };
}

/** What to tell whoever is asked. `memory` is that of the largest board, such as "2 GiB of GPU memory". */
export function describeCost({ sizes, generations, edits, isSlow, isRacing }: LinkCost, memory: string): string {
  const work = formatAmount(generations, 'generation') + (edits > 0 ? ` with ${formatAmount(edits, 'edit')}` : '');
  const sentences = [
    `The ${formatSize(sizes[0])} board takes ${memory}.`,
    isSlow && `It must be run for ${work}, which can take long.`,
    isRacing && 'It goes on at a speed past Max, whose jumps can take hundreds of MiB more.',
  ];
  return sentences.filter(Boolean).join(' ');
}

function updatesToRetell({ start, edits, generation }: BoardRecord): number {
  let updates = updatesToWrite(start.patches);
  let board: Size = start;
  let reached = start.generation;
  for (const { edit, madeAt } of edits) {
    updates += costOfGeneration(board) * (madeAt - reached) + updatesToMake(edit, board);
    if (edit.kind === 'resize') board = edit.size;
    reached = madeAt;
  }
  return updates + costOfGeneration(board) * (generation - reached);
}

function updatesToMake(edit: Edit, board: Size): number {
  if (edit.kind === 'resize') {
    return UPDATES_PER_ENGINE + UPDATES_PER_CELL_WRITTEN * (cellsOf(board) + cellsOf(edit.size));
  }
  return Math.max(updatesToWrite(regionsOf(edit)), UPDATES_PER_WRITE) + (ruleSetBy(edit) ? UPDATES_PER_RULE : 0);
}

function updatesToWrite(regions: readonly Rect[]): number {
  return sum(regions.map((region) => UPDATES_PER_WRITE + UPDATES_PER_CELL_WRITTEN * cellsOf(region)));
}

function cellsOf({ width, height }: Size): number {
  return width * height;
}
