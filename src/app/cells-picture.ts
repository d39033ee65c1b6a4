import { type Bitmap, forEachLiveCell } from '../core/bitmap.ts';
import type { Size } from '../core/geometry.ts';
import { pathPicture } from '../view/elements.ts';
import { find } from './dom.ts';

/** A picture shows at least this many cells a side, so that a small pattern is not blown up to fill it. */
const LEAST_SIDE = 7;

/** A square picture of a small pattern, in the board's colours. */
export function cellsPicture(cells: Bitmap): SVGSVGElement {
  return pathPicture('cells-picture', viewBoxRound(cells), outlineOf(cells));
}

/** Puts other cells into a picture that `cellsPicture` made. */
export function redrawCells(picture: SVGSVGElement, cells: Bitmap): void {
  picture.setAttribute('viewBox', viewBoxRound(cells));
  find('path', picture).setAttribute('d', outlineOf(cells));
}

function viewBoxRound({ width, height }: Size): string {
  const side = Math.max(width + 2, height + 2, LEAST_SIDE);
  return [(width - side) / 2, (height - side) / 2, side, side].join(' ');
}

function outlineOf(cells: Bitmap): string {
  let outline = '';
  forEachLiveCell(cells, (x, y) => {
    outline += `M${x + 0.05} ${y + 0.05}h.9v.9h-.9z`;
  });
  return outline;
}
