import { showSimulation } from '../link/show-simulation.ts';
import type { App } from './app.ts';
import { find } from './dom.ts';

/** Keeps the viewer in step with the simulation, the device and the controls that cover the board. */
export function showBoard({ simulation, viewer, device, layout, notices }: App): void {
  showSimulation({ simulation, viewer }, (error) => notices.report(error));
  device.onChange(({ kind, renderer }) => {
    if (kind === 'cpu') viewer.showsTorus.value = false;
    viewer.renderer.value = renderer;
  });
  layout.onClearingChange(() => viewer.reframe());

  find('#board-2d').after(Object.assign(viewer.overlay.canvas, { id: 'overlay' }));
  // Scripts and tests read from here where the page is looking.
  viewer.camera.watch(({ x, y, zoom }) => (viewer.canvas.dataset.view = [x, y, zoom].join()));
  const [{ isFlying }, { isUnderWay: isRolling }] = [viewer.autopilot, viewer.rollUp];
  const showMotion = (): boolean => viewer.canvas.toggleAttribute('data-flying', isFlying.value || isRolling.value);
  for (const source of [isFlying, isRolling]) source.watch(showMotion);
}
