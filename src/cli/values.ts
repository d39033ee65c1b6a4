import type { CellAtGeneration } from '../analysis/comparison/comparison.ts';
import { InputError } from '../core/errors.ts';
import type { Rect, Size } from '../core/geometry.ts';
import { parseFraction, parseSize, parseWholeNumbers } from '../core/numbers.ts';
import { quote } from '../core/text.ts';

const BYTES_PER_UNIT: Record<string, number> = { k: 2 ** 10, m: 2 ** 20, g: 2 ** 30, t: 2 ** 40 };

/** Golly writes a torus as `100,100`, which must not be taken for one number with its thousands marked. */
export function parseBoardSize(text: string): Size {
  if (!/^\d+[, ]+\d+$/.test(text.trim())) return parseSize(text);
  throw new InputError(
    `--size ${quote(text)} could be one number or two. Write it like 300x200, or 4096 for a square.`,
  );
}

export function parseRegion(text: string): Rect {
  return parseWholeNumbers('--region', text, ['x', 'y', 'width', 'height']);
}

export function parseFault(text: string): CellAtGeneration {
  return parseWholeNumbers('--inject-fault', text, ['generation', 'x', 'y']);
}

export function parseScale(text: string): number {
  const scale = parseFraction(text);
  if (Number.isNaN(scale)) throw new InputError(`--scale must be a number such as 4, 0.5 or 1/16, not ${quote(text)}.`);
  return scale;
}

/** Takes 512M, 512MB and 512MiB alike. */
export function parseMemory(text: string): number {
  const [, amount, unit = ''] = /^(\d+(?:\.\d+)?) ?([kmgt])(?:i?b)?$/.exec(text.trim().toLowerCase()) ?? [];
  const bytes = Math.floor(Number(amount) * (BYTES_PER_UNIT[unit] ?? 0));
  if (bytes > 0 && Number.isSafeInteger(bytes)) return bytes;
  throw new InputError(`--memory must be an amount with a unit, such as 512MiB or 8GiB, not ${quote(text)}.`);
}
