import type { Rect } from '../../../core/geometry.ts';
import type { App } from '../../app.ts';
import type { Command } from '../../commands/command.ts';
import { element } from '../../dom.ts';
import { randomSeed } from '../../random-seed.ts';
import type { Clipboard } from './clipboard.ts';
import type { Selection } from './selection.ts';
import { selectionSummary } from './selection-summary.ts';
import { turnButtons } from './turns.ts';

/** What can be done with a selection, in sight while there is one or the Select tool is in hand. */
export function addSelectionBar(app: App, selection: Selection, clipboard: Clipboard): void {
  const { commands, layout, simulation, tools } = app;
  const isAvailable = selection.region.map((region) => region !== null);
  const onSelection = (label: string, hint: string, keys: string[], work: (region: Rect) => unknown): Command => {
    const run = (): unknown => selection.region.value && work(selection.region.value);
    return commands.add({ label, hint, keys, group: 'Edit', needsFlatView: true, isAvailable, run });
  };
  const offered = [
    onSelection('Cut', 'Cut the selection', ['Mod+X'], (region) => clipboard.cut(region)),
    onSelection('Copy', 'Copy the selection, as RLE', ['Mod+C'], (region) => clipboard.copy(region)),
    onSelection('Delete', 'Clear the selection', ['Delete', 'Backspace'], (region) =>
      simulation.apply({ kind: 'clear', region }, { label: 'Delete' }),
    ),
    onSelection('Random fill', 'Fill the selection at random', ['R'], (region) => {
      const soup = { density: tools.density.value, seed: randomSeed() };
      return simulation.apply({ kind: 'randomize', soup, region }, { label: 'Random fill' });
    }),
    commands.add({
      label: 'Paste',
      hint: 'Paste a pattern. One that names a torus, or is too large, replaces the board',
      keys: ['Mod+V'],
      group: 'Edit',
      leavesKeysToBrowser: true,
      run: () => clipboard.paste(),
    }),
    commands.add({
      label: 'Select all',
      hint: 'Select the whole board',
      keys: ['Mod+A'],
      group: 'Edit',
      needsFlatView: true,
      run: (): void => {
        tools.current.value = selection.tool;
        selection.selectAll();
      },
    }),
  ];
  const buttons = offered.map((command) => commands.button(command, 'quiet'));
  const bar = element(
    'div',
    { class: 'card toolbar edit-bar', role: 'group', 'aria-label': 'Selection' },
    selectionSummary(app),
    turnButtons(app, { of: 'selection', isAvailable, run: (turn) => selection.mover.turn(turn) }),
    ...buttons,
  );
  layout.dock('top', bar);

  for (const source of [tools.current, selection.region]) source.watch(() => (bar.hidden = !selection.isInUse));
}
