import type { ComparisonWithCells } from '../../../analysis/comparison/compare.ts';
import { areaOf } from '../../../core/board.ts';
import { formatCount } from '../../../core/text.ts';
import type { Camera } from '../../../view/camera.ts';
import { button, element, liveText } from '../../dom.ts';
import type { TwinView } from './twin-view.ts';

/** CSS pixels a cell, at which one cell stands out. */
const CLOSE_ZOOM = 14;

/** Says which generation is shown, and moves the view in space and time. */
export function toolbar(
  { camera, cells }: TwinView,
  { comparison, atEnd, atFirstDifference }: ComparisonWithCells,
): HTMLElement {
  const generation = cells.map((shown) => `Generation ${formatCount(shown.generation)}`);
  const mover = (label: string, move: (from: Camera) => Camera, ariaLabel = label): HTMLElement =>
    Object.assign(
      button(label, () => (camera.value = move(camera.value))),
      { ariaLabel },
    );
  const zooms = element(
    'span',
    {},
    mover('−', (from) => from.zoomBy(1 / 2), 'Zoom out'),
    mover('+', (from) => from.zoomBy(2), 'Zoom in'),
    mover('Fit', (from) => from.fit()),
  );

  const places = element('span', { class: 'compare-places' });
  const cell = comparison.firstDifference;
  if (cell && atFirstDifference) {
    const jump = (from: Camera): Camera => {
      cells.value = atFirstDifference;
      return from.withPose({ x: cell.x + 0.5, y: cell.y + 0.5, zoom: CLOSE_ZOOM });
    };
    const showLast = (): unknown => (cells.value = atEnd);
    places.append(mover('Jump to first difference', jump));
    if (atFirstDifference.generation < atEnd.generation) places.append(button('Last generation', showLast));
  }
  let place = 0;
  const nextWindow = (from: Camera): Camera => {
    const { windows } = cells.value;
    const window = windows[++place % windows.length];
    return from.fit(window && areaOf({ ...window, cells: window.cpu }));
  };
  if (atEnd.windows.length > 1) places.append(mover('Next window', nextWindow));

  return element(
    'div',
    { class: 'compare-toolbar' },
    liveText({ class: 'figure', role: 'status' }, generation),
    zooms,
    places,
  );
}
