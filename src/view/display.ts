import type { Point } from '../core/geometry.ts';
import type { Rgb, ThemeId } from '../core/themes.ts';

/** `changes` tells born, surviving and just dead cells apart; `activity` tells busy places from ash. */
export const COLORINGS = ['plain', 'changes', 'activity'] as const;
export type Coloring = (typeof COLORINGS)[number];

/** How the board looks. */
export interface Display {
  readonly theme: ThemeId;
  readonly coloring: Coloring;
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
  coloring: 'plain',
  showsGrid: true,
  showsSeam: true,
  focus: { x: 0.5, y: 0.5 },
  hasAutoContrast: true,
  isLowFlicker: false,
};

/** A colour as shaders take it. */
export function unitColor(color: Rgb): number[] {
  return color.map((channel) => channel / 255);
}
