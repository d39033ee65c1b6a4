/** The `cells` of a link: RLE runs without a header or line breaks, counted from the board's top left. */
import type { Patch } from '../core/board.ts';
import { InputError } from '../core/errors.ts';
import type { Size } from '../core/geometry.ts';
import type { TaskOptions } from '../core/task.ts';
import { formatSize } from '../core/text.ts';
import { ORIGIN } from '../formats/pattern.ts';
import { readPattern } from '../formats/read.ts';
import { encodeRuns } from '../formats/rle/write.ts';
import { bandsToRuns } from '../formats/runs.ts';
import type { PatchSource } from '../simulation/actions.ts';

/** Null, as soon as that is clear, if they take more than `longest` characters. */
export async function encodeCells(
  bands: AsyncIterable<Patch> | Iterable<Patch>,
  longest: number,
  task?: TaskOptions,
): Promise<string | null> {
  let text = '';
  for await (const bytes of encodeRuns(bandsToRuns(bands, task), ORIGIN)) {
    text += new TextDecoder().decode(bytes).replace(/[\n!]/g, '');
    if (text.length > longest) return null;
  }
  return text;
}

export async function decodeCells(runs: string, board: Size): Promise<PatchSource> {
  if (/\d$/.test(runs)) throw new InputError('Its cells end in a number, so it seems to be cut short.');
  const pattern = await readPattern(`#CXRLE Pos=0,0\nx = 0, y = 0\n${runs}!`);
  const { x, y, width, height } = pattern.bounds;
  if (x + width > board.width || y + height > board.height) {
    throw new InputError(`Its cells do not fit the ${formatSize(board)} board.`);
  }
  return (task: TaskOptions) => pattern.patches(task);
}
