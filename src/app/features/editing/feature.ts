import type { App } from '../../app.ts';
import { Clip } from './clip.ts';
import { Clipboard } from './clipboard.ts';
import { Ghost } from './ghost.ts';
import { addGoTo } from './go-to.ts';
import { chooseClassic } from './library.ts';
import { addPasteBar } from './paste-bar.ts';
import { Selection } from './selection.ts';
import { addSelectionBar } from './selection-bar.ts';
import { addToolbar } from './toolbar.ts';
import './editing.css';

export function install(app: App): void {
  const selection = new Selection(app);
  const ghost = new Ghost(app);
  const openLibrary = async (): Promise<void> => {
    const classic = await chooseClassic(app);
    if (classic) ghost.lift(await Clip.gather(classic.cells, [{ x: 0, y: 0, cells: classic.cells }]));
  };

  addToolbar(app, selection.tool, openLibrary);
  addSelectionBar(app, selection, new Clipboard(app, selection, ghost));
  addPasteBar(app, ghost);
  addGoTo(app);
}
