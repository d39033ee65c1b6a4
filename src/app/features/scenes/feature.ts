import type { Size } from '../../../core/geometry.ts';
import { DEFAULT_DENSITY } from '../../../core/soup.ts';
import { formatBytes, formatCount, formatSize } from '../../../core/text.ts';
import type { App } from '../../app.ts';
import type { Device } from '../../device.ts';
import { randomSeed } from '../../random-seed.ts';
import { RAREST_OBJECT, showRarestObject } from './rarest-object.ts';
import { SCENES, type Scene, square } from './scenes.ts';
import { showScene } from './show.ts';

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
    section.button({ label: scene.name, hint: scene.caption, run: () => showScene(app, scene) });
  }
  section.button({
    label: RAREST_OBJECT,
    hint: 'Run a soup to its end, count what is left, and fly to the rarest object',
    run: () => showRarestObject(app),
  });
  section.button({
    label: `${hugeSoup.name} (${memory})`,
    hint: `A ${formatSize(hugeSize)} board, which takes ${memory} of memory`,
    run: () => showScene(app, hugeSoup, { density: DEFAULT_DENSITY, seed: randomSeed() }),
  });
}

function largestThatFits(device: Device, side = HUGE_SIDE): Size {
  const size = square(side);
  return side > LEAST_HUGE_SIDE && device.refusalOf(size) ? largestThatFits(device, side / 2) : size;
}
