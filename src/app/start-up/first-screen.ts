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
  welcome(app);
}

/** A visitor who left the garden untouched is met by it as on the first visit. A reload keeps it paused, like any board. */
export function welcomeBack(app: App): void {
  const record = app.simulation.record();
  const [visit] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  if (!record || visit?.type === 'reload' || holdsWork(record) || lastEditOf(record)) return;
  const { origin, start } = record;
  if (origin.link !== '' || !isSameSize(start, GARDEN.size) || start.patches.length !== GARDEN.patches.length) return;
  app.notices.dismiss(LINK_TOPIC);
  welcome(app);
}

/** The garden's speed, its trails and its card last only until another board takes its place. */
function welcome(app: App): void {
  const { simulation, viewer, settings } = app;
  const { speed } = GARDEN;
  viewer.fit();

  const { origin, speed: usualSpeed } = simulation.state;
  const hadTrails = viewer.display.value.hasTrails;
  settings.withoutStoring(() => {
    simulation.setSpeed(speed);
    viewer.setDisplay({ hasTrails: true });
  });
  const card = welcomeCard(app);
  app.layout.dock('cards', card);
  const restoreSettings = (): void => {
    if (simulation.state.speed === speed) simulation.setSpeed(usualSpeed);
    if (!hadTrails) viewer.setDisplay({ hasTrails: false });
  };
  const stop = simulation.subscribe((state) => {
    if (state.origin === origin) return;
    stop();
    card.remove();
    // Other subscribers have yet to hear of this state, and must not hear of a newer one first.
    queueMicrotask(() => settings.withoutStoring(restoreSettings));
  });
  if (!prefersReducedMotion()) simulation.run();
}

function welcomeCard(app: App): HTMLElement {
  const openSoup = (): Promise<void> => app.notices.attempt(() => openLink(app, { seed: randomSeed() }));
  const large = button('Try a large board', openSoup);
  large.title = `${formatSize(defaultSize(app))} random cells. Scenes has a larger one still`;
  const close = closeButton('Close the welcome', () => card.remove());
  const card = element('div', { class: 'welcome card' }, element('p', {}, GARDEN.caption), large, close);
  return card;
}
