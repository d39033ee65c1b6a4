import { isSoftwareDriver } from '../../core/driver-name.ts';
import { InputError, TorusLifeError } from '../../core/errors.ts';
import type { Size } from '../../core/geometry.ts';
import { quote } from '../../core/text.ts';
import { applyLink } from '../../link/apply.ts';
import { costOfLink, describeCost } from '../../link/cost.ts';
import { type Link, parseLink } from '../../link/link.ts';
import { applySettings, applyView } from '../../link/look.ts';
import type { App } from '../app.ts';
import { describeMemory } from '../device.ts';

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
  const staysFlat = link.torus !== undefined && app.device.value.kind === 'cpu';
  await applyLink(app, staysFlat ? { ...link, torus: undefined } : link, {
    defaultSize: defaultSize(app),
    fragment,
    aroundSettings: (change) => app.settings.withoutStoring(change),
  });
  if (staysFlat) app.notices.show('The link’s 3D view needs a GPU, so its board is shown flat.', { topic: LINK_TOPIC });
}

/**
 * A save holds no speed, colours or 3D view, so a board that has come back from one gets its link's again. After a
 * reload the view stays flat, since the user may have been drawing.
 */
export function lookAsInLink(app: App, fragment: string, isReload: boolean): void {
  const { link } = parseLink(fragment);
  const { viewer } = app;
  app.settings.withoutStoring(() => applySettings(app, link));
  const torus = isReload || app.device.value.kind === 'cpu' ? undefined : link.torus;
  if (torus) applyView(viewer, { view: viewer.camera.value.pose, torus }, true);
}

/** The default size: large, yet quick on this device and a small part of its memory. */
export function defaultSize({ device }: App): Size {
  const isOnCpu = device.value.kind === 'cpu' || isSoftwareDriver(device.value.name);
  const isHandheld = matchMedia('(pointer: coarse)').matches;
  const side = isOnCpu || isHandheld ? 2048 : 8192;
  return { width: side, height: side };
}

async function isWanted(app: App, link: Link): Promise<boolean> {
  const cost = await costOfLink(link, defaultSize(app));
  const { sizes, isLarge, isSlow, isRacing } = cost;
  const device = app.device.value;
  for (const size of sizes) {
    const refusal = device.refusalOf(size);
    if (refusal) throw refusal;
  }
  if (!isLarge && !isSlow && !isRacing) return true;
  return app.dialogs.confirm({
    title: 'Open this link?',
    message: describeCost(cost, describeMemory(device, sizes[0])),
    action: 'Open',
  });
}
