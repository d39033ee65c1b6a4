/** Remembers the results of trials. A hundred thousand groups of ash are a few hundred different ones, so few need a trial. */
import type { Bitmap } from '../../core/bitmap.ts';
import { GOLDEN_STEP } from '../../core/mix.ts';
import { copyRule, isSameRule, type Rule } from '../../core/rule.ts';
import { type Symmetry, symmetriesOf } from './grid.ts';
import { type GroupTaker, NUMBERS_PER_RUN } from './groups.ts';
import { MAX_OBJECT_SIDE } from './limits.ts';
import { cellAt } from './shape.ts';
import { type Group, type TrialResult, tryAlone } from './trial.ts';

/** In a chaotic board no group is seen twice, so all is forgotten once the keys add up to this many cells. */
const MOST_CELLS_REMEMBERED = 2 ** 19;

let latest: Judge | undefined;

export class Judge {
  readonly #rule: Rule;
  readonly #symmetries: readonly Symmetry[];
  /** By the hash of the key. Of two groups with one hash, the later is kept. */
  readonly #known = new Map<number, { readonly key: Int32Array; readonly result: TrialResult }>();
  /** The generations, and then each cell of the envelope: twice its number, and one more if it is alive. */
  readonly #key = new Int32Array(1 + MAX_OBJECT_SIDE ** 2);
  #cellsRemembered = 0;

  private constructor(rule: Rule) {
    this.#rule = copyRule(rule);
    this.#symmetries = symmetriesOf(rule);
  }

  /** One judge serves all of a thread's windows, and all the soups of a sweep. */
  static of(rule: Rule): Judge {
    if (!latest || !isSameRule(latest.#rule, rule)) latest = new Judge(rule);
    return latest;
  }

  /** Judges the group that was last taken, from an envelope of so many generations. The seed is the plane's origin. */
  judge(
    { runs, length }: GroupTaker,
    seedX: number,
    seedY: number,
    { words, wordsPerRow }: Bitmap,
    generations: number,
  ): TrialResult {
    const key = this.#key;
    let size = 0;
    let hash = generations;
    key[size++] = generations;
    for (let at = 0; at < length; at += NUMBERS_PER_RUN) {
      const y = runs[at] ?? 0;
      for (let x = runs[at + 1] ?? 0, to = runs[at + 2] ?? 0; x < to; x++) {
        const entry = 2 * cellAt(x - seedX, y - seedY) + (((words[y * wordsPerRow + (x >> 5)] ?? 0) >>> x) & 1);
        key[size++] = entry;
        hash = Math.imul(hash ^ entry, GOLDEN_STEP) ^ (hash >>> 15);
      }
    }
    // A map is quickest with keys of 31 bits.
    hash >>= 1;
    const known = this.#known.get(hash);
    if (known?.key.length === size && startsWith(key, known.key)) return known.result;
    return this.#learn(hash, key.slice(0, size));
  }

  #learn(hash: number, key: Int32Array): TrialResult {
    const result = tryAlone(groupOf(key), this.#rule, this.#symmetries);
    this.#cellsRemembered += key.length;
    if (this.#cellsRemembered > MOST_CELLS_REMEMBERED) {
      this.#known.clear();
      this.#cellsRemembered = key.length;
    }
    this.#known.set(hash, { key, result });
    return result;
  }
}

function startsWith(numbers: Int32Array, start: Int32Array): boolean {
  for (let index = 0; index < start.length; index++) if (numbers[index] !== start[index]) return false;
  return true;
}

function groupOf(key: Int32Array): Group {
  const cells: number[] = [];
  const envelope: number[] = [];
  for (let index = 1; index < key.length; index++) {
    const entry = key[index] ?? 0;
    envelope.push(entry >> 1);
    if (entry & 1) cells.push(entry >> 1);
  }
  return { cells, envelope, generations: key[0] ?? 0 };
}
