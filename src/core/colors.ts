/** Sums with colours. Luminance and contrast are WCAG's. */
import { InputError } from './errors.ts';
import { quote } from './text.ts';
import type { Rgb } from './themes.ts';

const BLACK: Rgb = [0, 0, 0];
const WHITE: Rgb = [255, 255, 255];

export function mixColors(from: Rgb, to: Rgb, share: number): Rgb {
  const channel = (index: 0 | 1 | 2): number => Math.round(from[index] + (to[index] - from[index]) * share);
  return [channel(0), channel(1), channel(2)];
}

/** From 1, for colours that are equally light, to 21 for black and white. */
export function contrastOf(one: Rgb, other: Rgb): number {
  const ratio = (luminanceOf(one) + 0.05) / (luminanceOf(other) + 0.05);
  return Math.max(ratio, 1 / ratio);
}

/** From 0, for equal colours, to 1 for black and white. Unlike contrast, it sees hue. */
export function distanceOf(one: Rgb, other: Rgb): number {
  return Math.hypot(one[0] - other[0], one[1] - other[1], one[2] - other[2]) / Math.hypot(...WHITE);
}

export function isDarkColor(color: Rgb): boolean {
  return contrastOf(color, WHITE) >= contrastOf(color, BLACK);
}

/** `color`, lightened or darkened as little as gives it this contrast with `ground`. Up to 4.5 is always in reach. */
export function standingOut(color: Rgb, ground: Rgb, leastContrast: number): Rgb {
  const ink = isDarkColor(ground) ? WHITE : BLACK;
  for (let percent = 0; percent < 100; percent++) {
    const mixed = mixColors(color, ink, percent / 100);
    if (contrastOf(mixed, ground) >= leastContrast) return mixed;
  }
  return ink;
}

/** Such as `#ffe234`. */
export function hexOfColor(color: Rgb): string {
  return `#${color.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`;
}

/** The `#` may be left out. */
export function parseHexColor(text: string): Rgb {
  const digits = /^#?([\da-f]{6})$/i.exec(text.trim())?.[1];
  if (!digits) throw new InputError(`A colour must be six hex digits, such as ffcc00, not ${quote(text)}.`);
  const value = Number.parseInt(digits, 16);
  return [value >> 16, (value >> 8) & 255, value & 255];
}

function luminanceOf([red, green, blue]: Rgb): number {
  const linear = (byte: number): number => (byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4);
  return 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue);
}
