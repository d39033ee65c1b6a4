import type { App } from '../../app.ts';
import { showClosingScreen } from '../../screens.ts';
import { showHelp } from './help.ts';
import { addSharing } from './share.ts';
import './footer.css';

/** Share, Help and Quit. */
export function install(app: App): void {
  const { panel, commands, escapeStack } = app;
  const row = panel.section('footer');
  addSharing(app, row);
  const help = { label: 'Help', hint: 'List the keys and gestures', tip: 'all keys', keys: ['?'] };
  row.button(commands.add({ ...help, group: 'General', run: () => showHelp(app) }));
  row.button({ label: 'Quit', hint: 'Stop, and free the board’s memory', run: () => quit(app) });
  commands.add({
    label: 'Cancel what is under way, or quit',
    keys: ['Escape'],
    group: 'General',
    run: () => escapeStack.cancelLatest() || app.simulation.cancel() || offerToQuit(app),
  });
}

async function offerToQuit(app: App): Promise<void> {
  const question = { title: 'Quit Torus Life?', message: 'This stops the board and frees its memory.', action: 'Quit' };
  if (await app.dialogs.confirm(question)) await quit(app);
}

async function quit({ simulation, tasks, lifecycle }: App): Promise<void> {
  tasks.cancelAll();
  simulation.cancel();
  simulation.pause();
  await lifecycle.quit();
  showClosingScreen();
}
