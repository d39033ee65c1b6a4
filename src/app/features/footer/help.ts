import type { App } from '../../app.ts';
import { HELP_GROUPS, keyCaps } from '../../commands/command.ts';
import { type Content, element } from '../../dom.ts';

type Line = readonly [input: readonly Content[], action: string];

const INTRODUCTION =
  'In Conway’s Life a live cell with two or three live neighbours survives, and a dead cell with three is born. ' +
  'All others die or stay dead. The board’s edges are joined: what leaves at one side comes back at the other.';

const POINTER_LINES: readonly Line[] = [
  [['Click or tap'], 'Toggle a cell; from afar, zoom in'],
  [['Drag'], 'Paint; from afar, pan'],
  [['Right drag'], 'Erase'],
  [['Wheel or pinch'], 'Zoom'],
  [['Middle drag, two fingers'], 'Pan'],
];

export function showHelp({ commands, dialogs }: App): void {
  const groups = HELP_GROUPS.map((name) => {
    const shortcuts = commands.shortcuts.filter(({ group }) => group === name);
    return table(
      name,
      shortcuts.map(({ keys, label, hint }) => [drawKeys(keys), hint ?? label]),
    );
  });
  const columns = element('div', { class: 'help-columns' }, table('Mouse and touch', POINTER_LINES), ...groups);
  dialogs.open({ title: 'Help', content: [INTRODUCTION, columns], wide: true });
}

/** Lists keys without repeating a shared modifier: Shift ← ↑ → ↓. */
function drawKeys(keys: readonly string[]): HTMLElement[] {
  const caps = keys.map(keyCaps);
  const modifiersOf = (place: number): string | undefined => caps[place]?.slice(0, -1).join();
  const isArrows = keys.every((key) => key.includes('Arrow'));
  return caps.map((parts, place) => {
    const isRepeat = isArrows && modifiersOf(place) === modifiersOf(place - 1);
    return element('kbd', {}, (isRepeat ? parts.slice(-1) : parts).join(' '));
  });
}

function table(title: string, lines: readonly Line[]): HTMLElement {
  const rows = lines.map(([input, action]) =>
    element('div', {}, element('dt', {}, ...input), element('dd', {}, action)),
  );
  return element('div', {}, element('h3', {}, title), element('dl', {}, ...rows));
}
