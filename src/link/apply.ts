import type { Size } from '../core/geometry.ts';
import { isCancellation } from '../core/task.ts';
import type { CreateAction } from '../simulation/actions.ts';
import { prefersReducedMotion } from '../view/motion.ts';
import { actionOfLink, recordOfLink } from './board.ts';
import type { Link } from './link.ts';
import { applySettings, applyView, type LinkTarget } from './look.ts';
import { atLastEdit, replayTo } from './replay.ts';

export interface LinkOptions {
  /** The board's size if the link gives none. */
  readonly defaultSize: Size;
  /** The text of the link, which the board keeps as its origin. */
  readonly fragment?: string;
  /** Takes the place of the link's size, rule, soup, cells and edits, as a pattern file does. */
  readonly board?: CreateAction;
  /** The caller will start the run itself, if the link asks for one. */
  readonly leavesPaused?: boolean;
  /** Calls `change`, which sets the speed and the colours. The page uses it to keep them out of its stored settings. */
  readonly aroundSettings?: (change: () => void) => void;
}

const LABEL = 'Opening the link';

/**
 * Gives the target the link's board, look and view, and starts it unless it is to be paused. It asks nothing, so see
 * `costOfLink` first. The target must be able to draw the 3D view if the link has `torus`.
 */
export async function applyLink(target: LinkTarget, link: Link, options: LinkOptions): Promise<void> {
  const { simulation, viewer } = target;
  const { defaultSize, fragment = '', board, aroundSettings = (change): void => change() } = options;
  const { size = defaultSize, generation = 0 } = link;
  let isCancelled = false;
  const before = simulation.state.origin;
  // A run that is cancelled leaves the link's board as far as it came.
  const allowCancelling = (error: unknown): void => {
    if (!isCancellation(error) || simulation.state.origin === before) throw error;
    isCancelled = true;
  };

  if (board || link.edits === undefined) {
    const action = board ?? (await actionOfLink(link, size, fragment));
    simulation.pause();
    await simulation.apply(action, { label: LABEL });
  } else {
    await simulation.restore(atLastEdit(await recordOfLink(link, size, fragment)), LABEL).catch(allowCancelling);
  }
  aroundSettings(() => applySettings(target, link));
  applyView(viewer, link, Boolean(link.size ?? board));

  const staysPaused = link.paused || prefersReducedMotion();
  if (!isCancelled && simulation.state.generation < generation) {
    await (staysPaused ? replayTo(target, generation) : simulation.goTo(generation)).catch(allowCancelling);
  }
  if (!isCancelled && !staysPaused && !options.leavesPaused) simulation.run();
}
