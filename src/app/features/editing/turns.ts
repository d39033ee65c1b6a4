import type { App } from '../../app.ts';
import type { Shortcut } from '../../commands/command.ts';
import { element } from '../../dom.ts';
import type { Turn } from './clip.ts';

const TURNS: readonly { turn: Turn; verb: string; way: string; key: string }[] = [
  { turn: 'anticlockwise', verb: 'Rotate', way: 'left', key: '<' },
  { turn: 'clockwise', verb: 'Rotate', way: 'right', key: '>' },
  { turn: 'flipX', verb: 'Flip', way: 'left to right', key: 'X' },
  { turn: 'flipY', verb: 'Flip', way: 'top to bottom', key: 'Y' },
];

interface TurnOptions extends Pick<Shortcut, 'isAvailable'> {
  readonly of: 'ghost' | 'selection';
  run(turn: Turn): unknown;
}

/** The four buttons, with their keys, that turn and flip a ghost or a selection. */
export function turnButtons({ commands }: App, { of, isAvailable, run }: TurnOptions): HTMLElement {
  const buttons = TURNS.map(({ turn, verb, way, key }) => {
    const words =
      of === 'ghost'
        ? { label: `${verb} ${way}`, hint: `${verb} ${way} when pasting` }
        : { label: `${verb} the selection ${way}` };
    const command = { ...words, icon: turn, keys: [key], run: () => run(turn) };
    return commands.button(commands.add({ ...command, group: 'Edit', needsFlatView: true, isAvailable }));
  });
  return element('div', { class: 'edit-bar-part' }, ...buttons);
}
