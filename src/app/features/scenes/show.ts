import { CONWAY } from '../../../core/rule.ts';
import type { Soup } from '../../../core/soup.ts';
import { prefersReducedMotion } from '../../../view/motion.ts';
import type { App } from '../../app.ts';
import type { Scene } from './scenes.ts';

export const TOPIC = 'scene';

export async function showScene(
  { simulation, viewer, tools, notices, panel }: App,
  scene: Scene,
  soup?: Soup,
): Promise<void> {
  const { size, patches, cellsInView = size.width } = scene;
  simulation.pause();
  await simulation.apply({ kind: 'create', size, rule: CONWAY, patches, soup, isLoaded: false }, { label: scene.name });
  panel.showsFolders.value = false;
  const margin = (size.width - cellsInView) / 2;
  viewer.fit({ x: margin, y: margin, width: cellsInView, height: cellsInView });
  tools.current.value = tools.pencil;
  simulation.setSpeed(scene.speed);
  if (scene.runs && !prefersReducedMotion()) simulation.run();
  notices.show(scene.caption, { topic: TOPIC });
}
