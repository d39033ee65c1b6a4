import { ARROWS } from '../../view/steering.ts';
import type { App } from '../app.ts';

/** Keys for moving the view, and buttons for those who have neither keys nor a wheel. */
export function addNavigationCommands({ commands, panel, viewer }: App): void {
  const { pointing } = viewer;
  /** A key zooms at the cell pointed at, and a button at the middle. */
  const zoomBy =
    (factor: number) =>
    (key: string): void => {
      viewer.steering.pinch(factor, (key && pointing.point) || viewer.middle);
    };
  const nudge = (key: string): void => viewer.steering.nudge(ARROWS[key] ?? { x: 0, y: 0 });
  commands.add({
    label: 'Pan, or turn the 3D torus',
    keys: Object.keys(ARROWS),
    group: 'View',
    repeats: true,
    run: nudge,
  });

  const flat = { group: 'View', needsFlatView: true } as const;
  const row = panel.section('View').row();
  row.button(commands.add({ ...flat, label: 'Zoom out', keys: ['['], repeats: true, run: zoomBy(1 / 2) }));
  row.button(commands.add({ ...flat, label: 'Zoom in', keys: [']'], repeats: true, run: zoomBy(2) }));
  const fit = { label: 'Fit', hint: 'Fit the board', tip: 'whole board', run: (): void => viewer.fit() };
  row.button(commands.add({ ...flat, ...fit, keys: ['F'] }));
}
