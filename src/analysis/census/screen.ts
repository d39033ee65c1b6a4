/**
 * Spares most of a chaotic board its trials. Whatever comes back has, in some later frame, as many cells as at first,
 * spread over its rows in the same way. That is told from a few words of each frame.
 */
import { type Bitmap, CELLS_PER_WORD, countBits } from '../../core/bitmap.ts';
import { type GroupTaker, NUMBERS_PER_RUN, partOfRun } from './groups.ts';

/** For the group that was last taken. False is certain, and true is only likely. */
export function mayComeBack(group: GroupTaker, first: Bitmap, frames: readonly Bitmap[]): boolean {
  const wanted = profileOf(group, first);
  return frames.some((frame) => profileOf(group, frame) === wanted);
}

/** A number that moving the cells leaves as it is: their variance down the rows, scaled to be whole, plus their count. */
function profileOf({ runs, length }: GroupTaker, { words, wordsPerRow }: Bitmap): number {
  const firstRow = runs[0] ?? 0;
  let count = 0;
  let sum = 0;
  let sumOfSquares = 0;
  for (let at = 0; at < length; at += NUMBERS_PER_RUN) {
    const y = runs[at] ?? 0;
    const from = runs[at + 1] ?? 0;
    const to = runs[at + 2] ?? 0;
    for (let x = from & ~31; x < to; x += CELLS_PER_WORD) {
      const live = countBits((words[y * wordsPerRow + (x >> 5)] ?? 0) & partOfRun(x, from, to));
      count += live;
      sum += live * (y - firstRow);
      sumOfSquares += live * (y - firstRow) * (y - firstRow);
    }
  }
  return count * sumOfSquares - sum * sum + count;
}
