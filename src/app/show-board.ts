import type { App } from './app.ts';
import { find } from './dom.ts';

/** A run that reaches less than this share of the speed asked for wants all the time it can get. */
const KEEPING_UP = 0.8;

/** Keeps the viewer in step with the simulation, the device and the controls that cover the board. */
export function showBoard({ simulation, viewer, device, layout, notices }: App): void {
  const draw = async (signal?: AbortSignal): Promise<void> => {
    const { engine, isRunning, isJumping, isLost, speed, generationsPerSecond } = simulation.state;
    const isFullSpeed = !isJumping && generationsPerSecond < KEEPING_UP * speed;
    if (!isLost) await viewer.show(engine, { isRunning, isFullSpeed, signal });
  };
  simulation.observe({ afterBatch: ({ signal }) => draw(signal) });
  simulation.subscribe((state, previous) => {
    const isOtherBoard = state.engine !== previous.engine || state.revision !== previous.revision;
    if (isOtherBoard || state.isRunning !== previous.isRunning) draw().catch((error) => notices.report(error));
  });
  device.onChange(({ kind, renderer }) => {
    if (kind === 'cpu') viewer.showsTorus.value = false;
    viewer.renderer.value = renderer;
  });
  layout.onClearingChange(() => viewer.reframe());

  find('#board-2d').after(Object.assign(viewer.overlay.canvas, { id: 'overlay' }));
  // Scripts and tests read from here where the page is looking.
  viewer.camera.watch(({ x, y, zoom }) => (viewer.canvas.dataset.view = [x, y, zoom].join()));
  viewer.autopilot.isFlying.watch((isFlying) => viewer.canvas.toggleAttribute('data-flying', isFlying));
}
