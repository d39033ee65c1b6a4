import { claimSave } from './lock.ts';
import type { SaveStore } from './store.ts';
import type { Summary } from './stored-form.ts';

export const MOST_REPLACEABLE = 8;

/** Deletes the oldest of the saves that can be had again, and what is left of first writes that were cut short. */
export async function prune(store: SaveStore): Promise<void> {
  const { saves } = await store.list();
  for (const { id, savedAt } of surplusOf(saves)) {
    await unlessOpen(id, async () => {
      // Another tab may have drawn on it since the list was read.
      if ((await store.summary(id))?.savedAt === savedAt) await store.delete(id);
    });
  }
  for (const id of await store.idsWithParts()) {
    if (saves.some((save) => save.id === id)) continue;
    await unlessOpen(id, async () => {
      if (!(await store.has(id))) await store.delete(id);
    });
  }
}

/** The user's work is never among them, unless as an unedited copy of a save that is still there. Newest first. */
export function surplusOf(saves: readonly Summary[]): Summary[] {
  const ids = new Set(saves.map(({ id }) => id));
  const isReplaceable = ({ holdsWork, copyOf }: Summary): boolean => !holdsWork || (copyOf !== null && ids.has(copyOf));
  return saves.filter(isReplaceable).slice(MOST_REPLACEABLE);
}

/** Does the work while no tab has the save, and says whether it could. */
export async function unlessOpen(id: string, work: () => Promise<void>): Promise<boolean> {
  const lock = await claimSave(id);
  if (!lock) return false;
  await work().finally(() => lock.release());
  return true;
}
