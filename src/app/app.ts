import type { GpuEngine } from '../engines/gpu/engine.ts';
import type { Simulation } from '../simulation/simulation.ts';
import type { Keys } from './input/keys.ts';
import type { Pointing } from './input/pointing.ts';
import type { Tools } from './input/tools.ts';
import type { Panel } from './panel/panel.ts';
import type { Dialogs } from './services/dialogs.ts';
import type { EscapeStack } from './services/escape.ts';
import type { Layout } from './services/layout.ts';
import type { Lifecycle } from './services/lifecycle.ts';
import type { Notices } from './services/notices.ts';
import type { Settings } from './services/settings.ts';
import type { Tasks } from './services/tasks.ts';
import type { Stage } from './stage/stage.ts';

/** All that a feature can reach. Features know the app; the app knows no feature. */
export interface App {
  /** The one way to change the board. */
  readonly simulation: Simulation<GpuEngine>;
  /** The device, the view, the camera, the theme and the overlay. */
  readonly stage: Stage;

  readonly panel: Panel;
  readonly layout: Layout;
  readonly notices: Notices;
  readonly dialogs: Dialogs;
  readonly tasks: Tasks;

  readonly keys: Keys;
  readonly escapeStack: EscapeStack;
  readonly tools: Tools;
  readonly pointing: Pointing;

  readonly settings: Settings;
  readonly lifecycle: Lifecycle;
}

/** What `features/<name>/feature.ts` exports. It is called once, before the first board is made. */
export interface Feature {
  install(app: App): void;
}
