import type { Observable } from '../core/observable.ts';
import { cssColor, type Rgb } from '../core/themes.ts';
import { type Attributes, type Content, element } from '../view/elements.ts';

export { type Content, element };

/** A span whose text follows `text`. */
export function liveText(attributes: Attributes, text: Observable<string>): HTMLElement {
  const made = element('span', attributes);
  text.watch((current) => (made.textContent = current));
  return made;
}

/** Makes a paragraph of each string. */
export function paragraphs(parts: readonly Content[]): Node[] {
  return parts.map((part) => (typeof part === 'string' ? element('p', {}, part) : part));
}

/** A sample of a colour, for a legend. */
export function swatch(colour?: Rgb): HTMLElement {
  return element('span', { class: 'swatch', style: colour ? `background: ${cssColor(colour)}` : '' });
}

/** A button in the page's style. `primary` marks the one that most people want; `quiet` has no fill. */
export function button(label: string, onPress: () => unknown, look?: 'primary' | 'quiet'): HTMLButtonElement {
  const made = element('button', { type: 'button', class: look ? `button ${look}` : 'button' }, label);
  made.addEventListener('click', () => onPress());
  return made;
}

/** A small × for a corner. `name` is what a screen reader says. */
export function closeButton(name: string, onPress: () => unknown): HTMLButtonElement {
  const made = button('×', onPress, 'quiet');
  made.classList.add('close');
  made.setAttribute('aria-label', name);
  return made;
}

/** An element that must be there: one of index.html's, or a part of a library's widget. */
export function find<Found extends Element = HTMLElement>(selector: string, within: ParentNode = document): Found {
  const found = within.querySelector<Found>(selector);
  if (!found) throw new Error(`The page has no ${selector}.`);
  return found;
}

let idsMade = 0;

export function uniqueId(): string {
  return `element-${++idsMade}`;
}

/** Whether keys pressed on `target` type text, so that shortcuts and the board's clipboard must leave them alone. */
export function isTextField(target: EventTarget | null): boolean {
  if (target instanceof HTMLInputElement)
    return !['checkbox', 'radio', 'range', 'file', 'button'].includes(target.type);
  return target instanceof HTMLTextAreaElement || (target instanceof HTMLElement && target.isContentEditable);
}
