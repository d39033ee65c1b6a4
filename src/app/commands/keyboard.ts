import { isTextField } from '../dom.ts';
import type { Shortcut } from './command.ts';
import type { Commands } from './commands.ts';

const PRESSING_KEYS = /^(Space|Enter)$/;
const MOVING_KEYS = /^(Shift\+)?(Arrow|Page|Home$|End$)/;

/** Whether shortcuts, and likewise the board's cut, copy and paste, should leave the keyboard alone now. */
export function isKeyboardTaken(): boolean {
  return isTextField(document.activeElement) || document.querySelector('dialog[open]') !== null;
}

/** Runs the command of each key that is pressed, unless the key belongs to the control that has the focus. */
export class Keyboard {
  readonly #commands: Commands;
  readonly #atWork = new Set<Shortcut>();
  #lastInput: 'pointer' | 'key' = 'key';
  /** A control that has the focus only because it was clicked. It must not take Space or Enter from the board. */
  #clicked: EventTarget | null = null;

  constructor(commands: Commands, signal: AbortSignal) {
    this.#commands = commands;
    const options = { capture: true, signal };
    addEventListener('pointerdown', () => this.#noteClick(), options);
    addEventListener('focusin', (event) => this.#noteFocus(event.target), options);
    addEventListener('keydown', (event) => this.#onKeyDown(event), { signal });
  }

  #noteClick(): void {
    this.#lastInput = 'pointer';
    this.#clicked = document.activeElement;
  }

  #noteFocus(target: EventTarget | null): void {
    if (target instanceof Element && target.closest('dialog')) return;
    if (this.#lastInput === 'pointer') this.#clicked = target;
  }

  #onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Tab') {
      this.#lastInput = 'key';
      this.#clicked = null;
    }
    if (event.defaultPrevented || event.isComposing || isKeyboardTaken()) return;
    const key = nameOf(event);
    if (key === null || this.#belongsToControl(key, event.target)) return;
    const shortcut = this.#commands.withKey(key);
    if (!shortcut) return;
    event.preventDefault();
    // If the control kept the focus, Firefox would press it when Space comes up, and its focus ring would appear.
    if (event.target === this.#clicked && event.target instanceof HTMLElement) event.target.blur();
    if (event.repeat && (!shortcut.repeats || this.#atWork.has(shortcut))) return;
    this.#atWork.add(shortcut);
    void this.#commands.run(shortcut, event.key).then(() => this.#atWork.delete(shortcut));
  }

  #belongsToControl(key: string, target: EventTarget | null): boolean {
    if (!(target instanceof Element) || key === 'Escape' || key.startsWith('Mod+')) return false;
    if (MOVING_KEYS.test(key)) return target.matches('select, [type=range], [type=radio], [role=slider]');
    if (target === this.#clicked) return false;
    return target.matches(PRESSING_KEYS.test(key) ? 'button, a, input, select, summary' : 'select');
  }
}

/** Null for a combination that is the browser's or the system's. */
function nameOf(event: KeyboardEvent): string | null {
  const key = event.key === ' ' ? 'Space' : (event.key ?? '');
  const isSymbol = key.length === 1 && key.toLowerCase() === key.toUpperCase();
  // Many layouts need AltGr (which Windows reports as Ctrl+Alt) or Option for [ and ].
  if (event.altKey) return isSymbol ? key : null;
  const modifiers = (event.ctrlKey || event.metaKey ? 'Mod+' : '') + (event.shiftKey && !isSymbol ? 'Shift+' : '');
  return modifiers + (key.length === 1 ? key.toUpperCase() : key);
}
