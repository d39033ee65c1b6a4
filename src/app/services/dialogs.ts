import { button, type Content, closeButton, element, uniqueId } from '../dom.ts';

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

export interface Question<Answer> {
  readonly title: string;
  readonly message: Content;
  /** The first choice is highlighted as the suggested one. A Cancel button is added after them. */
  readonly choices: readonly { readonly label: string; readonly value: Answer }[];
}

/** Modal dialogs. Shortcuts are off while one is open. An element marked `autofocus` gets the focus. */
export class Dialogs {
  open({ title, content, buttons = [], wide = false }: DialogOptions): OpenDialog {
    const titleId = uniqueId();
    const dialog = element('dialog', { class: wide ? 'dialog wide' : 'dialog', 'aria-labelledby': titleId });
    const close = (): void => dialog.close();
    const parts = content.map((part) => (typeof part === 'string' ? element('p', {}, part) : part));
    const body = element('div', { class: 'dialog-body' }, ...parts);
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

  /** The chosen value, or null if the user cancels. */
  async choose<Answer>({ title, message, choices }: Question<Answer>): Promise<Answer | null> {
    let answer: Answer | null = null;
    const answerWith = (value: Answer | null) => (): void => {
      answer = value;
      dialog.close();
    };
    const offers = choices.map(({ label, value }, place) =>
      button(label, answerWith(value), place === 0 ? 'primary' : undefined),
    );
    offers[0]?.setAttribute('autofocus', '');
    const dialog = this.open({ title, content: [message], buttons: [...offers, button('Cancel', answerWith(null))] });
    await dialog.closed;
    return answer;
  }

  /** `action` is the label of the button that goes ahead: a verb, not "OK". */
  async confirm(question: { title: string; message: Content; action: string }): Promise<boolean> {
    return (await this.choose({ ...question, choices: [{ label: question.action, value: true }] })) ?? false;
  }
}
