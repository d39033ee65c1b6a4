import './first-screen.css';
import { formatSize } from '../../core/text.ts';
import { prefersReducedMotion } from '../../view/motion.ts';
import type { App } from '../app.ts';
import { button, closeButton, element } from '../dom.ts';
import { GARDEN } from '../garden.ts';
import { randomSeed } from '../random-seed.ts';
import { defaultSize, openLink } from './open-link.ts';

/** Shows the garden. Its speed, its trails and its card last only until another board takes its place. */
export async function showFirstScreen(app: App): Promise<void> {
  const { simulation, viewer, settings } = app;
  const { name, size, patches, speed } = GARDEN;
  await simulation.apply({ kind: 'create', size, patches, isLoaded: false }, { label: name });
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
