import { InputError } from '../../../core/errors.ts';
import { formatCount, formatSize } from '../../../core/text.ts';
import type { App } from '../../app.ts';
import { button, element } from '../../dom.ts';
import type { Autosaver } from './autosaver.ts';
import { switchTo } from './bring-back.ts';
import { unlessOpen } from './prune.ts';
import type { Summary } from './stored-form.ts';

/** Lists the saves of earlier visits and other tabs, to open or delete. */
export async function showEarlierBoards(app: App, autosaver: Autosaver): Promise<void> {
  const { dialogs, notices } = app;
  const { saves } = await autosaver.store.list().catch((cause: unknown) => {
    throw new InputError('The browser’s storage is unavailable, so there are no earlier boards.', { cause });
  });

  const itemFor = (save: Summary): HTMLElement => {
    const title = save.name ?? `${formatSize(save)} ${save.isSoup ? 'soup' : 'board'}`;
    const time = new Date(save.savedAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
    const details = element(
      'small',
      { class: 'muted' },
      `${save.ruleName}, generation ${formatCount(save.generation)}, ${time}`,
    );
    const open = (): Promise<void> => {
      dialog.close();
      return switchTo(app, autosaver, save);
    };
    const remove = async (): Promise<void> => {
      const question = { title: 'Delete this board?', message: `${title} will be gone for good.`, action: 'Delete' };
      if (!(await dialogs.confirm(question))) return;
      if (await unlessOpen(save.id, () => autosaver.store.delete(save.id))) item.remove();
      else details.textContent = 'It is open in another tab, so it stays.';
    };
    const item = element(
      'li',
      {},
      element('div', {}, element('strong', {}, title), details),
      button('Open', () => notices.attempt(open)),
      button('Delete', () => notices.attempt(remove), 'quiet'),
    );
    return item;
  };

  const items = saves.filter((save) => save.id !== autosaver.slotId).map(itemFor);
  const list = element('ul', { class: 'earlier-boards plain-list' }, ...items);
  const none = 'None yet. Boards from other tabs, and those that a link replaced, are kept here.';
  const dialog = dialogs.open({ title: 'Earlier boards', content: [items.length > 0 ? list : none] });
}
