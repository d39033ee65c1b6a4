/** The note in an exported PNG that gives its scale, so that the picture opens as the cells that it shows. */
import type { Size } from '../../core/geometry.ts';

export const SCALE_KEYWORD = 'Torus Life';

export function spellScaleNote({ width, height, scale }: Size & { readonly scale: number }): string {
  return `${width}x${height} pixels at ${scale} a cell`;
}

/** An editor may keep the note in a picture that it has cropped or resized, so it counts only at its own size. */
export function parseScaleNote(note: string | undefined, { width, height }: Size): number | undefined {
  const scale = Number(/ at (\S+) /.exec(note ?? '')?.[1]);
  const isPossible = scale > 0 && scale <= Math.min(width, height);
  return isPossible && note === spellScaleNote({ width, height, scale }) ? scale : undefined;
}
