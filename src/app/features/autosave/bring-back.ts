import { ContextLostError } from '../../../core/errors.ts';
import { formatCount } from '../../../core/text.ts';
import type { App } from '../../app.ts';
import { LINK_TOPIC, openFragment } from '../../start-up/open-link.ts';
import type { Autosaver } from './autosaver.ts';
import { claimSave, type SaveLock } from './lock.ts';
import { ownSaveId } from './own-save.ts';
import { Slot } from './slot.ts';
import type { Summary } from './stored-form.ts';

/** If the page crashed while restoring a board larger than this, the next visit only offers to restore it. */
const MOST_CELLS_TO_RETRY = 2 ** 30;

/** Opens a save in place of the present board, which stays among the earlier ones. */
export async function switchTo(app: App, autosaver: Autosaver, id: string): Promise<void> {
  app.notices.dismiss(LINK_TOPIC);
  await autosaver.flush();
  if (id !== autosaver.presentId) await open(app, autosaver, id, await claimSave(id));
}

/**
 * Brings back the save that belongs to the address: this tab's own if it came from the same link, else the newest
 * from that link if no other tab has it open. Without a link, this tab's own or else the newest of all.
 */
export async function restoreAtStartUp(app: App, autosaver: Autosaver, link: string): Promise<boolean> {
  const { notices, simulation, settings } = app;
  const { saves = [], unreadable = 0 } =
    (await autosaver.store.list().catch((error) => autosaver.complain(error))) ?? {};
  const own = saves.find((save) => save.id === ownSaveId());
  const answers = (save: Summary): boolean => link === '' || save.link === link;
  const save = own ? [own].find(answers) : saves.find(answers);
  const lock = save ? await claimSave(save.id, save === own) : null;
  const isOpening = settings.flag('isOpeningHugeAutosave', false);
  const isHuge = save !== undefined && save.width * save.height > MOST_CELLS_TO_RETRY;
  const isSuspect = isHuge && isOpening.value;

  if (!save || isSuspect || (!lock && !own && link !== '')) {
    await lock?.release();
    isOpening.value = false;
    const earlier = isSuspect ? save : (own ?? saves.find((other) => other.holdsWork));
    offerEarlier(app, autosaver, earlier?.id ?? null);
    if (unreadable > 0) notices.show('An autosave from a later version of Torus Life was left as it is.');
    return false;
  }

  const { origin } = simulation.state;
  isOpening.value = isHuge;
  try {
    await open(app, autosaver, save.id, lock);
    announce(app, save, !own && link !== '' ? link : null);
    // Undo does not lead from one save to another, so after a Clear or the like this takes its place.
    const before = saves[saves.indexOf(save) + 1];
    if (!save.holdsWork && before?.holdsWork) offerEarlier(app, autosaver, before.id);
  } catch (error) {
    if (error instanceof ContextLostError) throw error;
    notices.report(error);
    offerEarlier(app, autosaver, save.id);
  }
  isOpening.value = false;
  await simulation.forgetPast();
  // A replay that was cancelled leaves the board as far as it came.
  return simulation.state.origin !== origin;
}

export function offerEarlier(
  app: App,
  autosaver: Autosaver,
  id: string | null,
  text = 'Your earlier board is kept in the History folder.',
): void {
  if (id === null) return;
  const actions = [{ label: 'Bring it back', run: () => switchTo(app, autosaver, id) }];
  app.notices.show(text, { actions, topic: 'earlier board' });
}

/** `lock` is null if another tab has the save open. This tab then goes on with a copy. */
async function open(
  { simulation, viewer }: App,
  autosaver: Autosaver,
  id: string,
  lock: SaveLock | null,
): Promise<void> {
  const save = await autosaver.store.read(id).catch(async (error: unknown) => {
    await lock?.release();
    throw error;
  });
  const { origin } = save.record;
  simulation.bookmarks.set(origin, save.summary.bookmarks);
  autosaver.expect(origin, Slot.of(autosaver.store, save, lock));
  try {
    await simulation.restore(save.record, 'Bringing back the board');
  } finally {
    if (simulation.state.origin === origin) viewer.camera.value = viewer.camera.value.withPose(save.summary.view);
    else await lock?.release();
  }
}

function announce(app: App, { generation }: Summary, link: string | null): void {
  const actions = link === null ? [] : [{ label: 'Open the link afresh', run: () => openFragment(app, link) }];
  app.notices.show(`Your board is back, paused at generation ${formatCount(generation)}.`, {
    actions,
    topic: LINK_TOPIC,
  });
}
