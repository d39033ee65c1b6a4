import type { FolderApi, TextBladeApi } from 'tweakpane';
import type { Observable } from '../../core/observable.ts';
import { find } from '../dom.ts';
import type { Notices } from '../services/notices.ts';
import { Control, type ControlOptions, nameControl } from './control.ts';

export interface FieldOptions<Value> extends ControlOptions {
  readonly value: Observable<Value>;
  /** Throws an InputError for bad text. */
  readonly parse: (text: string) => Value;
  readonly format?: (value: Value) => string;
  /** Called when the user presses Enter on good text. */
  readonly onEnter?: () => unknown;
}

/** A text field. Bad text stays, marked and explained, and the value is left as it was. */
export class Field<Value> extends Control<HTMLInputElement> {
  readonly #options: FieldOptions<Value>;
  readonly #notices: Notices;
  readonly #text: TextBladeApi<string>;
  #complaint: string | null = null;

  constructor(folder: FolderApi, notices: Notices, options: FieldOptions<Value>) {
    const text = folder.addBlade({
      view: 'text',
      label: options.label,
      parse: String,
      value: '',
    }) as TextBladeApi<string>;
    super(text, find<HTMLInputElement>('input', text.element));
    this.#options = options;
    this.#notices = notices;
    this.#text = text;
    nameControl(text, this.input, options);
    Object.assign(this.input, { spellcheck: false, autocomplete: 'off', autocapitalize: 'off' });
    options.value.watch(() => this.revert());
    this.input.addEventListener('change', () => this.#commit());
    this.input.addEventListener('keydown', (event) => this.#onKeyDown(event));
  }

  /** The value of the text as it stands, even if still being typed. Throws if it is bad: use it before acting. */
  read(): Value {
    const { value, parse, format = String } = this.#options;
    try {
      if (this.input.value !== format(value.value)) value.value = parse(this.input.value);
    } catch (error) {
      this.input.setAttribute('aria-invalid', 'true');
      if (error instanceof Error) this.#replaceComplaint(error.message);
      throw error;
    }
    this.revert();
    return value.value;
  }

  /** Shows the value again, in place of whatever was typed. */
  revert(): void {
    const { value, format = String } = this.#options;
    this.#text.value = format(value.value);
    this.input.value = this.#text.value;
    this.input.removeAttribute('aria-invalid');
    this.#replaceComplaint(null);
  }

  /** Dismisses the notice about this field's last error. It is found by its text, since any caller may show it. */
  #replaceComplaint(message: string | null): void {
    if (this.#complaint !== null && this.#complaint !== message) this.#notices.dismiss(this.#complaint);
    this.#complaint = message;
  }

  #commit(then?: () => unknown): Promise<void> {
    return this.#notices.attempt(() => {
      this.read();
      return then?.();
    });
  }

  #onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Enter' && event.key !== 'Escape') return;
    // Without this, a dialog opened by Enter would take the same press for its first button.
    event.preventDefault();
    if (event.key === 'Enter') {
      void this.#commit(this.#options.onEnter);
    } else {
      this.revert();
      this.input.blur();
    }
  }
}
