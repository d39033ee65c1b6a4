import { InputError } from './errors.ts';
import { quote } from './text.ts';

/** Red, green and blue in sRGB, from 0 to 255. */
export type Rgb = readonly [number, number, number];

export interface Theme {
  readonly label: string;
  /** Whether the background is dark, so that what is laid over the board can suit it. */
  readonly isDark: boolean;
  readonly dead: Rgb;
  readonly alive: Rgb;
  /** Halfway from empty to crowded, where cells are too small to tell apart. */
  readonly haze: Rgb;
  readonly born: Rgb;
  readonly died: Rgb;
  /** Life that is still changing, against the `ash` that has settled. */
  readonly active: Rgb;
  readonly ash: Rgb;
  /** A live cell goes through these as it ages. */
  readonly young: Rgb;
  readonly grown: Rgb;
  readonly old: Rgb;
  /** Where life has just been. It fades to `dead`. */
  readonly trail: Rgb;
  readonly grid: Rgb;
  /** The seam, selections and other marks. */
  readonly accent: Rgb;
}

export const THEME_IDS = ['dark', 'light', 'red', 'purple'] as const;
export type ThemeId = (typeof THEME_IDS)[number];

export const THEMES: Readonly<Record<ThemeId, Theme>> = {
  dark: {
    label: 'Dark',
    isDark: true,
    dead: [10, 14, 23],
    alive: [178, 245, 234],
    haze: [30, 116, 150],
    born: [140, 226, 58],
    died: [104, 36, 62],
    active: [255, 184, 76],
    ash: [72, 100, 134],
    young: [255, 244, 168],
    grown: [72, 226, 176],
    old: [84, 148, 255],
    trail: [124, 52, 148],
    grid: [36, 46, 66],
    accent: [122, 162, 255],
  },
  light: {
    label: 'Black on white',
    isDark: false,
    dead: [255, 255, 255],
    alive: [0, 0, 0],
    haze: [128, 128, 128],
    born: [0, 150, 90],
    died: [255, 200, 200],
    active: [214, 48, 16],
    ash: [150, 158, 170],
    young: [232, 96, 0],
    grown: [168, 28, 132],
    old: [14, 22, 78],
    trail: [140, 196, 244],
    grid: [210, 214, 221],
    accent: [30, 96, 220],
  },
  red: {
    label: 'Dark red on near-black',
    isDark: true,
    dead: [13, 9, 9],
    alive: [186, 24, 28],
    haze: [98, 14, 20],
    born: [255, 132, 84],
    died: [48, 42, 50],
    active: [255, 150, 84],
    ash: [112, 22, 26],
    young: [255, 230, 180],
    grown: [255, 128, 52],
    old: [204, 30, 34],
    trail: [64, 50, 88],
    grid: [50, 33, 33],
    accent: [232, 176, 150],
  },
  purple: {
    label: 'Yellow on purple',
    isDark: true,
    dead: [54, 16, 92],
    alive: [255, 226, 52],
    haze: [186, 92, 104],
    born: [120, 245, 225],
    died: [122, 44, 128],
    active: [255, 226, 52],
    ash: [134, 96, 182],
    young: [255, 255, 255],
    grown: [255, 226, 52],
    old: [255, 118, 84],
    trail: [122, 38, 134],
    grid: [74, 34, 116],
    accent: [226, 184, 255],
  },
};

export function parseThemeId(text: string): ThemeId {
  const id = THEME_IDS.find((known) => known === text.trim().toLowerCase());
  if (id) return id;
  throw new InputError(`There is no theme called ${quote(text)}. The themes are ${THEME_IDS.join(', ')}.`);
}

/** What is wrong with a board is marked in this colour, in every theme. */
export const FLAG_COLOR: Rgb = [255, 45, 95];

export function cssColor([red, green, blue]: Rgb, opacity = 1): string {
  return `rgb(${red} ${green} ${blue} / ${opacity})`;
}

/** An opaque pixel, as a 32-bit view of an `ImageData` holds it. */
export function toPixel(color: Rgb): number {
  return new Uint32Array(Uint8Array.of(...color, 255).buffer)[0] ?? 0;
}
