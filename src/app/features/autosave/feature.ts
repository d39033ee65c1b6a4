import type { BoardRecord } from '../../../simulation/history/history.ts';
import type { App } from '../../app.ts';
import { Autosaver } from './autosaver.ts';
import { offerEarlier, restoreAtStartUp } from './bring-back.ts';
import { showEarlierBoards } from './earlier-boards.ts';
import './autosave.css';

/** Keeps every board in the browser's storage, and brings the last one back at the next visit. */
export function install(app: App): void {
  const { lifecycle, simulation, panel } = app;
  const { signal } = lifecycle;
  const autosaver = new Autosaver(app);

  lifecycle.restore = (link) => restoreAtStartUp(app, autosaver, link);
  // Added once the page is ready, so that it stands below the folder's other controls.
  lifecycle.isReady.onChange(() => {
    panel.section('History').button({
      label: 'Earlier boards…',
      hint: 'Every board that you drew on, loaded or bookmarked, and the last few others',
      run: () => showEarlierBoards(app, autosaver),
    });
  });

  let lastKeptId: string | null = null;
  simulation.setKeeper({
    keepBoard: (record) => (lastKeptId = autosaver.keepBoard(record)),
    keepBranch(record: BoardRecord): void {
      const text = 'The drawing that lay ahead is now one of the earlier boards, in the History folder.';
      offerEarlier(app, autosaver, autosaver.keepBranch(record), text);
    },
  });
  lifecycle.afterLink = () => offerEarlier(app, autosaver, lastKeptId);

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
