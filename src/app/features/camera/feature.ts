import './camera.css';
import type { App } from '../../app.ts';
import { BookmarksDialog } from './bookmarks.ts';
import { fitPattern } from './fit-pattern.ts';

/** Moves of the view that know what is on the board. */
export function install(app: App): void {
  const { commands, panel } = app;
  const row = panel.section('View').row();
  row.button(
    commands.add({
      label: 'Fit pattern',
      hint: 'Fit the live cells',
      keys: ['Shift+F'],
      group: 'View',
      run: () => fitPattern(app),
    }),
  );
  row.button(
    commands.add({
      label: 'Bookmarks…',
      hint: 'Bookmarks: named places on this board',
      keys: ['K'],
      group: 'View',
      run: (key) => new BookmarksDialog(app, key !== ''),
    }),
  );
}
