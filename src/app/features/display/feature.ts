import { THEME_IDS, THEMES } from '../../../core/themes.ts';
import type { Detail } from '../../../simulation/observer.ts';
import { COLORINGS, type Coloring, DEFAULT_DISPLAY } from '../../../view/display.ts';
import type { App } from '../../app.ts';
import { tooltipOf } from '../../commands/command.ts';
import { createLegend } from './legend.ts';

const COLORING_LABELS: Readonly<Record<Coloring, string>> = {
  plain: 'Plain',
  changes: 'Births and deaths',
  activity: 'Activity',
};

/** The View folder's choices of how the board looks. */
export function install(app: App): void {
  const { commands, settings, theme, viewer } = app;
  const coloring = settings.choice('coloring', DEFAULT_DISPLAY.coloring, COLORINGS);
  const showsGrid = settings.flag('grid', DEFAULT_DISPLAY.showsGrid);
  const showsSeam = settings.flag('seam', DEFAULT_DISPLAY.showsSeam);
  const hasAutoContrast = settings.flag('autoContrast', DEFAULT_DISPLAY.hasAutoContrast);
  const isLowFlicker = settings.flag('lowFlicker', matchMedia('(prefers-reduced-motion: reduce)').matches);

  const folder = app.panel.section('View');
  folder.select({
    label: 'Theme',
    value: theme,
    options: THEME_IDS.map((id) => ({ label: THEMES[id].label, value: id })),
  });
  folder.select({
    label: 'Colouring',
    hint: 'Activity tells living regions from still lifes and blinkers',
    value: coloring,
    options: COLORINGS.map((id) => ({ label: COLORING_LABELS[id], value: id })),
  });
  const toggleGrid = commands.add({
    label: 'Grid lines on or off',
    keys: ['G'],
    group: 'View',
    run: (): void => {
      showsGrid.value = !showsGrid.value;
      app.layout.announce(showsGrid.value ? 'Grid lines on' : 'Grid lines off');
    },
  });
  folder.checkbox({
    label: 'Grid lines',
    hint: tooltipOf(toggleGrid, 'Shown when cells are large enough'),
    value: showsGrid,
  });
  folder.checkbox({
    label: 'Seam line',
    hint: "Marks where the board's edges meet, and dims its repeats",
    value: showsSeam,
  });
  folder.checkbox({
    label: 'Auto contrast',
    hint: 'Zoomed out, fits the shading to the board and keeps lone patterns visible',
    value: hasAutoContrast,
  });
  folder.checkbox({ label: 'Low flicker', hint: 'Fades each generation into the next', value: isLowFlicker });

  // Births and deaths show only while the engine still holds the generation before.
  app.simulation.observe({
    get detail(): Detail | undefined {
      return coloring.value === 'changes' ? 'last-step' : undefined;
    },
    afterBatch: () => {},
  });

  const legend = createLegend();
  app.layout.dock('cards', legend.element, 1);

  const apply = (): void => {
    viewer.setDisplay({
      theme: theme.value,
      coloring: coloring.value,
      showsGrid: showsGrid.value,
      showsSeam: showsSeam.value,
      hasAutoContrast: hasAutoContrast.value,
      isLowFlicker: isLowFlicker.value,
    });
    legend.show(coloring.value, THEMES[theme.value]);
  };
  for (const source of [theme, coloring, showsGrid, showsSeam, hasAutoContrast, isLowFlicker]) {
    source.onChange(apply);
  }
  apply();
}
