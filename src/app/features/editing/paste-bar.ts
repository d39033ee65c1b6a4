import type { App } from '../../app.ts';
import { closeButton, element } from '../../dom.ts';
import { type Ghost, PASTE_MODES, type PasteMode } from './ghost.ts';
import { turnButtons } from './turns.ts';

const MODES: Readonly<Record<PasteMode, { label: string; hint: string }>> = {
  or: { label: 'Or', hint: 'Add the live cells to those on the board' },
  xor: { label: 'Xor', hint: 'Toggle the cells under the live ones' },
  copy: { label: 'Copy', hint: 'Replace the whole rectangle, dead cells too' },
};

/** The controls and keys of the ghost, there only while it floats. */
export function addPasteBar(app: App, ghost: Ghost): void {
  const { commands, layout } = app;
  const isAvailable = ghost.clip.map((clip) => clip !== null);
  const whileFloating = { group: 'Edit', needsFlatView: true, isAvailable } as const;
  const turns = turnButtons(app, { of: 'ghost', isAvailable, run: (turn) => ghost.turn(turn) });

  const nextMode = commands.add({
    ...whileFloating,
    label: 'Paste mode: or, xor, copy',
    keys: ['M'],
    run: (): void => {
      ghost.mode.value = PASTE_MODES[PASTE_MODES.indexOf(ghost.mode.value) + 1] ?? 'or';
      layout.announce(`${MODES[ghost.mode.value].label} mode`);
    },
  });
  const modes = PASTE_MODES.map((mode) => {
    const isOn = ghost.mode.map((current) => current === mode);
    return commands.button(
      { ...MODES[mode], keys: nextMode.keys, isOn, run: () => (ghost.mode.value = mode) },
      'quiet',
    );
  });

  const bar = element(
    'div',
    { class: 'card toolbar edit-bar', role: 'group', 'aria-label': 'Pasting' },
    turns,
    element('div', { class: 'edit-bar-part', role: 'group', 'aria-label': 'Paste mode' }, ...modes),
    commands.button({ label: 'Place', run: () => ghost.place() }, 'primary'),
    closeButton('Cancel pasting', () => ghost.drop()),
  );
  layout.dock('top', bar);
  ghost.clip.watch((clip) => {
    bar.hidden = clip === null;
    if (clip) layout.announce('Pasting. Shift and the arrows move the pattern, and T places it.');
  });
}
