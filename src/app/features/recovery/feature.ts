import { ContextLostError } from '../../../core/errors.ts';
import { formatCount } from '../../../core/text.ts';
import type { App } from '../../app.ts';
import { openDevice } from '../../device.ts';
import { downloadLostBoard } from './download.ts';
import { warnOfBadDriver } from './driver-test.ts';

const TOPIC = 'lost context';

/** Brings the board back when the browser takes the GPU away and returns it, and offers it as a file meanwhile. */
export function install(app: App): void {
  const { simulation, viewer, lifecycle } = app;
  const { signal } = lifecycle;
  let hasFirstBoard = false;
  lifecycle.isReady.onChange(() => {
    hasFirstBoard = !simulation.state.isLost;
    requestAnimationFrame(() => setTimeout(() => warnOfBadDriver(app)));
  });

  viewer.canvas.addEventListener('webglcontextlost', () => simulation.lose(), { signal });
  simulation.subscribe(({ isLost }, previous) => {
    if (isLost && !previous.isLost) offerWaysOut(app, 'The browser took the GPU away. Waiting for it to come back…');
  });
  const onRestored = (): void => {
    if (hasFirstBoard) void recover(app);
    else location.reload();
  };
  viewer.canvas.addEventListener('webglcontextrestored', onRestored, { signal });
}

async function recover(app: App): Promise<void> {
  const { simulation, device, viewer, notices } = app;
  const { generation } = simulation.state;
  try {
    device.value.dispose();
    device.value = openDevice(viewer.canvas, (error) => notices.report(error));
    const isWhole = await simulation.recover(device.value.createEngine);
    notices.dismiss(new ContextLostError().message);
    const text = isWhole
      ? `The GPU is back, and so is the board, paused at generation ${formatCount(simulation.state.generation)}. ` +
        'Anything else that was under way must be done again.'
      : 'The GPU is back, but the board was too large for history and is lost.';
    notices.show(text, { kind: isWhole ? 'warning' : 'error', topic: TOPIC });
  } catch (error) {
    if (error instanceof ContextLostError) return;
    notices.report(error);
    const reached = `generation ${formatCount(simulation.state.generation)} of ${formatCount(generation)}`;
    if (simulation.state.isLost) offerWaysOut(app, 'The GPU is back, but the board is not on it yet.', true);
    else notices.show(`The board is back as far as ${reached}. The timeline leads on.`, { topic: TOPIC });
  }
}

/** The notice comes back after each download, for as long as the board is lost. */
function offerWaysOut(app: App, text: string, canRetry = false): void {
  const { simulation, notices } = app;
  const download = async (): Promise<void> => {
    offerWaysOut(app, text, canRetry);
    await downloadLostBoard(app);
  };
  const actions = [
    ...(simulation.state.history.holdsBoard ? [{ label: 'Download the board', run: download }] : []),
    { label: 'Try again', run: () => (canRetry ? recover(app) : location.reload()) },
  ];
  notices.show(text, { kind: 'error', topic: TOPIC, actions });
}
