import type { Observable } from '../../../core/observable.ts';
import { type Rgb, THEME_IDS, THEMES, type Theme } from '../../../core/themes.ts';
import type { Detail } from '../../../simulation/observer.ts';
import { COLORINGS, type Coloring, DEFAULT_DISPLAY, type Display } from '../../../view/display.ts';
import { prefersReducedMotion } from '../../../view/motion.ts';
import type { App } from '../../app.ts';
import { tooltipOf } from '../../commands/command.ts';
import { element, swatch } from '../../dom.ts';
import './legend.css';

const COLORING_LABELS: Readonly<Record<Coloring, string>> = {
  plain: 'Plain',
  changes: 'Births and deaths',
  activity: 'Activity',
};
const AUTO_CONTRAST_HINT = 'Zoomed out, fits the shading to the board and keeps lone patterns visible';

/** The View folder's choices of how the board looks. */
export function install(app: App): void {
  const { commands, settings, theme, viewer } = app;
  const coloring = settings.choice('coloring', DEFAULT_DISPLAY.coloring, COLORINGS);
  const showsGrid = settings.flag('grid', DEFAULT_DISPLAY.showsGrid);
  const showsSeam = settings.flag('seam', DEFAULT_DISPLAY.showsSeam);
  const hasAutoContrast = settings.flag('autoContrast', DEFAULT_DISPLAY.hasAutoContrast);
  const isLowFlicker = settings.flag('lowFlicker', prefersReducedMotion());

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
  const addFlag = (field: keyof Display, value: Observable<boolean>, label: string, hint: string): void => {
    folder.checkbox({ label, hint, value });
    value.watch((isOn) => viewer.setDisplay({ [field]: isOn }));
  };
  addFlag('showsGrid', showsGrid, 'Grid lines', tooltipOf(toggleGrid, 'Shown when cells are large enough'));
  addFlag('showsSeam', showsSeam, 'Seam line', "Marks where the board's edges meet, and dims its repeats");
  addFlag('hasAutoContrast', hasAutoContrast, 'Auto contrast', AUTO_CONTRAST_HINT);
  addFlag('isLowFlicker', isLowFlicker, 'Low flicker', 'Fades each generation into the next');

  // Births and deaths show only while the engine still holds the generation before.
  app.simulation.observe({
    get detail(): Detail | undefined {
      return coloring.value === 'changes' ? 'last-step' : undefined;
    },
  });

  const legend = element('ul', { class: 'legend card plain-list', 'aria-label': 'What the colours mean' });
  app.layout.dock('cards', legend, 1);
  const showColours = (): void => {
    viewer.setDisplay({ theme: theme.value, coloring: coloring.value });
    const entries = Object.entries(meanings(coloring.value, THEMES[theme.value]));
    legend.replaceChildren(...entries.map(([meaning, colour]) => element('li', {}, swatch(colour), meaning)));
    legend.hidden = entries.length === 0;
  };
  theme.onChange(showColours);
  coloring.watch(showColours);
}

/** What the colours mean, where they mean more than alive or dead. */
function meanings(coloring: Coloring, theme: Theme): Record<string, Rgb> {
  if (coloring === 'changes') return { Born: theme.born, Surviving: theme.alive, 'Just died': theme.died };
  return coloring === 'activity' ? { Active: theme.active, Ash: theme.ash } : {};
}
