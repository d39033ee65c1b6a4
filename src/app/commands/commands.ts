import { Observable } from '../../core/observable.ts';
import { button } from '../dom.ts';
import { iconPicture } from '../icons.ts';
import type { Notices } from '../services/notices.ts';
import { type Command, HELP_GROUPS, type Shortcut, showCommandOn } from './command.ts';

/** Keeps the page's shortcuts, and runs commands. */
export class Commands {
  readonly #shortcuts: Shortcut[] = [];
  readonly #notices: Notices;
  readonly #showsTorus: Observable<boolean>;
  readonly #hidesControls: Observable<boolean>;

  constructor(notices: Notices, showsTorus: Observable<boolean>, hidesControls: Observable<boolean>) {
    this.#hidesControls = hidesControls;
    this.#notices = notices;
    this.#showsTorus = showsTorus;
  }

  /** In the order of the help. */
  get shortcuts(): Shortcut[] {
    return HELP_GROUPS.flatMap((name) => this.#shortcuts.filter(({ group }) => group === name));
  }

  /** Makes a command's keys work and lists them in the help. Returns it, ready to be given a button. */
  add(shortcut: Shortcut): Shortcut {
    const added = shortcut.needsFlatView ? { ...shortcut, isAvailable: this.#inFlatView(shortcut) } : shortcut;
    this.#shortcuts.push(added);
    return added;
  }

  /** What a key would run now. Of two available commands with that key, the one added later has it. */
  withKey(key: string): Shortcut | undefined {
    return this.#shortcuts.findLast(
      ({ keys, isAvailable, leavesKeysToBrowser }) =>
        keys.includes(key) && !leavesKeysToBrowser && (isAvailable?.value ?? true),
    );
  }

  /** Never rejects: a failure becomes a notice. */
  run(command: Command | Shortcut, key = ''): Promise<void> {
    if ('needsControls' in command && command.needsControls) this.#hidesControls.value = false;
    return this.#notices.attempt(() => command.run(key), command);
  }

  /** A button for a bar, a card or a dialog. The panel's are made by `Section.button`. */
  button(command: Command, look?: 'primary' | 'quiet'): HTMLButtonElement {
    const { label, icon } = command;
    const made = button(label, () => this.run(command), icon ? 'quiet' : look);
    if (icon) {
      made.classList.add('icon-button');
      made.ariaLabel = label;
      made.replaceChildren(iconPicture(icon));
    }
    showCommandOn(made, command);
    return made;
  }

  #inFlatView({ isAvailable = new Observable(true) }: Shortcut): Observable<boolean> {
    const both = new Observable(false);
    for (const source of [isAvailable, this.#showsTorus]) {
      source.watch(() => (both.value = isAvailable.value && !this.#showsTorus.value));
    }
    return both;
  }
}
