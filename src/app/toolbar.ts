import type { Observable } from '../core/observable.ts';
import type { App } from './app.ts';
import { element } from './dom.ts';
import { type IconButtonOptions, iconButton } from './icons.ts';
import type { KeyBinding } from './input/keys.ts';

/** A toolbar button and the key that does the same. */
export function toolButton(
  { keys, notices }: App,
  help: string,
  options: IconButtonOptions,
  group: KeyBinding['group'] = 'Draw',
): HTMLButtonElement {
  keys.bind({ keys: [options.key], help, group, onPress: options.onPress });
  return iconButton({ ...options, onPress: () => notices.attempt(options.onPress) });
}

export interface LargeCard extends Omit<IconButtonOptions, 'onPress'> {
  readonly card: HTMLElement;
  readonly isOn: Observable<boolean>;
  /** In the dock. */
  readonly order: number;
}

const switches: Observable<boolean>[] = [];
let switchFrame: HTMLElement | undefined;

/** A card that a wide window keeps clear of the board, with a switch for it under the tools. */
export function addLargeCard(app: App, { card, isOn, order, ...look }: LargeCard): void {
  const made = toolButton(app, look.label, { ...look, onPress: () => (isOn.value = !isOn.value) }, 'View');
  switchFrame ??= element('div', { class: 'card toolbar', role: 'group', 'aria-label': 'Understanding' });
  switchFrame.append(made);
  app.layout.dock('tools', switchFrame, 1);
  card.classList.add('large-card');
  app.layout.dock('cards', card, order);

  switches.push(isOn);
  isOn.watch((value) => {
    made.setAttribute('aria-pressed', String(value));
    card.hidden = !value;
    // A small window has room for the board and one card.
    if (!value || !matchMedia('(max-width: 700px), (max-height: 540px)').matches) return;
    for (const other of switches) other.value = other === isOn;
  });
}
