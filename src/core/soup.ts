import { checkShape } from './arguments.ts';
import { checkWholeNumber } from './checks.ts';
import { InputError } from './errors.ts';
import { GOLDEN_STEP, mix } from './mix.ts';

/** The recipe for a random board. It gives the same cells on every engine, driver and release. */
export interface Soup {
  /** The chance that a cell is alive, from 0 to 1. */
  readonly density: number;
  /** A whole number from 0 to 2³² − 1. */
  readonly seed: number;
}

export const DEFAULT_DENSITY = 1 / 3;
export const MAX_SEED = 2 ** 32 - 1;

export function checkSoup(soup: Soup): void {
  checkShape('The soup', soup, { density: 'number', seed: 'number' });
  const { density, seed } = soup;
  if (!(density >= 0 && density <= 1)) throw new InputError(`The density must be from 0 to 1, not ${density}.`);
  checkWholeNumber('The seed', seed, 0, MAX_SEED);
}

/** A cell lives if its 32-bit random number is below this, which is 2³² for a density of 1. */
export function soupThreshold(density: number): number {
  return Math.floor(density * 2 ** 32);
}

/**
 * Draws the cell's random number one binary digit at a time, until it differs from the threshold.
 * The 32 cells of a word take their digits from one hash, which lets the shader decide them together.
 */
export function isAliveInSoup({ density, seed }: Soup, x: number, y: number): boolean {
  if (density === 1) return true;
  const threshold = soupThreshold(density);
  const wordKey = mix(mix(mix(seed) + y) ^ mix(mix(~seed) + (x >> 5)));
  for (let place = 1; place <= 32; place++) {
    const digit = (mix(wordKey + place * GOLDEN_STEP) >>> (x & 31)) & 1;
    const thresholdDigit = (threshold >>> (32 - place)) & 1;
    if (digit !== thresholdDigit) return digit < thresholdDigit;
  }
  return false;
}
