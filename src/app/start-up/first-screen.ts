import './first-screen.css';
import { isSameSize } from '../../core/geometry.ts';
import { formatSize } from '../../core/text.ts';
import { holdsWork, lastEditOf } from '../../simulation/history/history.ts';
import { prefersReducedMotion } from '../../view/motion.ts';
import type { App } from '../app.ts';
import { button, closeButton, element } from '../dom.ts';
import { GARDEN } from '../garden.ts';
import { randomSeed } from '../random-seed.ts';
import { defaultSize, LINK_TOPIC, openLink } from './open-link.ts';

export async function showFirstScreen(app: App): Promise<void> {
  const { name, size, patches } = GARDEN;
  await app.simulation.apply({ kind: 'create', size, patches, isLoaded: false }, { label: name });
  app.viewer.fit();
  welcome(app, true);
}

/** A visitor who left the garden untouched is met by it as on the first visit. A reload keeps it paused, like any board. */
export function welcomeBack(app: App, isReload: boolean): void {
  const record = app.simulation.record();
  if (!record || holdsWork(record) || lastEditOf(record)) return;
  const { origin, start } = record;
  if (origin.link !== '' || !isSameSize(start, GARDEN.size) || start.patches.length !== GARDEN.patches.length) return;
  if (!isReload) app.notices.dismiss(LINK_TOPIC);
  welcome(app, !isReload);
}

/** The garden's speed, its trails and its card last only until another board takes its place. */
function welcome(app: App, runs: boolean): void {
  const { simulation, viewer, settings } = app;
  const { speed } = GARDEN;
  const { origin, speed: usualSpeed } = simulation.state;
  let keepsTrails = viewer.display.value.hasTrails;
  settings.withoutStoring(() => {
    simulation.setSpeed(speed);
    viewer.setDisplay({ hasTrails: true });
  });
  // Trails that the user has turned off and on again are the user's own.
  const stopWatching = viewer.display.onChange(({ hasTrails }) => (keepsTrails ||= !hasTrails));
  const card = welcomeCard(app);
  app.layout.dock('cards', card);
  const restoreSettings = (): void => {
    if (simulation.state.speed === speed) simulation.setSpeed(usualSpeed);
    if (!keepsTrails) viewer.setDisplay({ hasTrails: false });
  };
  const stop = simulation.subscribe((state) => {
    if (state.origin === origin) return;
    stop();
    stopWatching();
    card.remove();
    // Other subscribers have yet to hear of this state, and must not hear of a newer one first.
    queueMicrotask(() => settings.withoutStoring(restoreSettings));
  });
  if (runs && !prefersReducedMotion()) simulation.run();
}

function welcomeCard(app: App): HTMLElement {
  const openSoup = (): Promise<void> => app.notices.attempt(() => openLink(app, { seed: randomSeed() }));
  const large = button('Try a large board', openSoup);
  large.title = `${formatSize(defaultSize(app))} random cells. Scenes has a larger one still`;
  const close = closeButton('Close the welcome', () => card.remove());
  const card = element('div', { class: 'welcome card' }, element('p', {}, GARDEN.caption), large, close);
  return card;
}
