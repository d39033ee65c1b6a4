import type { App } from '../../app.ts';
import { element } from '../../dom.ts';
import type { Tool } from '../../input/tool.ts';
import { MAX_BRUSH_SIZE } from '../../input/tools.ts';

export function addToolbar(app: App, selectTool: Tool, openLibrary: () => unknown): void {
  const { commands, tools, layout, panel } = app;
  const choices = [
    { tool: tools.pencil, icon: 'pencil', label: 'Pencil', key: 'P' },
    { tool: tools.eraser, icon: 'eraser', label: 'Eraser', key: 'E' },
    { tool: tools.hand, icon: 'hand', label: 'Hand', key: 'H' },
    { tool: selectTool, icon: 'select', label: 'Select', key: 'S' },
  ] as const;
  const onBoard = { group: 'Draw', needsFlatView: true } as const;
  const pickUps = choices.map(({ tool, key, ...look }) => {
    const run = (): void => {
      tools.current.value = tool;
      layout.announce(look.label);
    };
    return commands.add({ ...onBoard, ...look, keys: [key], isOn: tools.current.map((held) => held === tool), run });
  });
  const library = commands.add({
    ...onBoard,
    label: 'Pattern library',
    icon: 'library',
    keys: ['L'],
    run: openLibrary,
  });
  const buttons = [...pickUps, library].map((command) => commands.button(command));
  layout.dock('tools', element('div', { class: 'card toolbar', role: 'group', 'aria-label': 'Tools' }, ...buttons));

  panel.section('Edit').slider({
    label: 'Brush size',
    hint: 'The side of the square that the pencil and the eraser cover',
    value: tools.brushSize,
    least: 1,
    most: MAX_BRUSH_SIZE,
    describe: (side) => `${side}×${side}`,
  });
}
