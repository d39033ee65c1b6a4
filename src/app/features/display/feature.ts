import type { Observable } from '../../../core/observable.ts';
import { THEME_IDS, THEMES } from '../../../core/themes.ts';
import type { Detail } from '../../../simulation/observer.ts';
import { COLORINGS, type Coloring, DEFAULT_DISPLAY, type Display } from '../../../view/display.ts';
import { prefersReducedMotion } from '../../../view/motion.ts';
import type { App } from '../../app.ts';
import { tooltipOf } from '../../commands/command.ts';
import { storedTheme } from '../../theme.ts';
import { displayChoice } from './choice.ts';
import { addColorChoices } from './colors.ts';
import { legendOf } from './legend.ts';

type Flag = { [Field in keyof Display]: Display[Field] extends boolean ? Field : never }[keyof Display];

const COLORING_LABELS: Readonly<Record<Coloring, string>> = {
  plain: 'Plain',
  changes: 'Births and deaths',
  activity: 'Activity',
  age: 'Age',
};
const AUTO_CONTRAST_HINT = 'Zoomed out, fits the shading to the board and keeps lone patterns visible';

/** The View folder's choices of how the board looks. */
export function install(app: App): void {
  const { commands, settings, viewer } = app;
  const flag = (field: Flag, storedAs: string, initial = DEFAULT_DISPLAY[field]): Observable<boolean> =>
    displayChoice(viewer, field, settings.flag(storedAs, initial));
  const coloring = displayChoice(viewer, 'coloring', settings.choice('coloring', DEFAULT_DISPLAY.coloring, COLORINGS));
  const showsGrid = flag('showsGrid', 'grid');
  const toggleGrid = commands.add({
    label: 'Grid lines on or off',
    keys: ['G'],
    group: 'View',
    run: (): void => {
      showsGrid.value = !showsGrid.value;
      app.layout.announce(showsGrid.value ? 'Grid lines on' : 'Grid lines off');
    },
  });

  const folder = app.panel.section('View');
  folder.select({
    label: 'Theme',
    value: displayChoice(viewer, 'theme', storedTheme(settings), app.theme),
    options: THEME_IDS.map((id) => ({ label: THEMES[id].label, value: id })),
  });
  addColorChoices(app, folder);
  folder.select({
    label: 'Colouring',
    hint: 'Activity tells living regions from still lifes and blinkers. Age shows how long each cell has lived',
    value: coloring,
    options: COLORINGS.map((id) => ({ label: COLORING_LABELS[id], value: id })),
  });
  const addFlag = (label: string, value: Observable<boolean>, hint: string): void => {
    folder.checkbox({ label, hint, value });
  };
  addFlag('Trails', flag('hasTrails', 'trails'), 'Cells that have died fade away');
  addFlag('Grid lines', showsGrid, tooltipOf(toggleGrid, 'Shown when cells are large enough'));
  addFlag('Seam line', flag('showsSeam', 'seam'), "Marks where the board's edges meet, and dims its repeats");
  addFlag('Auto contrast', flag('hasAutoContrast', 'autoContrast'), AUTO_CONTRAST_HINT);
  const isLowFlicker = flag('isLowFlicker', 'lowFlicker', prefersReducedMotion());
  addFlag('Low flicker', isLowFlicker, 'Fades each generation into the next');

  // Births and deaths show only while the engine still holds the generation before.
  app.simulation.observe({
    get detail(): Detail | undefined {
      return coloring.value === 'changes' ? 'last-step' : undefined;
    },
  });
  app.layout.dock('cards', legendOf(viewer), 1);
}
