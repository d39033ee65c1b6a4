/** The scene that runs a soup until little but ash is left, takes a census, and flies to the rarest object. */
import type { Size } from '../../../core/geometry.ts';
import { DEFAULT_DENSITY } from '../../../core/soup.ts';
import type { TaskOptions } from '../../../core/task.ts';
import { formatCount, formatSize } from '../../../core/text.ts';
import type { Simulation } from '../../../simulation/simulation.ts';
import { prefersReducedMotion } from '../../../view/motion.ts';
import type { App } from '../../app.ts';
import type { Device } from '../../device.ts';
import { randomSeed } from '../../random-seed.ts';
import { square } from './scenes.ts';
import { showScene, TOPIC } from './show.ts';

export const RAREST_OBJECT = 'Rarest object';

/** By then a soup of any size has only a few spots left that are still changing. */
const GENERATIONS = 8000;
/** How long a newcomer will watch a soup burn out. */
const PATIENCE_MS = 8000;
const LEAST_SIDE = 512;
/** Any larger, and the census would take longer than the run. */
const MOST_SIDE = 8192;
const TRIAL_GENERATIONS = 64;
/** Generations a second, at which Start then shows what the object does. */
const WATCHING_SPEED = 8;

export async function showRarestObject(app: App): Promise<void> {
  const { device, notices, simulation, tasks } = app;
  simulation.pause();
  const size = await tasks.run('Trying this device', (task) => sizeThatSuits(device.value, task));
  const caption = `${formatSize(size)} random cells run for ${formatCount(GENERATIONS)} generations. Then what is left is counted.`;
  const scene = { name: RAREST_OBJECT, caption, size, patches: [], speed: Number.POSITIVE_INFINITY, runs: false };
  await showScene(app, scene, { density: DEFAULT_DENSITY, seed: randomSeed() });

  const { origin } = simulation.state;
  await (prefersReducedMotion() ? simulation.goTo(GENERATIONS) : runUntilStopped(simulation));
  // Whatever stopped the run, such as another scene, may have yet to change the board.
  const isSameSoup = await simulation.hold(null, async () => simulation.state.origin === origin);
  if (!isSameSoup) return;
  notices.dismiss(TOPIC);

  const flyToRarest = async (): Promise<void> => {
    simulation.setSpeed(WATCHING_SPEED);
    await app.showRarestObject();
  };
  if (simulation.state.generation >= GENERATIONS) return flyToRarest();
  const actions = [{ label: 'Find its rarest object', run: flyToRarest }];
  notices.show('The soup was stopped early.', { topic: TOPIC, actions });
}

function runUntilStopped(simulation: Simulation): Promise<void> {
  simulation.run(GENERATIONS);
  return new Promise((resolve) => {
    const stop = simulation.subscribe(({ isRunning }) => {
      if (isRunning) return;
      stop();
      resolve();
    });
  });
}

/** Doubles the side for as long as the device would still be in time. Each size is timed, since a GPU gains from a larger one. */
async function sizeThatSuits(device: Device, task: TaskOptions): Promise<Size> {
  let side = LEAST_SIDE;
  for (; side < MOST_SIDE; side *= 2) {
    const larger = square(2 * side);
    if (device.refusalOf(larger) || (await timeRun(device, larger, task)) > PATIENCE_MS) break;
  }
  return square(side);
}

/** How many milliseconds the whole run would take at the pace of its start. */
async function timeRun(device: Device, size: Size, { signal }: TaskOptions): Promise<number> {
  const engine = await device.createEngine(size);
  try {
    await engine.randomize({ density: DEFAULT_DENSITY, seed: 0 }, { signal });
    // The first step compiles, and starts threads.
    await engine.step(TRIAL_GENERATIONS, { signal });
    const start = performance.now();
    await engine.step(TRIAL_GENERATIONS, { signal });
    return ((performance.now() - start) * GENERATIONS) / TRIAL_GENERATIONS;
  } finally {
    engine.dispose();
  }
}
