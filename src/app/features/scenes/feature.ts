import type { Size } from '../../../core/geometry.ts';
import { CONWAY } from '../../../core/rule.ts';
import { DEFAULT_DENSITY, type Soup } from '../../../core/soup.ts';
import { formatBytes, formatCount, formatSize } from '../../../core/text.ts';
import type { App } from '../../app.ts';
import type { Device } from '../../device.ts';
import { prefersReducedMotion } from '../../dom.ts';
import { randomSeed } from '../../random-seed.ts';
import { SCENES, type Scene } from './scenes.ts';

/** A billion cells: as much memory as one click should take. The Board folder offers more. */
const HUGE_SIDE = 32_768;
const LEAST_HUGE_SIDE = 1024;

export function install(app: App): void {
  const device = app.device.value;
  const hugeSize = largestThatFits(device);
  const memory = formatBytes(device.memoryFor(hugeSize));
  const hugeSoup: Scene = {
    name: 'Huge soup',
    caption: `${formatCount(hugeSize.width ** 2)} random cells. Zoom in anywhere to see them.`,
    size: hugeSize,
    patches: [],
    speed: Number.POSITIVE_INFINITY,
    runs: true,
  };

  const section = app.panel.section('Scenes');
  for (const scene of SCENES) {
    section.button({ label: scene.name, hint: scene.caption, run: () => show(app, scene) });
  }
  section.button({
    label: `${hugeSoup.name} (${memory})`,
    hint: `A ${formatSize(hugeSize)} board, which takes ${memory} of memory`,
    run: () => show(app, hugeSoup, { density: DEFAULT_DENSITY, seed: randomSeed() }),
  });
}

async function show({ simulation, viewer, tools, notices, panel }: App, scene: Scene, soup?: Soup): Promise<void> {
  const { size, patches, cellsInView = size.width } = scene;
  simulation.pause();
  await simulation.apply({ kind: 'create', size, rule: CONWAY, patches, soup, isLoaded: false }, { label: scene.name });
  panel.showsFolders.value = false;
  const margin = (size.width - cellsInView) / 2;
  viewer.fit({ x: margin, y: margin, width: cellsInView, height: cellsInView });
  tools.current.value = tools.pencil;
  simulation.setSpeed(scene.speed);
  if (scene.runs && !prefersReducedMotion()) simulation.run();
  notices.show(scene.caption, { topic: 'scene' });
}

function largestThatFits(device: Device, side = HUGE_SIDE): Size {
  const size = { width: side, height: side };
  return side > LEAST_HUGE_SIDE && device.refusalOf(size) ? largestThatFits(device, side / 2) : size;
}
