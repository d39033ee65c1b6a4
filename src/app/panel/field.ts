import type { FolderApi, TextBladeApi } from 'tweakpane';
import { InputError } from '../../core/errors.ts';
import type { Observable } from '../../core/observable.ts';
import { quote } from '../../core/text.ts';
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

/** What the controls of one folder share. */
export interface Surroundings {
  readonly notices: Notices;
  /** False while the folder is closed or hidden, or on a phone waits behind More. */
  readonly isInSight: Observable<boolean>;
}

/**
 * A text field. Bad text stays, marked and explained, and the value is left as it was. But it stays only while it can be
 * seen: text that is out of sight must neither block a button nor take effect later.
 */
export class Field<Value> extends Control<HTMLInputElement> {
  readonly #options: FieldOptions<Value>;
  readonly #notices: Notices;
  readonly #text: TextBladeApi<string>;
  #complaint: string | null = null;
  /** Whether there is typing that has been neither entered nor dropped. */
  #isTyping = false;

  constructor(folder: FolderApi, { notices, isInSight }: Surroundings, options: FieldOptions<Value>) {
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
    isInSight.onChange(() => this.settle());
    this.input.addEventListener('input', () => (this.#isTyping = true));
    this.input.addEventListener('change', () => this.#commit());
    this.input.addEventListener('keydown', (event) => this.#onKeyDown(event));
  }

  /** The value of the text as it stands, even if still being typed. If it is bad, throws and shows the field. */
  read(): Value {
    try {
      return this.#take();
    } catch (error) {
      this.input.scrollIntoView({ block: 'nearest' });
      throw error;
    }
  }

  /** Takes the text as it stands if it is good. If not, drops it and says so. */
  settle(): void {
    const { value: text } = this.input;
    try {
      this.#take();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.revert();
      this.#notices.show(
        `${this.#options.label} is still ${this.input.value || 'empty'}: ${quote(text)} was not applied.`,
      );
    }
  }

  /** Shows the value again, in place of whatever was typed. */
  revert(): void {
    const { value, format = String } = this.#options;
    this.#text.value = format(value.value);
    this.input.value = this.#text.value;
    this.input.removeAttribute('aria-invalid');
    this.#isTyping = false;
    this.#replaceComplaint(null);
  }

  #take(): Value {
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

  /** Dismisses the notice about this field's last error. It is found by its text, since any caller may show it. */
  #replaceComplaint(message: string | null): void {
    if (this.#complaint !== null && this.#complaint !== message) this.#notices.dismiss(this.#complaint);
    this.#complaint = message;
  }

  #commit(then?: () => unknown): Promise<void> {
    return this.#notices.attempt(() => {
      this.#take();
      return then?.();
    });
  }

  #onKeyDown(event: KeyboardEvent): void {
    // With no typing to take back, Undo and Redo are meant for the board, which has the keys once no field does.
    if ((event.ctrlKey || event.metaKey) && /^[yz]$/i.test(event.key) && !this.#isTyping) this.input.blur();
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
