import type { Point, Rect } from '../core/geometry.ts';
import type { Observable } from '../core/observable.ts';
import type { ThemeId } from '../core/themes.ts';
import type { Simulation } from '../simulation/simulation.ts';
import type { Viewer } from '../view/viewer.ts';
import type { Commands } from './commands/commands.ts';
import type { Device } from './device.ts';
import type { Tools } from './input/tools.ts';
import type { Panel } from './panel/panel.ts';
import type { Dialogs } from './services/dialogs.ts';
import type { EscapeStack } from './services/escape.ts';
import type { Layout } from './services/layout.ts';
import type { Lifecycle } from './services/lifecycle.ts';
import type { Notices } from './services/notices.ts';
import type { Settings } from './services/settings.ts';
import type { Tasks } from './services/tasks.ts';

/** All that a feature can reach. Features know the app; the app knows no feature. */
export interface App {
  /** The one way to change the board. */
  readonly simulation: Simulation;
  readonly viewer: Viewer;
  /** Replaced when a lost GPU comes back, and when the page has to go on with the CPU. */
  readonly device: Observable<Device>;
  readonly theme: Observable<ThemeId>;
  /** Places that the minimap draws the eye to, such as where a comparison found differences. */
  readonly flaggedAreas: Observable<readonly Rect[]>;
  /** Cells that the minimap puts a dot on, such as the specimens of one kind of object. */
  readonly markedCells: Observable<readonly Point[]>;
  /** The text of the object that was last copied. It is pasted as a ghost, and not opened in place of the board. */
  readonly copiedObject: Observable<string | null>;

  readonly panel: Panel;
  readonly layout: Layout;
  readonly notices: Notices;
  readonly dialogs: Dialogs;
  readonly tasks: Tasks;

  readonly commands: Commands;
  readonly escapeStack: EscapeStack;
  readonly tools: Tools;

  readonly settings: Settings;
  readonly lifecycle: Lifecycle;

  /** Follows the spaceship that has a live cell at or next to a point. The camera feature provides it. */
  follow(point: Point): void;
  /** Opens the census and flies to its rarest object. The census feature provides it. */
  showRarestObject(): Promise<void>;
}

/** What `features/<name>/feature.ts` exports. It is called once, before the first board is made. */
export interface Feature {
  install(app: App): void;
}
