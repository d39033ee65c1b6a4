import { Slot } from './slot.ts';
import type { SaveStore } from './store.ts';

/** Untouched soups have a limit of their own, so that they never push out a board that somebody drew. */
const MOST_SOUPS = 4;
const MOST_OTHERS = 16;

/** Deletes the oldest saves, and what is left of first writes that were cut short. */
export async function prune(store: SaveStore): Promise<void> {
  const { saves } = await store.list();
  const soups = saves.filter((save) => save.isSoup);
  const others = saves.filter((save) => !save.isSoup);
  for (const { id } of [...soups.slice(MOST_SOUPS), ...others.slice(MOST_OTHERS)]) {
    await unlessOpen(id, () => store.delete(id));
  }
  for (const id of await store.idsWithParts()) {
    if (saves.some((save) => save.id === id)) continue;
    await unlessOpen(id, async () => {
      if (!(await store.has(id))) await store.delete(id);
    });
  }
}

/** Does the work while no tab has the save, and says whether it could. */
export async function unlessOpen(id: string, work: () => Promise<void>): Promise<boolean> {
  const slot = await Slot.claim(id);
  if (!slot) return false;
  await work().finally(slot.release);
  return true;
}
