import type { Size } from '../core/geometry.ts';
import { DEFAULT_DENSITY } from '../core/soup.ts';
import { isCancellation } from '../core/task.ts';
import type { CreateAction } from '../simulation/actions.ts';
import type { Simulation } from '../simulation/simulation.ts';
import { prefersReducedMotion } from '../view/motion.ts';
import type { Viewer } from '../view/viewer.ts';
import { decodeCells } from './cells.ts';
import type { Link } from './link.ts';

/** What a link is opened in. */
export interface LinkTarget {
  readonly simulation: Simulation;
  readonly viewer: Viewer;
}

export interface LinkOptions {
  /** The board's size if the link gives none. */
  readonly defaultSize: Size;
  /** The text of the link, which the board keeps as its origin. */
  readonly fragment?: string;
  /** Takes the place of the link's size, rule, soup and cells, as a pattern file does. */
  readonly board?: CreateAction;
}

/** The seed of a link that names none. */
const LINK_SEED = 1;
/** CSS pixels a cell, at which a glider can be told from a block. */
const FIRST_ZOOM = 5;

/** Gives the target the link's board, look and view, and starts it unless it is to be paused. It asks nothing. */
export async function applyLink({ simulation, viewer }: LinkTarget, link: Link, options: LinkOptions): Promise<void> {
  const board = options.board ?? (await boardOf(link, options));
  const { generation = 0 } = link;
  simulation.pause();
  await simulation.apply(board, { label: 'Opening the link' });

  if (link.view) viewer.camera.value = viewer.camera.value.withPose(link.view);
  else if (link.size || options.board) viewer.fit();
  else viewer.centreOn({ x: board.size.width / 2, y: board.size.height / 2 }, FIRST_ZOOM);

  if (simulation.state.generation < generation) {
    await simulation.goTo(generation).catch((error: unknown) => {
      if (!isCancellation(error)) throw error;
    });
  }
  if (!link.paused && !prefersReducedMotion() && simulation.state.generation >= generation) simulation.run();
}

async function boardOf(link: Link, { defaultSize, fragment = '' }: LinkOptions): Promise<CreateAction> {
  const { size = defaultSize, rule, generation = 0, cells, density = DEFAULT_DENSITY, seed = LINK_SEED } = link;
  const contents =
    cells === undefined ? { soup: { density, seed } } : { generation, patches: await decodeCells(cells, size) };
  return { kind: 'create', size, rule, link: fragment, isLoaded: false, ...contents };
}
