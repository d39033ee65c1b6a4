import type { App } from '../app.ts';
import { showFirstScreen, welcomeBack } from './first-screen.ts';
import { lookAsInLink, openFragment } from './open-link.ts';

/** Opens the autosave that belongs to the address, else the link's board, else the garden. Then follows others. */
export async function makeFirstBoard(app: App): Promise<void> {
  const { lifecycle, simulation, notices } = app;
  const fragment = currentFragment();
  const isRestored = await lifecycle.restore(fragment).catch((error: unknown) => notices.report(error));
  const [visit] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  const isReload = visit?.type === 'reload';
  if (isRestored && fragment === '') welcomeBack(app, isReload);
  else if (isRestored) await notices.attempt(() => lookAsInLink(app, fragment, isReload));
  else {
    if (fragment === '' || !(await openFragment(app, fragment))) {
      await notices.attempt(() => showFirstScreen(app));
    }
    await notices.attempt(() => simulation.forgetPast());
  }
  lifecycle.isReady.value = true;
  // A page that lost the GPU while starting is loaded anew, and needs its address for that.
  if (!simulation.state.isLost) await followAddress(app, fragment);
}

/**
 * Opens each link that is put in the address, and keeps the address true to the board: it shows the link that the board
 * came from, and no link once another board is there. Otherwise a reload or a copied address would give the wrong one.
 */
function followAddress(app: App, opened: string): Promise<void> {
  const { simulation, lifecycle } = app;
  /** The fragment that has been taken up. Any other in the address is still to be opened, and must be left there. */
  let known = opened;
  const showOrigin = (): void => {
    if (currentFragment() !== known) return;
    history.replaceState(null, '', Object.assign(new URL(location.href), { hash: simulation.state.origin.link }));
    known = currentFragment();
  };
  const follow = async (): Promise<void> => {
    const next = currentFragment();
    if (next === known) return;
    // Before it opens, so that an address that goes back meanwhile counts as new.
    known = next;
    if (next === '') return;
    await openFragment(app, next);
    showOrigin();
  };

  showOrigin();
  simulation.subscribe((state, previous) => {
    if (state.origin !== previous.origin) showOrigin();
  });
  // One at a time, so that the board ends up as the last address says, however quickly it changes.
  let following = follow();
  addEventListener('hashchange', () => (following = following.then(follow)), { signal: lifecycle.signal });
  return following;
}

function currentFragment(): string {
  return location.hash.slice(1);
}
