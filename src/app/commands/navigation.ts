import { ARROWS } from '../../view/steering.ts';
import type { App } from '../app.ts';

/** Keys for moving the view, and buttons for those who have neither keys nor a wheel. */
export function addNavigationCommands({ commands, panel, viewer }: App): void {
  const { camera, pointing } = viewer;
  const zoomBy = (factor: number) => (): void => {
    camera.value = camera.value.zoomBy(factor, pointing.point ?? viewer.middle);
  };
  const nudge = (key: string): void => viewer.steering.nudge(ARROWS[key] ?? { x: 0, y: 0 });
  const inView = { group: 'View', repeats: true } as const;
  commands.add({ ...inView, label: 'Pan, or turn the 3D torus', keys: Object.keys(ARROWS), run: nudge });

  const row = panel.section('View').row();
  row.button(commands.add({ ...inView, label: 'Zoom out', keys: ['['], run: zoomBy(1 / 2) }));
  row.button(commands.add({ ...inView, label: 'Zoom in', keys: [']'], run: zoomBy(2) }));
  const fit = { label: 'Fit', hint: 'Fit the board', tip: 'whole board', run: (): void => viewer.fit() };
  row.button(commands.add({ ...fit, keys: ['F'], group: 'View' }));
}
