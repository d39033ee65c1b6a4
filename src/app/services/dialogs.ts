import { button, type Content, closeButton, element, paragraphs, uniqueId } from '../dom.ts';

export interface DialogOptions {
  readonly title: string;
  /** A string becomes a paragraph. */
  readonly content: readonly Content[];
  readonly buttons?: readonly HTMLElement[];
  /** For tables, galleries and pictures. */
  readonly wide?: boolean;
}

export interface OpenDialog {
  readonly element: HTMLDialogElement;
  /** Resolves however the dialog is closed: by `close`, its × or Esc. */
  readonly closed: Promise<void>;
  close(): void;
}

interface Question {
  readonly title: string;
  readonly message: string;
  /** The label of the button that goes ahead: a verb, not "OK". */
  readonly action: string;
}

/** Modal dialogs. Shortcuts are off while one is open. An element marked `autofocus` gets the focus. */
export class Dialogs {
  open({ title, content, buttons = [], wide = false }: DialogOptions): OpenDialog {
    const titleId = uniqueId();
    const dialog = element('dialog', { class: wide ? 'dialog wide' : 'dialog', 'aria-labelledby': titleId });
    const close = (): void => dialog.close();
    const body = element('div', { class: 'dialog-body' }, ...paragraphs(content));
    dialog.append(
      element('div', { class: 'dialog-title' }, element('h2', { id: titleId }, title), closeButton('Close', close)),
      body,
    );
    if (buttons.length > 0) dialog.append(element('div', { class: 'dialog-buttons' }, ...buttons));
    const closed = new Promise<void>((resolve) => {
      dialog.addEventListener('close', () => {
        dialog.remove();
        resolve();
      });
    });
    document.body.append(dialog);
    dialog.showModal();
    // Safari lets the keyboard scroll only what it can focus.
    if (body.scrollHeight > body.clientHeight) body.tabIndex = 0;
    return { element: dialog, closed, close };
  }

  /** Whether the user goes ahead. */
  async confirm({ title, message, action }: Question): Promise<boolean> {
    const goAhead = button(action, () => dialog.element.close('yes'), 'primary');
    goAhead.autofocus = true;
    const dialog = this.open({ title, content: [message], buttons: [goAhead, button('Cancel', () => dialog.close())] });
    await dialog.closed;
    return dialog.element.returnValue === 'yes';
  }
}
