import type { Point } from '../../core/geometry.ts';
import type { Camera } from '../../view/camera.ts';

/**
 * What the left button, one finger and the keyboard's cursor do on the board.
 * Cells are given unwrapped: they may lie off the board, so that a drag across the seam stays a straight line.
 */
export interface Tool {
  /** A CSS cursor. */
  readonly cursor: string;
  /** How the line of hints says to use it, with a mouse and with a finger. */
  readonly hint: { readonly mouse: string; readonly touch: string };
  /** Where cells are smaller than a pixel, a drag pans and a click zooms in, unless this is set. */
  readonly worksFromAfar?: boolean;
  /** A press and release in one place. What it throws is shown to the user. */
  click?(cell: Point, pointerType: string): unknown;
  /** Called once the pointer has left the place where it went down. Without it, a drag pans. */
  drag?(start: Point): Drag;
}

export interface Drag {
  move(cell: Point): void;
  end?(): unknown;
  /** By Esc, a second finger or the system. */
  cancel?(): unknown;
}

export function worksAt({ worksFromAfar = false }: Tool, { cellSize }: Camera): boolean {
  return worksFromAfar || cellSize >= 1;
}
