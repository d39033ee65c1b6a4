import { findPatternBox } from '../../../analysis/pattern-box.ts';
import { isSameSize, type Rect, type Size } from '../../../core/geometry.ts';
import type { App } from '../../app.ts';

/** Cells shown round the pattern, as far as the board has them. */
const MARGIN = 8;
const TOPIC = 'fit';

export async function fitPattern({ notices, panel, simulation, viewer }: App): Promise<void> {
  const box = await simulation.hold('Looking for the pattern', findPatternBox);
  notices.dismiss(TOPIC);
  if (!box) {
    notices.show('The board is empty, so there is no pattern to fit.', { topic: TOPIC });
    return;
  }
  if (isSameSize(box, simulation.state)) notices.show('The pattern fills the board.', { topic: TOPIC });
  panel.showsFolders.value = false;
  viewer.flyToFit(withRoom(box, simulation.state));
}

/** Unlike `withMargin`, it keeps the box in the middle even where the result goes right round the torus. */
function withRoom(box: Rect, board: Size): Rect {
  const width = Math.min(box.width + 2 * MARGIN, board.width);
  const height = Math.min(box.height + 2 * MARGIN, board.height);
  return { x: box.x - (width - box.width) / 2, y: box.y - (height - box.height) / 2, width, height };
}
