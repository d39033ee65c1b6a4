import type { App } from '../../app.ts';
import { Autosaver } from './autosaver.ts';
import { restoreAtStartUp } from './bring-back.ts';
import { showEarlierBoards } from './earlier-boards.ts';
import './autosave.css';

/** Keeps the board in the browser's storage, and brings it back at the next visit. */
export function install(app: App): void {
  const { lifecycle, simulation, panel } = app;
  const { signal } = lifecycle;
  const autosaver = new Autosaver(app);

  lifecycle.restore = (link) => restoreAtStartUp(app, autosaver, link);
  lifecycle.isReady.onChange(() => {
    // A page that lost the GPU while starting has no board of its own yet.
    if (autosaver.slotId === null && !simulation.state.isLost) autosaver.use();
    // Added now, so that it stands below the folder's other controls.
    panel.section('History').button({
      label: 'Earlier boards…',
      hint: 'Autosaves of earlier visits and other tabs',
      run: () => showEarlierBoards(app, autosaver),
    });
  });

  // Another link is about to replace the board. It gets a new slot, so that this board's save survives.
  const keepBoard = (): void => {
    if (autosaver.slotId === null) return;
    void autosaver.flush();
    autosaver.use();
  };
  addEventListener('hashchange', keepBoard, { signal });

  const warnOrSave = (event: Event): void => {
    if (autosaver.isAtRisk) event.preventDefault();
    void autosaver.flush();
  };
  addEventListener('beforeunload', warnOrSave, { signal });
  addEventListener('pagehide', () => autosaver.flush(), { signal });
  document.addEventListener('visibilitychange', () => autosaver.flush(), { signal });
  lifecycle.beforeQuit = () => saveBeforeQuitting(app, autosaver);
}

async function saveBeforeQuitting({ simulation, dialogs }: App, autosaver: Autosaver): Promise<void> {
  simulation.cancel();
  await simulation.idle();
  await autosaver.flush();
  if (!autosaver.isAtRisk) return;
  const message = 'This board is not autosaved, so quitting loses it. To keep it, cancel and use Save.';
  if (!(await dialogs.confirm({ title: 'Quit and lose the board?', message, action: 'Quit anyway' }))) {
    throw new DOMException('Quitting was declined.', 'AbortError');
  }
}
