import type { App } from '../../app.ts';
import type { Shortcut } from '../../commands/command.ts';
import { element } from '../../dom.ts';
import type { Turn } from './clip.ts';

const TURNS: readonly { turn: Turn; label: string; key: string }[] = [
  { turn: 'anticlockwise', label: 'Rotate left', key: '<' },
  { turn: 'clockwise', label: 'Rotate right', key: '>' },
  { turn: 'flipX', label: 'Flip left to right', key: 'X' },
  { turn: 'flipY', label: 'Flip top to bottom', key: 'Y' },
];

interface TurnOptions extends Pick<Shortcut, 'isAvailable'> {
  /** Ends each hint, such as "when pasting". */
  readonly when: string;
  run(turn: Turn): unknown;
}

/** The four buttons, with their keys, that turn and flip a ghost or a selection. */
export function turnButtons({ commands }: App, { when, isAvailable, run }: TurnOptions): HTMLElement {
  const buttons = TURNS.map(({ turn, label, key }) => {
    const command = { label, hint: `${label} ${when}`, icon: turn, keys: [key], run: () => run(turn) };
    return commands.button(commands.add({ ...command, group: 'Edit', needsFlatView: true, isAvailable }));
  });
  return element('div', { class: 'edit-bar-part' }, ...buttons);
}
