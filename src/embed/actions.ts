/** What the bar's buttons and the keys do. */
import { ARROWS } from '../view/steering.ts';
import type { Board } from './board.ts';

export interface Action {
  readonly label: string;
  /** An outline on a 20×20 grid. */
  readonly icon: string;
  /** As `KeyboardEvent.key` has them, in lower case. The first is named in the tooltip. */
  readonly keys: readonly string[];
  run(board: Board, restart: () => void): unknown;
}

function zoomBy(factor: number): Action['run'] {
  return ({ viewer }) => viewer.steering.pinch(factor, viewer.middle);
}

/** Stops long work too, so its button is also Pause and Cancel. */
export const PLAY: Action = {
  label: 'Play',
  icon: 'M6 4l10 6-10 6z',
  keys: [' ', 'enter'],
  run: ({ simulation }) => simulation.cancel() || simulation.run(),
};
export const STEP: Action = {
  label: 'Step',
  icon: 'M5 5l7 5-7 5zM15 5v10',
  keys: ['n', '.'],
  run: ({ simulation }) => simulation.step(),
};
export const RESTART: Action = {
  label: 'Restart',
  icon: 'M4 10a6 6 0 1 0 2-4.5L3.5 8M3.5 3.5V8H8',
  keys: ['r'],
  run: (_, restart) => restart(),
};
export const ZOOM_OUT: Action = { label: 'Zoom out', icon: 'M5 10h10', keys: ['-', '['], run: zoomBy(1 / 2) };
export const ZOOM_IN: Action = { label: 'Zoom in', icon: 'M5 10h10M10 5v10', keys: ['+', '=', ']'], run: zoomBy(2) };
export const FIT: Action = {
  label: 'Fit',
  icon: 'M4 8V4h4M12 4h4v4M16 12v4h-4M8 16H4v-4M8.5 8.5h3v3h-3z',
  keys: ['f'],
  run({ viewer }: Board): void {
    viewer.fit();
    viewer.faceFlatView();
  },
};

export const ACTIONS = [PLAY, STEP, RESTART, ZOOM_OUT, ZOOM_IN, FIT];

/** Undefined for a key that is the page's or the browser's. */
export function actionOfKey({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): Action['run'] | undefined {
  if (ctrlKey || metaKey || altKey) return undefined;
  const arrow = ARROWS[key];
  if (arrow) return ({ viewer }) => viewer.steering.nudge(arrow);
  return ACTIONS.find(({ keys }) => keys.includes(key.toLowerCase()))?.run;
}
