import { InputError } from '../../../core/errors.ts';
import { formatCount, formatSize, quote } from '../../../core/text.ts';
import { MAX_BOOKMARK_NAME_LENGTH, MAX_BOOKMARKS, parseBookmarkName } from '../../../formats/bookmarks.ts';
import type { Bookmark } from '../../../formats/pattern.ts';
import type { Origin } from '../../../simulation/state.ts';
import type { App } from '../../app.ts';
import { button, type Content, element } from '../../dom.ts';
import type { OpenDialog } from '../../services/dialogs.ts';

/** Lists the present board's bookmarks, to add to, go to, rename and delete. */
export class BookmarksDialog {
  readonly #app: App;
  readonly #board: Origin;
  readonly #dialog: OpenDialog;
  readonly #newName = nameField('Name of the new bookmark');
  readonly #list = element('ul', { class: 'bookmarks plain-list' });
  readonly #none = element('p', { class: 'muted' }, 'None yet. A bookmark keeps this place and zoom with the board.');
  /** The page's notices lie behind a dialog, so it has its own line for them. */
  readonly #message = element('p', { class: 'bookmark-message', role: 'status' });

  /** `isByKey` puts the focus in the field. On a phone that would cover the list with a keyboard. */
  constructor(app: App, isByKey: boolean) {
    const { dialogs, simulation } = app;
    this.#app = app;
    this.#board = simulation.state.origin;
    const add = button('Add this view', () => this.#attempt(() => this.#add()), 'primary');
    this.#newName.autofocus = isByKey;
    this.#newName.addEventListener('keydown', (event) => isEnter(event) && add.click());
    this.#showList();
    const form = element('div', { class: 'bookmark-form' }, this.#newName, add);
    this.#dialog = dialogs.open({ title: 'Bookmarks', content: [form, this.#message, this.#list, this.#none] });
    // A link, or a file that was still being read, can replace the board behind the dialog.
    const stopWatching = simulation.subscribe(({ origin }) => origin === this.#board || this.#dialog.close());
    void this.#dialog.closed.then(stopWatching);
  }

  get #bookmarks(): readonly Bookmark[] {
    return this.#app.simulation.bookmarks.of(this.#board);
  }

  set #bookmarks(bookmarks: readonly Bookmark[]) {
    this.#app.simulation.bookmarks.set(this.#board, bookmarks);
  }

  #add(): void {
    if (this.#bookmarks.length >= MAX_BOOKMARKS) {
      throw new InputError(`A board has at most ${MAX_BOOKMARKS} bookmarks. Delete one first.`);
    }
    const name = parseBookmarkName(this.#newName.value.trim() || this.#newName.placeholder);
    this.#bookmarks = [...this.#bookmarks, { name, ...this.#app.viewer.aim }];
    this.#newName.value = '';
    this.#showList();
    this.#say(`Added ${quote(name)}.`);
  }

  #rename(index: number, text: string): void {
    const name = parseBookmarkName(text);
    this.#bookmarks = this.#bookmarks.map((each, place) => (place === index ? { ...each, name } : each));
    this.#say(`Renamed to ${quote(name)}.`);
  }

  /** The offer to take it back lasts until the next change, whose message replaces it. */
  #delete(index: number, name: string): void {
    const before = this.#bookmarks;
    const takeBack = button('Bring it back', () => {
      this.#bookmarks = before;
      this.#showList();
      this.#say(`${quote(name)} is back.`);
      this.#list.children[index]?.querySelector('button')?.focus();
    });
    this.#bookmarks = before.toSpliced(index, 1);
    this.#showList();
    this.#say(`Deleted ${quote(name)}.`, takeBack);
    takeBack.focus();
  }

  #goTo({ x, y, zoom }: Bookmark): void {
    this.#dialog.close();
    this.#app.panel.showsFolders.value = false;
    this.#app.viewer.flyToAim({ x, y, zoom });
  }

  #showList(): void {
    const bookmarks = this.#bookmarks;
    this.#list.replaceChildren(...bookmarks.map((bookmark, index) => this.#rowOf(bookmark, index)));
    this.#none.hidden = bookmarks.length > 0;
    this.#newName.placeholder = freeName(bookmarks);
  }

  /** A rename leaves the row in place, or the click that ended the typing would lose its button. */
  #rowOf(bookmark: Bookmark, index: number): HTMLElement {
    const board = this.#app.simulation.state;
    const nameNow = (): string => this.#bookmarks[index]?.name ?? '';
    const field = nameField(`Name of bookmark ${index + 1}`);
    const go = button('Go', () => this.#goTo(bookmark));
    const remove = button('Delete', () => this.#delete(index, nameNow()), 'quiet');
    const showName = (): void => {
      field.value = nameNow();
      go.ariaLabel = `Go to ${nameNow()}`;
      remove.ariaLabel = `Delete ${nameNow()}`;
      this.#newName.placeholder = freeName(this.#bookmarks);
    };
    field.addEventListener('change', () => {
      this.#attempt(() => this.#rename(index, field.value));
      showName();
    });
    field.addEventListener('keydown', (event) => {
      if (event.key !== 'Escape' || field.value === nameNow()) return;
      event.preventDefault();
      showName();
    });
    showName();
    go.disabled = bookmark.x >= board.width || bookmark.y >= board.height;
    const place = `x ${formatCount(Math.floor(bookmark.x))}, y ${formatCount(Math.floor(bookmark.y))}`;
    const note = go.disabled ? `${place}: off this ${formatSize(board)} board` : place;
    return element('li', {}, field, go, remove, element('small', { class: 'muted figure' }, note));
  }

  #attempt(change: () => void): void {
    try {
      change();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.#say(error.message);
    }
  }

  #say(text: string, ...buttons: Content[]): void {
    this.#message.replaceChildren(element('span', {}, text), ...buttons);
  }
}

function nameField(label: string): HTMLInputElement {
  const maxlength = String(MAX_BOOKMARK_NAME_LENGTH);
  return element('input', {
    class: 'input',
    'aria-label': label,
    maxlength,
    autocomplete: 'off',
    enterkeyhint: 'done',
  });
}

function isEnter(event: KeyboardEvent): boolean {
  return event.key === 'Enter' && !event.isComposing && !event.repeat;
}

function freeName(bookmarks: readonly Bookmark[], number = bookmarks.length + 1): string {
  const name = `Bookmark ${number}`;
  return bookmarks.some((each) => each.name === name) ? freeName(bookmarks, number + 1) : name;
}
