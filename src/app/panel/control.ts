import type { BladeApi } from 'tweakpane';
import { element, find, uniqueId } from '../dom.ts';

/** A row or button of the panel. */
export class Control<Input extends HTMLElement = HTMLElement> {
  /** What takes the focus. */
  readonly input: Input;
  readonly #blade: BladeApi;

  constructor(blade: BladeApi, input: Input) {
    this.#blade = blade;
    this.input = input;
  }

  set visible(isVisible: boolean) {
    this.#blade.hidden = !isVisible;
  }

  set enabled(isEnabled: boolean) {
    this.#blade.disabled = !isEnabled;
  }
}

export interface ControlOptions {
  /** Shown beside the control, and its accessible name. */
  readonly label: string;
  /** A few words under the label, for what must be known without a tooltip. */
  readonly note?: string;
  /** A tooltip. */
  readonly hint?: string;
}

/** Tweakpane's labels are plain boxes; this puts a real label in, which names `input` and focuses it on a click. */
export function nameControl(blade: BladeApi, input: HTMLElement, { label, note, hint }: ControlOptions): void {
  input.id = uniqueId();
  const caption = Object.assign(document.createElement('label'), { htmlFor: input.id, textContent: label });
  find('.tp-lblv_l', blade.element).replaceChildren(caption);
  if (note) {
    const id = uniqueId();
    caption.after(element('small', { id, class: 'panel-label-note' }, note));
    input.setAttribute('aria-describedby', id);
  }
  if (hint) blade.element.title = hint;
}
