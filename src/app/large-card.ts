import type { Observable } from '../core/observable.ts';
import type { App } from './app.ts';
import type { Shortcut } from './commands/command.ts';
import { element } from './dom.ts';
import type { DockName } from './services/layout.ts';

export interface LargeCard extends Pick<Shortcut, 'label' | 'icon' | 'keys'> {
  readonly card: HTMLElement;
  readonly isOn: Observable<boolean>;
  /** Its place in the dock. */
  readonly order: number;
}

const SMALL_WINDOW = '(max-width: 700px), (max-height: 540px)';
/** The sheet takes so much of a window of middling size that what is left is a small one. */
const SMALL_WITH_SHEET = `${SMALL_WINDOW}, (max-width: 1099px)`;

const switches = new Map<Observable<boolean>, DockName>();
let switchFrame: HTMLElement | undefined;

/** A card that a wide window or a phone keeps clear of the board, with a switch for it under the tools. Returns that switch. */
export function addLargeCard({ commands, layout, panel }: App, { card, order, ...look }: LargeCard): Shortcut {
  const { isOn } = look;
  const run = (): boolean => (isOn.value = !isOn.value);
  const toggle = commands.add({ ...look, group: 'View', needsControls: true, run });
  switchFrame ??= element('div', { class: 'card toolbar', role: 'group', 'aria-label': 'Understanding' });
  switchFrame.append(commands.button(toggle));
  layout.dock('tools', switchFrame, 1);
  card.classList.add('large-card');
  layout.isPhone.watch((isPhone) => layout.dock(isPhone ? 'sheet' : 'cards', card, order));

  isOn.watch((value) => (card.hidden = !value));
  // On a phone the open folders would hide it.
  isOn.onChange((value) => (panel.showsFolders.value &&= !(value && layout.isPhone.value)));
  takeTurnsInSmallWindow(isOn, 'cards');
  return toggle;
}

/** A small window has room for the board and one card, so there turning one on turns the others off. */
export function takeTurnsInSmallWindow(isOn: Observable<boolean>, dock: DockName): void {
  switches.set(isOn, dock);
  const takeTurn = (): void => {
    if (!isOn.value) return;
    for (const [other, otherDock] of switches) {
      const isSmall = matchMedia([dock, otherDock].includes('sheet') ? SMALL_WITH_SHEET : SMALL_WINDOW).matches;
      if (isSmall && other !== isOn) other.value = false;
    }
  };
  isOn.watch(takeTurn);
  matchMedia(SMALL_WINDOW).addEventListener('change', takeTurn);
}
