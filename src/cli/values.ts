import type { CellAtGeneration } from '../analysis/comparison/comparison.ts';
import type { SeedRange } from '../analysis/sweep/plan.ts';
import { InputError } from '../core/errors.ts';
import type { Rect } from '../core/geometry.ts';
import { checkUnambiguous, parseFraction, parseShare, parseWholeNumber, parseWholeNumbers } from '../core/numbers.ts';
import { MAX_SEED } from '../core/soup.ts';
import { quote } from '../core/text.ts';

const BYTES_PER_UNIT: Record<string, number> = { k: 2 ** 10, m: 2 ** 20, g: 2 ** 30, t: 2 ** 40 };
/** Only in the likes of 1,000 does a leading zero show that it is one number. */
const LIST_OR_THOUSANDS = /\d[, ]+[1-9]/;

export function parseRegion(text: string): Rect {
  return parseWholeNumbers('--region', text, ['x', 'y', 'width', 'height']);
}

export function parsePlaneRegion(text: string): Rect {
  return parseWholeNumbers('--on-plane', text, ['x', 'y', 'width', 'height']);
}

export function parseFault(text: string): CellAtGeneration {
  return parseWholeNumbers('--inject-fault', text, ['generation', 'x', 'y']);
}

/** `earlier` are those of the same option, if it is repeated. */
export function parseDensities(text: string, earlier: readonly number[] = []): number[] {
  return [...earlier, ...text.split(',').map((part) => parseShare('Each density in --random', part))];
}

/** Only FIRST-LAST, since 1000 may be one seed or a thousand. */
export function parseSeeds(text: string): SeedRange {
  if (LIST_OR_THOUSANDS.test(text)) {
    throw new InputError(
      `--seeds is ambiguous: ${quote(text)} could hold a list, a range or thousands. Write FIRST-LAST in plain digits, ` +
        'such as 1-100.',
    );
  }
  const [first = '', last, ...more] = text.split('-');
  if (last === undefined && /^\s*\d[\d,_ e]*$/i.test(first)) {
    const lone = parseWholeNumber('--seeds', first, 0, MAX_SEED);
    throw new InputError(
      `--seeds is ambiguous: ${quote(text)} could be one seed or a number of seeds. Write FIRST-LAST: ` +
        `${lone}-${lone} for that seed alone${lone > 1 ? `, or 1-${lone} for so many` : ''}.`,
    );
  }
  if (!first.trim() || !last?.trim() || more.length > 0) {
    throw new InputError(`--seeds must be FIRST-LAST, such as 1-100, not ${quote(text)}.`);
  }
  const least = parseWholeNumber('The first seed in --seeds', first, 0, MAX_SEED);
  return { first: least, last: parseWholeNumber('The last seed in --seeds', last, least, MAX_SEED) };
}

export function parseScale(text: string): number {
  const scale = parseFraction('--scale', text);
  if (Number.isNaN(scale)) throw new InputError(`--scale must be a number such as 4, 0.5 or 1/16, not ${quote(text)}.`);
  return scale;
}

/** Takes 512M, 512MB and 512MiB alike. */
export function parseMemory(text: string): number {
  const [, amount = '', unit = ''] = /^(\d+(?:\.\d+)?) ?([kmgt])(?:i?b)?$/.exec(text.trim().toLowerCase()) ?? [];
  // 2.048M may well mean 2,048 MiB, but no GPU has the 1,125 GiB that 1.125G would then be.
  if (unit === 'k' || unit === 'm') checkUnambiguous('--memory', amount);
  const bytes = Math.floor(Number(amount) * (BYTES_PER_UNIT[unit] ?? 0));
  if (bytes > 0 && Number.isSafeInteger(bytes)) return bytes;
  throw new InputError(`--memory must be an amount with a unit, such as 512MiB or 8GiB, not ${quote(text)}.`);
}
