/** Numbers, sizes and quotations as messages show them. */
import type { Point, Size } from './geometry.ts';

/** "65,536": the same in every locale, so that messages can be searched for. */
export function formatCount(count: number): string {
  return count.toLocaleString('en-US');
}

/** "1 live cell" or "2,048 live cells", for a noun whose plural adds an s. */
export function formatAmount(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}

export function formatSize({ width, height }: Size): string {
  return `${formatCount(width)}×${formatCount(height)}`;
}

/** "12, 7" or "1,024, 512", which Go to cell takes as it stands. */
export function formatCell({ x, y }: Point): string {
  return `${formatCount(x)}, ${formatCount(y)}`;
}

export function formatBytes(bytes: number): string {
  const units = ['bytes', 'KiB', 'MiB', 'GiB', 'TiB'];
  const power = Math.min(Math.floor(Math.log2(Math.max(bytes, 1)) / 10), units.length - 1);
  const amount = bytes / 1024 ** power;
  return `${amount < 100 ? Number(amount.toPrecision(3)) : Math.round(amount)} ${units[power]}`;
}

const LONGEST_QUOTE = 40;

/** Someone's text for a message: short, in quotes, and with nothing in it that a terminal would obey. */
export function quote(text: string): string {
  const short = text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
  const visible = short.replace(/\p{C}/gu, (hidden) => `\\u{${hidden.codePointAt(0)?.toString(16)}}`);
  return `"${visible}"`;
}

/** Such as 2²⁰. */
export function formatPowerOfTwo(power: number): string {
  return `2${String(Math.log2(power)).replace(/\d/g, (digit) => '⁰¹²³⁴⁵⁶⁷⁸⁹'.charAt(Number(digit)))}`;
}

/** Such as 1.235M. */
export function formatCompact(count: number): string {
  return count.toLocaleString('en-US', { notation: 'compact', maximumSignificantDigits: 4, useGrouping: true });
}
