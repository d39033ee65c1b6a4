/** A sweep runs one soup for each pair of a density and a seed, until it settles. */
import { checkBoardSize, checkWholeNumber } from '../../core/checks.ts';
import type { EngineFactory } from '../../core/engine.ts';
import { InputError } from '../../core/errors.ts';
import type { Size } from '../../core/geometry.ts';
import type { Rule } from '../../core/rule.ts';
import { MAX_SEED, type Soup } from '../../core/soup.ts';
import type { TaskOptions } from '../../core/task.ts';
import { formatCount } from '../../core/text.ts';
import { type CpuOptions, checkThreads } from '../../engines/cpu/options.ts';
import { checkCensusRule } from '../census/limits.ts';
import type { Census } from '../census/objects.ts';
import type { Settled } from '../settling/settled.ts';

/** Days of work and gigabytes of rows even for small soups, so a larger number is likely a slip. */
export const MAX_SOUPS = 100_000_000;

/** Both ends are included. */
export interface SeedRange {
  readonly first: number;
  readonly last: number;
}

export interface SweepOptions extends Size, CpuOptions, TaskOptions {
  /** Conway's by default. */
  readonly rule?: Rule;
  readonly densities: readonly number[];
  readonly seeds: SeedRange;
  /** The cap for each soup. */
  readonly generations: number;
  /** Whether to count the objects that each soup leaves. */
  readonly census?: boolean;
  /** Runs the soups one after another on these engines, rather than side by side on the fast CPU engine. */
  readonly createEngine?: EngineFactory;
}

/** The population and the census are those of the settled generation, or of the cap. */
export interface SoupResult extends Soup {
  /** Null if the cap came first. */
  readonly settled: Settled | null;
  readonly population: number;
  readonly census?: Census;
}

export function countSoups({ densities, seeds }: Pick<SweepOptions, 'densities' | 'seeds'>): number {
  return densities.length * (seeds.last - seeds.first + 1);
}

/** Refuses what can be refused without an engine. */
export function checkSweep(options: SweepOptions): void {
  const { densities, seeds, rule } = options;
  checkBoardSize(options);
  checkWholeNumber('The number of generations', options.generations);
  checkThreads(options.threads);
  checkWholeNumber('The first seed', seeds.first, 0, MAX_SEED);
  checkWholeNumber('The last seed', seeds.last, seeds.first, MAX_SEED);
  checkDensities(densities);
  if (options.census && rule) checkCensusRule(rule);
  if (countSoups(options) <= MAX_SOUPS) return;
  throw new InputError(
    `A sweep of ${formatCount(countSoups(options))} soups is past the limit of ${formatCount(MAX_SOUPS)}. ` +
      'Choose fewer seeds or densities.',
  );
}

function checkDensities(densities: readonly number[]): void {
  if (densities.length === 0) throw new InputError('A sweep needs at least one density.');
  const seen = new Set<number>();
  for (const density of densities) {
    if (!(density >= 0 && density <= 1)) throw new InputError(`The densities must be from 0 to 1, not ${density}.`);
    if (seen.has(density))
      throw new InputError(`The density ${density} is given twice, so its soups would count twice.`);
    seen.add(density);
  }
}
