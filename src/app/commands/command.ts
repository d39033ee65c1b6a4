import type { Observable } from '../../core/observable.ts';
import type { IconName } from '../icons.ts';

export const HELP_GROUPS = ['Run', 'View', 'Draw', 'Edit', 'General'] as const;

/** Something that the user can do. Its button, its tooltip, its keys and its line in the help are all made from this. */
export interface Command {
  /** The name of its button. Scripts find buttons by name, so a released label never changes. */
  readonly label: string;
  /** What it does, for the tooltip and the help. By default the label says it. */
  readonly hint?: string;
  /** A tooltip that changes with the state, in place of the hint: "Undo: Draw". */
  readonly currentHint?: Observable<string>;
  /** With one, its button shows no text. */
  readonly icon?: IconName;
  /** Whether its button looks pressed. */
  readonly isOn?: Observable<boolean>;
  /** While this is false its button is disabled, and its keys go to an earlier command or to the browser. */
  readonly isAvailable?: Observable<boolean>;
  /** While this is true its button is dimmed. It still runs, since work under way may yet give it something to do. */
  readonly isIdle?: Observable<boolean>;
  /** Whether a press takes back the one before, as Pause does Start. A double click then counts as one press. */
  readonly alternates?: boolean;
  /**
   * As `KeyboardEvent.key` names them, with letters in upper case and "Space" for the bar: `N`, `?`, `Shift+ArrowUp`,
   * `Mod+Shift+Z`. `Mod` is Ctrl or Cmd. Shift is named only with letters and named keys.
   */
  readonly keys?: readonly string[];
  /** It may be async, and what it throws is shown to the user. `key` is the `KeyboardEvent.key` that ran it, if any. */
  readonly run: (key: string) => unknown;
}

/** A command that has keys. They work once it has been given to `Commands.add`. */
export interface Shortcut extends Command {
  readonly keys: readonly string[];
  readonly group: (typeof HELP_GROUPS)[number];
  /** Whether holding the key down repeats it. Repeats that come while it is still at work are dropped. */
  readonly repeats?: boolean;
  /** Whether it works on what only the flat view shows. It is then unavailable while the 3D torus is shown. */
  readonly needsFlatView?: boolean;
  /** Whether what it opens is among the controls, so that its key brings them back if they are hidden. */
  readonly needsControls?: boolean;
  /** The keys are only listed, because the browser answers them with an event of its own, as it does for paste. */
  readonly leavesKeysToBrowser?: boolean;
  /** A word or two that put its key into the line of hints under the board. */
  readonly tip?: string;
}

const KEY_CAPS: Readonly<Record<string, string>> = {
  Escape: 'Esc',
  ArrowLeft: '←',
  ArrowUp: '↑',
  ArrowRight: '→',
  ArrowDown: '↓',
};

/** What is printed on the keys of a combination: `Mod+Z` gives Ctrl and Z. */
export function keyCaps(key: string): string[] {
  const mod = /Mac|iPhone|iPad/.test(navigator.userAgent) ? '⌘' : 'Ctrl';
  return key.split(/\+(?=.)/).map((part) => (part === 'Mod' ? mod : (KEY_CAPS[part] ?? part)));
}

/** A command's first key as the user would write it, or nothing. */
export function keyOf({ keys: [key = ''] = [] }: Command): string {
  return keyCaps(key).join('+');
}

/** The text, by default what the command does, with the command's key after it. */
export function tooltipOf(command: Command, text = command.hint ?? command.label): string {
  return command.keys ? `${text} (${keyOf(command)})` : text;
}

/** Makes `button` show the command's tooltip and state, now and as they change. */
export function showCommandOn(button: HTMLButtonElement, command: Command): void {
  const { hint, currentHint, keys, isOn, isAvailable, isIdle, alternates = false } = command;
  button.toggleAttribute('data-alternates', alternates);
  if (hint || keys) button.title = tooltipOf(command);
  currentHint?.watch((text) => (button.title = isIdle?.value ? text : tooltipOf(command, text)));
  isOn?.watch((value) => (button.ariaPressed = String(value)));
  isAvailable?.watch((value) => (button.disabled = !value));
  // `disabled` would take the focus from a button as it does its last step.
  isIdle?.watch((value) => (button.ariaDisabled = String(value)));
}
