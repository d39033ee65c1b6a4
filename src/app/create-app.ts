import type { Point, Rect } from '../core/geometry.ts';
import { Observable } from '../core/observable.ts';
import { Viewer } from '../view/viewer.ts';
import type { App } from './app.ts';
import { Commands } from './commands/commands.ts';
import { Keyboard } from './commands/keyboard.ts';
import { addNavigationCommands } from './commands/navigation.ts';
import { find } from './dom.ts';
import { CellCursor } from './input/cell-cursor.ts';
import { ignoreStraySecondClicks } from './input/double-click.ts';
import { useToolsWithPointer } from './input/pointer.ts';
import { Tools } from './input/tools.ts';
import { Panel } from './panel/panel.ts';
import { Dialogs } from './services/dialogs.ts';
import { EscapeStack } from './services/escape.ts';
import { Layout } from './services/layout.ts';
import { Lifecycle } from './services/lifecycle.ts';
import { Notices } from './services/notices.ts';
import { Settings } from './services/settings.ts';
import { Tasks } from './services/tasks.ts';
import { showBoard } from './show-board.ts';
import { startOnFirstDevice } from './start-up/first-device.ts';
import { applyTheme, storedTheme } from './theme.ts';

/** Joins the page's parts. */
export async function createApp(): Promise<App> {
  const settings = new Settings();
  const theme = new Observable(storedTheme(settings).value);
  theme.watch(applyTheme);

  const lifecycle = new Lifecycle();
  const { signal } = lifecycle;
  lifecycle.isReady.onChange(() => find('#page').toggleAttribute('data-ready', true));
  const layout = new Layout();
  const escapeStack = new EscapeStack();
  const notices = new Notices(find('#notices'));
  const onError = (error: unknown): void => notices.report(error);

  const canvas = find<HTMLCanvasElement>('#board');
  const { device: firstDevice, simulation } = await startOnFirstDevice(settings, onError);
  const device = new Observable(firstDevice);
  simulation.onError(onError);
  signal.addEventListener('abort', () => {
    simulation.dispose();
    device.value.dispose();
  });

  // The canvas fills the window, so the layout's coordinates are the canvas's too.
  const viewer = new Viewer({ canvas, renderer: device.value.renderer, clearing: () => layout.clearing, signal });
  const commands = new Commands(notices, viewer.showsTorus, layout.hidesControls);
  const app: App = {
    simulation,
    viewer,
    device,
    theme,
    flaggedAreas: new Observable<readonly Rect[]>([]),
    markedCells: new Observable<readonly Point[]>([]),
    copiedObject: new Observable<string | null>(null),
    panel: new Panel(find('#panel'), notices, layout),
    layout,
    notices,
    dialogs: new Dialogs(),
    tasks: new Tasks(find('#tasks'), escapeStack),
    commands,
    escapeStack,
    tools: new Tools(simulation, settings, notices),
    settings,
    lifecycle,
    follow: () => {},
    showRarestObject: async () => {},
  };
  showBoard(app);
  new Keyboard(commands, signal);
  useToolsWithPointer(app);
  ignoreStraySecondClicks(app);
  new CellCursor(app);
  addNavigationCommands(app);
  addEventListener('unhandledrejection', (event) => {
    event.preventDefault();
    if (!signal.aborted) onError(event.reason);
  });
  return app;
}
