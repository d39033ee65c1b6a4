import { isSoftwareDriver } from '../../core/driver-name.ts';
import { costOfGeneration } from '../../core/engine.ts';
import { InputError, TorusLifeError } from '../../core/errors.ts';
import type { Size } from '../../core/geometry.ts';
import { DEFAULT_DENSITY } from '../../core/soup.ts';
import { isCancellation } from '../../core/task.ts';
import { formatCount, formatSize, quote } from '../../core/text.ts';
import { prefersReducedMotion } from '../../view/motion.ts';
import type { App } from '../app.ts';
import { describeMemory } from '../device.ts';
import { type Link, parseLink } from './link.ts';
import { decodeCells } from './link-cells.ts';

/** The seed of a link that names none. */
const LINK_SEED = 1;
/** CSS pixels a cell, at which a glider can be told from a block. */
const FIRST_ZOOM = 5;

/** A link asks before it takes more than a 32,768² board, or more than a few seconds of a software driver's time. */
const MOST_CELLS_UNASKED = 2 ** 30;
const MOST_UPDATES_UNASKED = 2 ** 34;

/** Notices about where the board came from share a topic, so that each replaces the one before. */
export const LINK_TOPIC = 'link';

/** Resolves to false, with the board as it was, if the link is bad or the user would rather not open it. */
export async function openFragment(app: App, fragment: string): Promise<boolean> {
  const { notices } = app;
  notices.dismiss(LINK_TOPIC);
  try {
    const { link, unknown } = parseLink(fragment);
    const strange = `Links have no field called ${quote(unknown[0] ?? '')}.`;
    if (Object.keys(link).length === 0) throw new InputError(strange);
    if (!(await isWanted(app, link))) return false;
    await openLink(app, link, fragment);
    app.lifecycle.afterLink();
    if (unknown.length > 0) notices.show(`${strange} It was left out.`, { kind: 'warning', topic: LINK_TOPIC });
    return true;
  } catch (error) {
    if (!(error instanceof TorusLifeError)) notices.report(error);
    else notices.show(`This link cannot be opened. ${error.message}`, { kind: 'error', topic: LINK_TOPIC });
    return false;
  }
}

export async function openLink(app: App, link: Link, fragment = ''): Promise<void> {
  const { simulation, viewer } = app;
  const { size = defaultSize(app), rule, generation = 0, cells, density = DEFAULT_DENSITY, seed = LINK_SEED } = link;
  const contents =
    cells === undefined ? { soup: { density, seed } } : { generation, patches: await decodeCells(cells, size) };
  simulation.pause();
  await simulation.apply(
    { kind: 'create', size, rule, link: fragment, isLoaded: false, ...contents },
    { label: 'Opening the link' },
  );

  if (link.view) viewer.camera.value = viewer.camera.value.withPose(link.view);
  else if (link.size) viewer.fit();
  else viewer.centreOn({ x: size.width / 2, y: size.height / 2 }, FIRST_ZOOM);

  if (simulation.state.generation < generation) {
    await simulation.goTo(generation).catch((error: unknown) => {
      if (!isCancellation(error)) throw error;
    });
  }
  if (!link.paused && !prefersReducedMotion() && simulation.state.generation === generation) simulation.run();
}

export function isSlowToRun(size: Size, generations: number): boolean {
  return costOfGeneration(size) * generations > MOST_UPDATES_UNASKED;
}

/** The default size: large, yet quick on this device and a small part of its memory. */
function defaultSize({ device }: App): Size {
  const isOnCpu = device.value.kind === 'cpu' || isSoftwareDriver(device.value.name);
  const isHandheld = matchMedia('(pointer: coarse)').matches;
  const side = isOnCpu || isHandheld ? 2048 : 8192;
  return { width: side, height: side };
}

async function isWanted(app: App, link: Link): Promise<boolean> {
  const { size = defaultSize(app), generation = 0 } = link;
  const device = app.device.value;
  const refusal = device.refusalOf(size);
  if (refusal) throw refusal;
  const cells = size.width * size.height;
  const steps = link.cells === undefined ? generation : 0;
  const isSlow = isSlowToRun(size, steps);
  if (cells <= MOST_CELLS_UNASKED && !isSlow) return true;
  const memory = `Its ${formatSize(size)} board takes ${describeMemory(device, size)}.`;
  const time = ` It must be run for ${formatCount(steps)} generations, which can take long. You can cancel that.`;
  return app.dialogs.confirm({ title: 'Open this link?', message: isSlow ? memory + time : memory, action: 'Open' });
}
