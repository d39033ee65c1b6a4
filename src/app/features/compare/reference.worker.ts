import { expose, transfer } from 'comlink';
import { runReferenceHere } from '../../../analysis/comparison/reference.ts';
import { Bitmap } from '../../../core/bitmap.ts';
import type { Rule } from '../../../core/rule.ts';

/** A bitmap as it arrives in a message, without its methods. */
type SentBitmap = Pick<Bitmap, 'width' | 'height' | 'words'>;

async function run(
  { width, height, words }: SentBitmap,
  rule: Rule,
  generations: number,
  onProgress: (fraction: number) => void,
): Promise<{ words: Bitmap['words']; seconds: number }> {
  const { cells, seconds } = await runReferenceHere(new Bitmap(width, height, words), rule, generations, {
    onProgress,
  });
  return transfer({ words: cells.words, seconds }, [cells.words.buffer]);
}

export type ReferenceWorker = typeof run;

expose(run);
