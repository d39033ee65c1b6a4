import { InputError } from '../../../core/errors.ts';
import { TaskQueue } from '../../../core/task.ts';
import { formatCount, formatSize } from '../../../core/text.ts';
import type { App } from '../../app.ts';
import { button, element } from '../../dom.ts';
import type { Autosaver } from './autosaver.ts';
import { switchTo } from './bring-back.ts';
import { previewOf } from './preview.ts';
import { MOST_REPLACEABLE, unlessOpen } from './prune.ts';
import type { Summary } from './stored-form.ts';

/** Lists every save but the present board's, to open or delete. */
export async function showEarlierBoards(app: App, autosaver: Autosaver): Promise<void> {
  const { dialogs, notices } = app;
  await autosaver.flush();
  const { saves } = await autosaver.store.list().catch((cause: unknown) => {
    throw new InputError('The browser’s storage is unavailable, so there are no earlier boards.', { cause });
  });

  const open = (row: Row): Promise<void> => {
    dialog.close();
    return switchTo(app, autosaver, row.save.id);
  };
  const remove = async (doomed: readonly Row[], title: string, subject: string): Promise<void> => {
    if (!(await dialogs.confirm({ title, message: `${subject} will be gone for good.`, action: 'Delete' }))) return;
    const removeOne = async (row: Row): Promise<void> => {
      if (await unlessOpen(row.save.id, () => autosaver.store.delete(row.save.id))) row.element.remove();
      else row.say('It is open in another tab, so it stays.');
    };
    await Promise.all(doomed.map(removeOne));
    showWhetherEmpty();
  };
  const rows = saves.filter((save) => save.id !== autosaver.presentId).map((save) => new Row(save));
  for (const row of rows) {
    row.element.append(
      button('Open', () => notices.attempt(() => open(row))),
      button('Delete', () => notices.attempt(() => remove([row], 'Delete this board?', row.title)), 'quiet'),
    );
  }
  const removeAll = (): Promise<void> => remove(rows, 'Delete all earlier boards?', 'Every board in this list');
  const deleteAll = button('Remove all…', () => notices.attempt(removeAll), 'quiet');

  const list = element('ul', { class: 'earlier-boards plain-list' }, ...rows.map((row) => row.element));
  const none = element('p', {}, 'None yet. A board comes here when another takes its place.');
  const showWhetherEmpty = (): void => {
    none.hidden = list.childElementCount > 0;
    deleteAll.hidden = list.childElementCount < 2;
  };
  showWhetherEmpty();
  const content = [list, none, element('p', { class: 'muted' }, await describeKeeping())];
  const dialog = dialogs.open({ title: 'Earlier boards', content, buttons: [deleteAll] });
  await drawPreviews(app, autosaver, rows, dialog.closed);
}

async function describeKeeping(): Promise<string> {
  const rule = `Boards that you drew on, loaded or bookmarked stay until you delete them. Of those kept for now, the newest ${MOST_REPLACEABLE} stay.`;
  if (await navigator.storage?.persisted()) return rule;
  return `${rule} This browser may clear its storage, so use Save for a board that matters.`;
}

/** Draws them one at a time, as they come into sight, until the dialog closes. */
async function drawPreviews(
  app: App,
  { store }: Autosaver,
  rows: readonly Row[],
  closed: Promise<void>,
): Promise<void> {
  const closing = new AbortController();
  const options = {
    createEngine: app.simulation.createEngine,
    jumper: app.simulation.jumper,
    theme: app.theme.value,
    signal: closing.signal,
  };
  const addresses: string[] = [];
  const draw = async (row: Row): Promise<void> => {
    closing.signal.throwIfAborted();
    const { picture, generation, population } = await previewOf(await store.read(row.save.id), options);
    closing.signal.throwIfAborted();
    const address = URL.createObjectURL(picture);
    addresses.push(address);
    row.showPreview(address, generation, population);
  };
  const queue = new TaskQueue();
  const observer = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      const row = rows.find((each) => each.element === target);
      if (!row || !isIntersecting) continue;
      observer.unobserve(target);
      // A row does without its picture. If the save is damaged, Open says so.
      queue.run(() => draw(row)).catch(() => {});
    }
  });
  for (const row of rows) observer.observe(row.element);
  await closed;
  observer.disconnect();
  closing.abort();
  for (const address of addresses) URL.revokeObjectURL(address);
}

class Row {
  readonly save: Summary;
  readonly title: string;
  readonly element: HTMLElement;
  readonly #frame = element('span', { class: 'earlier-picture' });
  readonly #figures = element('small');
  readonly #note: HTMLElement;

  constructor(save: Summary) {
    this.save = save;
    this.title = save.name ?? `${formatSize(save)} ${save.isSoup ? 'soup' : 'board'}`;
    const time = new Date(save.savedAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
    const facts = [...(save.name === null ? [] : [formatSize(save)]), save.ruleName, time];
    this.#note = element(
      'small',
      { class: 'muted' },
      facts.join(', ') + (save.holdsWork && save.copyOf === null ? '' : '. Kept for now'),
    );
    const text = element('div', {}, element('strong', {}, this.title), this.#figures, this.#note);
    this.element = element('li', {}, this.#frame, text);
    this.#showFigures(save.population);
  }

  say(text: string): void {
    this.#note.textContent = text;
  }

  showPreview(address: string, generation: number, population: number | null): void {
    const caption = `Its cells at generation ${formatCount(generation)}`;
    this.#frame.append(element('img', { src: address, alt: caption, title: caption }));
    this.#showFigures(population);
  }

  #showFigures(population: number | null): void {
    const counted = population === null ? '' : `, population ${formatCount(population)}`;
    this.#figures.textContent = `Generation ${formatCount(this.save.generation)}${counted}`;
  }
}
