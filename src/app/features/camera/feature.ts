import './camera.css';
import type { App } from '../../app.ts';
import { BookmarksDialog } from './bookmarks.ts';
import { fitPattern } from './fit-pattern.ts';
import { showFollowCard } from './follow-card.ts';
import { Follower } from './follower.ts';

/** Moves of the view that know what is on the board. */
export function install(app: App): void {
  const { commands, notices, panel } = app;
  const follower = new Follower(app);
  app.follow = (point): void => void notices.attempt(() => follower.followAt(point));
  showFollowCard(app, follower);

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
  panel.section('View').button(
    commands.add({
      label: 'Follow a spaceship',
      hint: 'Follow the spaceship pointed at, or the nearest in view',
      keys: ['O'],
      group: 'View',
      isOn: follower.track.map((track) => track !== null),
      alternates: true,
      run: () => (follower.track.value ? follower.stop() : follower.followNearest()),
    }),
  );
}
