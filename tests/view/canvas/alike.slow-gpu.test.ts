import { expect, test } from 'vitest';
import { Bitmap } from '../../../src/core/bitmap.ts';
import { BLINKER, GLIDER, randomCells } from '../../support/boards.ts';
import { boardOf, cameraOn, createLargeEngine, disposedAfterTest, viewOf } from '../webgl/screen.ts';
import { canvasViewOf, createEngine } from './screen.ts';

/** Neither side is whole samples. The height is whole squares of activity in each slab of the CPU engine. */
const SIZE = { width: 3001, height: 2048 };
const ZOOMS = [23, 6, 2.3, 1, 0.7, 0.4, 0.2, 0.1, 0.05, 0.02];

/** A soup across the corner, with lone patterns in the empty space. */
function scene() {
  const cells = new Bitmap(1500, 1000);
  cells.write({ x: 0, y: 0 }, randomCells(500, 400, 9));
  cells.write({ x: 900, y: 300 }, GLIDER);
  cells.write({ x: 700, y: 800 }, BLINKER);
  return cells;
}

function worstDifference(one, other) {
  return one.data.reduce((most, channel, index) => Math.max(most, Math.abs(channel - other.data[index])), 0);
}

test.each([
  { coloring: 'plain', theme: 'dark' },
  { coloring: 'plain', theme: 'light', hasAutoContrast: false },
  { coloring: 'changes', theme: 'purple' },
  { coloring: 'activity', theme: 'red' },
])('the two renderers draw alike at every zoom, with %o', async (display) => {
  const options = { size: SIZE, at: { x: -250, y: -200 } };
  const gpu = await boardOf(scene(), { ...options, createEngine: createLargeEngine });
  const cpu = await boardOf(scene(), { ...options, createEngine });
  for (const generations of [200, 1]) await Promise.all([gpu.step(generations), cpu.step(generations)]);
  const views = [await viewOf(gpu, display), (await canvasViewOf(cpu, display)).view];

  for (const zoom of ZOOMS) {
    const camera = cameraOn(SIZE, { x: 0.4, y: 1.3, zoom }, { width: 200, height: 150 });
    const [webgl, canvas] = await Promise.all(views.map((view) => view.picture(camera)));
    expect(new Set(canvas.data).size, `zoom ${zoom}`).toBeGreaterThan(6);
    expect(worstDifference(webgl, canvas), `zoom ${zoom}`).toBeLessThanOrEqual(3);
  }
});

test.each([
  { coloring: 'age', hasTrails: true, colors: { alive: [0, 50, 100], dead: [255, 238, 170] } },
  { coloring: 'changes', hasTrails: true },
])('the two renderers keep alike through a run with pans, zooms and gaps, with %o', async (display) => {
  const options = { size: SIZE, at: { x: -250, y: -200 } };
  const engines = [
    await boardOf(scene(), { ...options, createEngine: createLargeEngine }),
    await boardOf(scene(), { ...options, createEngine }),
  ];
  const views = [await viewOf(engines[0], display), (await canvasViewOf(engines[1], display)).view];

  for (const [place, zoom] of [2, 1, 0.4, 0.05, 0.02, 0.2, 3].entries()) {
    const camera = cameraOn(SIZE, { x: 37 * place - 100, y: 1.3, zoom }, { width: 200, height: 150 });
    const [webgl, canvas] = await Promise.all(
      views.map(async (view, index) => {
        const engine = engines[index];
        view.setCamera(camera);
        await view.update(engine);
        for (const generations of [1, 4, 1]) await engine.step(generations).then(() => view.update(engine));
        return disposedAfterTest(view.record()).frame(engine, camera, null);
      }),
    );
    expect(new Set(canvas.data).size, `zoom ${zoom}`).toBeGreaterThan(20);
    expect(worstDifference(webgl, canvas), `zoom ${zoom}`).toBeLessThanOrEqual(3);
  }
});
