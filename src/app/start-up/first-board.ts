import type { App } from '../app.ts';
import { randomSeed } from '../random-seed.ts';
import { openFragment, openLink } from './open-link.ts';

function currentFragment(): string {
  return location.hash.slice(1);
}

/** Opens the autosave that belongs to the address, else the link's board, else a soup. Then follows later links. */
export async function makeFirstBoard(app: App): Promise<void> {
  const { lifecycle, simulation, notices } = app;
  const fragment = currentFragment();
  lifecycle.link.value = fragment;
  const isRestored = await lifecycle.restore(fragment).catch((error: unknown) => notices.report(error));
  if (!isRestored) {
    if (fragment === '' || !(await openFragment(app, fragment))) {
      if (currentFragment() === fragment) showLink('');
      lifecycle.link.value = '';
      await notices.attempt(() => openLink(app, { seed: randomSeed() }));
    }
    await simulation.forgetPast();
  }
  lifecycle.isReady.value = true;

  const follow = async (): Promise<void> => {
    const next = currentFragment();
    if (next === lifecycle.link.value) return;
    if (next === '' || (await openFragment(app, next))) lifecycle.link.value = next;
    else if (currentFragment() === next) showLink(lifecycle.link.value);
  };
  // One at a time, so that the board ends up as the last address says, however quickly it changes.
  let following = follow();
  addEventListener('hashchange', () => (following = following.then(follow)), { signal: lifecycle.signal });
  await following;
}

/** Takes a link that was not opened out of the address, so that a reload brings back the board on screen. */
function showLink(fragment: string): void {
  history.replaceState(null, '', Object.assign(new URL(location.href), { hash: fragment }));
}
