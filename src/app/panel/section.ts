import type { FolderApi, ListBladeApi, SliderBladeApi } from 'tweakpane';
import { parseWholeNumber } from '../../core/numbers.ts';
import { Observable } from '../../core/observable.ts';
import { type Command, showCommandOn } from '../commands/command.ts';
import { element, find, liveText } from '../dom.ts';
import { Control, type ControlOptions, nameControl } from './control.ts';
import { Field, type FieldOptions, type Surroundings } from './field.ts';

export interface Bound<Value> extends ControlOptions {
  readonly value: Observable<Value>;
}

export interface SelectOptions<Value> extends Bound<Value> {
  readonly options: readonly { readonly label: string; readonly value: Value }[];
}

export interface WholeNumberOptions extends Bound<number> {
  readonly least?: number;
  readonly most?: number;
  readonly onEnter?: () => unknown;
}

type OptionalFieldOptions<Value> = Omit<FieldOptions<Value>, 'value'> & { readonly placeholder: string };

export interface SliderOptions extends Bound<number> {
  /** Sliders move in whole steps. */
  readonly least: number;
  readonly most: number;
  /** The words shown beside it and spoken for it. */
  readonly describe?: (value: number) => string;
}

const SLIDER_KEY_STEPS: Readonly<Record<string, number>> = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  Home: Number.NEGATIVE_INFINITY,
  End: Number.POSITIVE_INFINITY,
};

/** A part of the panel. Each method adds a Tweakpane control below the others, with the roles and names it lacks. */
export class Section {
  readonly #folder: FolderApi;
  readonly #surroundings: Surroundings;

  constructor(folder: FolderApi, surroundings: Surroundings) {
    this.#folder = folder;
    this.#surroundings = surroundings;
  }

  get isInSight(): Observable<boolean> {
    return this.#surroundings.isInSight;
  }

  /** A nested part without a title, to be shown or hidden as one. */
  group(): Section {
    return new Section(this.#add().addFolder({ title: '' }), this.#surroundings);
  }

  /** A nested part whose buttons stand side by side. */
  row(): Section {
    const row = this.group();
    row.#folder.element.classList.add('panel-row');
    return row;
  }

  set visible(isVisible: boolean) {
    this.#folder.hidden = !isVisible;
  }

  button(command: Command): Control<HTMLButtonElement> {
    const blade = this.#add().addButton({ title: command.label });
    blade.on('click', () => this.#surroundings.notices.attempt(() => command.run(''), command));
    const input = find<HTMLButtonElement>('button', blade.element);
    showCommandOn(input, command);
    command.isAvailable?.watch((value) => (blade.disabled = !value));
    return new Control(blade, input);
  }

  checkbox(options: Bound<boolean>): Control<HTMLInputElement> {
    const blade = this.#add().addBinding(options.value, 'value', { label: options.label });
    options.value.onChange(() => blade.refresh());
    const input = find<HTMLInputElement>('input', blade.element);
    nameControl(blade, input, options);
    return new Control(blade, input);
  }

  /** A value that is none of the options leaves the list blank. */
  select<Value>(options: SelectOptions<Value>): Control<HTMLSelectElement> {
    const { label, value, options: choices } = options;
    const places = choices.map((choice, place) => ({ text: choice.label, value: place }));
    const blade = this.#add().addBlade({ view: 'list', label, options: places, value: 0 }) as ListBladeApi<number>;
    const input = find<HTMLSelectElement>('select', blade.element);
    nameControl(blade, input, options);
    value.watch((current) => {
      blade.value = choices.findIndex((choice) => choice.value === current);
    });
    input.addEventListener('change', () => {
      const chosen = choices[input.selectedIndex];
      if (chosen) value.value = chosen.value;
    });
    return new Control(blade, input);
  }

  field<Value>(options: FieldOptions<Value>): Field<Value> {
    return new Field(this.#add(), this.#surroundings, options);
  }

  /** A field that may be left empty, which gives null. `placeholder` says what that means. */
  optionalField<Value>({
    placeholder,
    parse,
    format = String,
    ...options
  }: OptionalFieldOptions<Value>): Field<Value | null> {
    const field = this.field<Value | null>({
      ...options,
      value: new Observable<Value | null>(null),
      parse: (text) => (text.trim() === '' ? null : parse(text)),
      format: (value) => (value === null ? '' : format(value)),
    });
    field.input.placeholder = placeholder;
    return field;
  }

  wholeNumber({ least = 0, most, ...options }: WholeNumberOptions): Field<number> {
    const field = this.field({ ...options, parse: (text) => parseWholeNumber(options.label, text, least, most) });
    field.input.inputMode = 'numeric';
    return field;
  }

  slider({ label, hint, value, least, most, describe = String }: SliderOptions): Control {
    const blade = this.#add().addBlade({ view: 'slider', label, min: least, max: most }) as SliderBladeApi;
    const track = find('.tp-sldv_t', blade.element);
    const words = element('span', { class: 'slider-words figure', 'aria-hidden': 'true' });
    find('.tp-sldtxtv_t', blade.element).replaceChildren(words);
    Object.assign(track, { role: 'slider', ariaLabel: label, ariaValueMin: least, ariaValueMax: most });
    if (hint) blade.element.title = hint;
    value.watch((current) => {
      blade.value = current;
      words.textContent = describe(current);
      Object.assign(track, { ariaValueNow: current, ariaValueText: words.textContent });
    });
    blade.on('change', () => {
      value.value = Math.round(blade.value);
      blade.value = value.value;
    });
    const onKeyDown = (event: KeyboardEvent): void => {
      const step = SLIDER_KEY_STEPS[event.key];
      if (step === undefined) return;
      event.preventDefault();
      event.stopPropagation();
      blade.value += step;
    };
    blade.element.addEventListener('keydown', onKeyDown, { capture: true });
    return new Control(blade, track);
  }

  /** Text that the user cannot change. Without a label it takes the whole width, as a note. */
  readout({
    label,
    value,
  }: {
    readonly label?: string | Observable<string>;
    readonly value: Observable<string>;
  }): Control {
    const text = liveText({}, value);
    if (label === undefined) return this.custom(element('p', { class: 'panel-note' }, text));
    const name = typeof label === 'string' ? element('span', {}, label) : liveText({}, label);
    return this.custom(element('p', { class: 'panel-readout' }, name, text));
  }

  /** A note with controls below it. It always takes two lines, so that it never moves them from under the pointer. */
  steadyNote(value: Observable<string>): Control {
    const note = element('p', { class: 'panel-note steady' });
    value.watch((text) => Object.assign(note, { textContent: text, title: text }));
    return this.custom(note);
  }

  /** Any element, as a row of its own. */
  custom<Content extends HTMLElement>(content: Content): Control<Content> {
    const blade = this.#add().addBlade({ view: 'separator' });
    blade.element.classList.add('panel-custom');
    blade.element.replaceChildren(content);
    return new Control(blade, content);
  }

  separator(): void {
    this.#add().addBlade({ view: 'separator' });
  }

  /** Sections stay out of sight until they hold something. */
  #add(): FolderApi {
    this.#folder.element.classList.add('panel-filled');
    return this.#folder;
  }
}
