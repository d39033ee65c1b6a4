import { ContextLostError } from '../../../core/errors.ts';
import { formatCount } from '../../../core/text.ts';
import type { App } from '../../app.ts';
import { LINK_TOPIC, openFragment } from '../../start-up/open-link.ts';
import type { Autosaver } from './autosaver.ts';
import { ownSaveId, Slot } from './slot.ts';
import type { Summary } from './stored-form.ts';

/** If the page crashed while restoring a board larger than this, the next visit only offers to restore it. */
const MOST_CELLS_TO_RETRY = 2 ** 30;

/** Opens a save in place of the present board, which stays among the earlier ones. */
export async function switchTo(app: App, autosaver: Autosaver, save: Summary): Promise<void> {
  await autosaver.detach();
  try {
    await open(app, autosaver, save, await Slot.claim(save.id));
  } finally {
    if (autosaver.slotId === null) autosaver.use();
  }
}

/**
 * Brings back the save that belongs to the address: this tab's own if it came from the same link, else the newest
 * from that link which no other tab has open. Without a link, this tab's own or else the newest of all.
 */
export async function restoreAtStartUp(app: App, autosaver: Autosaver, link: string): Promise<boolean> {
  const { notices, simulation, settings } = app;
  const { saves = [], unreadable = 0 } =
    (await autosaver.store.list().catch((error) => autosaver.complain(error))) ?? {};
  const own = saves.find((save) => save.id === ownSaveId());
  const answers = (save: Summary): boolean => link === '' || save.link === link;
  const save = own ? [own].find(answers) : saves.find(answers);
  const slot = save ? await Slot.claim(save.id) : null;
  const isOpening = settings.flag('isOpeningHugeAutosave', false);
  const isSuspect = save !== undefined && save.width * save.height > MOST_CELLS_TO_RETRY && isOpening.value;

  if (!save || isSuspect || (!slot && !own && link !== '')) {
    slot?.release();
    isOpening.value = false;
    offerEarlier(app, autosaver, isSuspect ? save : (own ?? saves.find((other) => !other.isSoup)));
    if (unreadable > 0) notices.show('An autosave from a later version of Torus Life was left as it is.');
    return false;
  }

  const { revision } = simulation.state;
  isOpening.value = save.width * save.height > MOST_CELLS_TO_RETRY;
  try {
    await open(app, autosaver, save, slot);
    announce(app, save, !own && link !== '' ? link : null);
  } catch (error) {
    if (error instanceof ContextLostError) throw error;
    notices.report(error);
    offerEarlier(app, autosaver, save);
  }
  isOpening.value = false;
  await simulation.forgetPast();
  // A replay that was cancelled leaves the board as far as it came.
  return simulation.state.revision !== revision;
}

/** `slot` is null if another tab has the save open. This tab then writes to a new slot. */
async function open(
  { simulation, viewer }: App,
  autosaver: Autosaver,
  save: Summary,
  slot: Slot | null,
): Promise<void> {
  try {
    const { summary, record, keys } = await autosaver.store.read(save.id);
    await simulation.restore(record, 'Bringing back the board');
    viewer.camera.value = viewer.camera.value.withPose((summary ?? save).view);
    if (slot) slot.keys = keys;
    autosaver.use(slot ?? undefined);
  } catch (error) {
    slot?.release();
    throw error;
  }
}

function announce(app: App, { generation }: Summary, link: string | null): void {
  const actions = link === null ? [] : [{ label: 'Open the link afresh', run: () => openFragment(app, link) }];
  app.notices.show(`Your board is back, paused at generation ${formatCount(generation)}.`, {
    actions,
    topic: LINK_TOPIC,
  });
}

function offerEarlier(app: App, autosaver: Autosaver, save: Summary | undefined): void {
  if (!save) return;
  const actions = [{ label: 'Bring it back', run: () => switchTo(app, autosaver, save) }];
  app.notices.show('Your earlier board is kept in the History folder.', { actions });
}
