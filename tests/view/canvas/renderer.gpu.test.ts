import { afterEach, expect, test, vi } from 'vitest';
import { Bitmap } from '../../../src/core/bitmap.ts';
import { THEMES } from '../../../src/core/themes.ts';
import { BLINKER, cellsOf, GLIDER, randomCells } from '../../support/boards.ts';
import { BARE, boardOf, cameraOn, colorAt, firstWrongPixel, LINEAR, plainColors } from '../webgl/screen.ts';
import { canvasViewOf, createEngine } from './screen.ts';

afterEach(() => {
  vi.restoreAllMocks();
});

test.each([
  [1, 1, 70, 1],
  [3, 2, 21.3, 1.25],
  [33, 31, 2, 1],
  [127, 129, 1, 1],
  [200, 70, 3.1, 2.625],
])('on %d×%d at zoom %d and ratio %d, each pixel shows the cell under it', async (width, height, zoom, pixelRatio) => {
  const engine = await boardOf(randomCells(width, height, 3, 0.6), { createEngine });
  const { view, shown } = await canvasViewOf(engine, BARE);
  const camera = cameraOn(engine, { x: 0.3, y: height - 0.4, zoom }, { pixelRatio });
  view.setCamera(camera);
  for (const change of [
    () => {},
    () => engine.step(2),
    () => engine.write({ x: 0, y: -1 }, Bitmap.fromRows(['O']), 'xor'),
  ]) {
    await change();
    await view.update(engine);
    const colors = plainColors(await cellsOf(engine));
    await expect.poll(() => firstWrongPixel(shown(), camera, colors)).toBeNull();
  }
});

test('a pan counts nothing anew, and a board at rest draws nothing', async () => {
  const engine = await boardOf(randomCells(300, 200, 1), { createEngine });
  const { view } = await canvasViewOf(engine, {});
  const draws = vi.spyOn(CanvasRenderingContext2D.prototype, 'putImageData');
  for (let x = 0; x < 20; x++) view.setCamera(cameraOn(engine, { x: 40 + x / 4, y: 50, zoom: 4 }));
  await expect.poll(() => draws.mock.calls.length).toBe(1);

  const counts = vi.spyOn(engine.cells, 'count');
  view.setCamera(cameraOn(engine, { x: 46, y: 51, zoom: 4 }));
  await expect.poll(() => draws.mock.calls.length).toBe(2);
  for (let frame = 0; frame < 5; frame++) await new Promise(requestAnimationFrame);
  expect([draws.mock.calls.length, counts.mock.calls.length]).toEqual([2, 0]);
});

test.each(['plain', 'activity'])(
  'an edit is counted alone, and gives the %s picture of a whole count',
  async (coloring) => {
    const size = { width: 3000, height: 2000 };
    const engine = await boardOf(randomCells(300, 200, 1), { size, createEngine });
    const { view } = await canvasViewOf(engine, { coloring });
    const camera = cameraOn(size);
    const counts = vi.spyOn(engine.cells, 'count');
    await engine.write({ x: 2999, y: 990 }, GLIDER);
    await engine.clear({ region: { x: 40, y: 30, width: 100, height: 50 } });
    await view.update(engine);
    expect(Math.max(...counts.mock.calls.map(([{ area }]) => area.width * area.height))).toBeLessThan(200 ** 2);

    const fresh = await canvasViewOf(engine, { coloring });
    expect((await view.picture(camera)).data).toEqual((await fresh.view.picture(camera)).data);
  },
);

test('low flicker keeps a blinker steady while it runs, and shows it as it is when paused', async () => {
  const engine = await boardOf(BLINKER, { size: { width: 9, height: 9 }, at: { x: 3, y: 4 }, createEngine });
  const { view, shown } = await canvasViewOf(engine, { ...LINEAR, isLowFlicker: true });
  view.setCamera(cameraOn(engine, { x: 4.5, y: 4.5, zoom: 10 }));
  const tip = () => colorAt(shown(), 50, 45)[0];
  await expect.poll(() => shown().width).toBe(120);

  let now = performance.now();
  vi.spyOn(performance, 'now').mockImplementation(() => now);
  const shades = [];
  for (let generation = 0; generation < 20; generation++) {
    now += 50;
    await engine.step(1);
    await view.update(engine, { isRunning: true, isFullSpeed: true });
    shades.push(tip());
  }
  for (const shade of shades.slice(-2)) expect(Math.abs(shade - 128)).toBeLessThan(26);

  await view.update(engine);
  await expect.poll(tip).toBe(THEMES.light.alive[0]);
});

test('a board that is freed in the middle of a count is no error', async () => {
  const engine = await boardOf(randomCells(100, 100, 1), { createEngine });
  const { view } = await canvasViewOf(engine, {});
  await engine.step(1);
  const late = [view.update(engine), view.picture(cameraOn(engine))];
  engine.dispose();
  expect(await Promise.all(late)).toEqual([undefined, null]);
});
