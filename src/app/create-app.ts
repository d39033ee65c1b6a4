import { THEME_IDS } from '../core/themes.ts';
import { GpuDevice } from '../engines/gpu/device.ts';
import { Simulation } from '../simulation/simulation.ts';
import type { App } from './app.ts';
import { find } from './dom.ts';
import { CellCursor } from './input/cell-cursor.ts';
import { Keys } from './input/keys.ts';
import { PointerInput } from './input/pointer.ts';
import { Pointing } from './input/pointing.ts';
import { Tools } from './input/tools.ts';
import { addNavigation } from './input/view-keys.ts';
import { Panel } from './panel/panel.ts';
import { Dialogs } from './services/dialogs.ts';
import { EscapeStack } from './services/escape.ts';
import { Layout } from './services/layout.ts';
import { Lifecycle } from './services/lifecycle.ts';
import { Notices } from './services/notices.ts';
import { Settings } from './services/settings.ts';
import { Tasks } from './services/tasks.ts';
import { Stage } from './stage/stage.ts';
import { applyTheme } from './stage/theme.ts';

/** Stands in until the first real board is made. */
const PLACEHOLDER_BOARD = { width: 1, height: 1 };

/** Joins the page's parts. Throws a DeviceError if there is no WebGL2. */
export async function createApp(): Promise<App> {
  const settings = new Settings();
  const theme = settings.choice('theme', 'dark', THEME_IDS);
  theme.watch(applyTheme);

  const lifecycle = new Lifecycle();
  const { signal } = lifecycle;
  lifecycle.isReady.onChange(() => find('#page').toggleAttribute('data-ready', true));
  const layout = new Layout();
  const escapeStack = new EscapeStack();
  const notices = new Notices(find('#notices'));
  const onError = (error: unknown): void => notices.report(error);

  const canvas = find<HTMLCanvasElement>('#board');
  const device = new GpuDevice({ canvas });
  const simulation = await Simulation.create(device.createEngine, PLACEHOLDER_BOARD);
  simulation.onError(onError);
  signal.addEventListener('abort', () => simulation.dispose());
  const stage = new Stage({ canvas, device, simulation, layout, theme, onError, signal });

  const app: App = {
    simulation,
    stage,
    panel: new Panel(find('#panel'), notices),
    layout,
    notices,
    dialogs: new Dialogs(),
    tasks: new Tasks(find('#tasks'), escapeStack),
    keys: new Keys(notices, signal),
    escapeStack,
    tools: new Tools(simulation, settings, notices),
    pointing: new Pointing(stage.camera),
    settings,
    lifecycle,
  };
  new PointerInput(app);
  new CellCursor(app);
  addNavigation(app);
  addEventListener('unhandledrejection', (event) => {
    event.preventDefault();
    if (!signal.aborted) onError(event.reason);
  });
  return app;
}
