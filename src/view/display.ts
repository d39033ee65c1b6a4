import type { Point } from '../core/geometry.ts';
import { type Rgb, THEMES, type Theme, type ThemeId } from '../core/themes.ts';
import { type CellColors, withCellColors } from './chosen-colors.ts';

/**
 * `changes` tells born, surviving and just dead cells apart; `activity` tells busy places from ash; `age` shows how
 * long each cell has lived.
 */
export const COLORINGS = ['plain', 'changes', 'activity', 'age'] as const;
export type Coloring = (typeof COLORINGS)[number];

/** How the board looks. */
export interface Display {
  readonly theme: ThemeId;
  /** Null for the theme's own. */
  readonly colors: CellColors | null;
  readonly coloring: Coloring;
  /** Cells that have died fade away over some generations. */
  readonly hasTrails: boolean;
  /** Lines between cells, where they are large enough. */
  readonly showsGrid: boolean;
  /** A line where the edges meet; and with the whole board in view, its repeats dimmed. */
  readonly showsSeam: boolean;
  /** The copy of the board under this point is not dimmed. In shares of the canvas's width and height. */
  readonly focus: Point;
  /** Without it, brightness below a pixel a cell is in plain proportion to density. */
  readonly hasAutoContrast: boolean;
  /** Fades each generation into the next. */
  readonly isLowFlicker: boolean;
}

export const DEFAULT_DISPLAY: Display = {
  theme: 'dark',
  colors: null,
  coloring: 'plain',
  hasTrails: false,
  showsGrid: true,
  showsSeam: true,
  focus: { x: 0.5, y: 0.5 },
  hasAutoContrast: true,
  isLowFlicker: false,
};

/** The display's theme, with the chosen colours if there are any. */
export function paletteOf({ theme, colors }: Pick<Display, 'theme' | 'colors'>): Theme {
  return colors ? withCellColors(THEMES[theme], colors) : THEMES[theme];
}

/** A colour as shaders take it. */
export function unitColor(color: Rgb): number[] {
  return color.map((channel) => channel / 255);
}
