import { afterEach, expect, test, vi } from 'vitest';
import { Bitmap } from '../../../src/core/bitmap.ts';
import { THEMES } from '../../../src/core/themes.ts';
import { BLINKER, randomCells } from '../../support/boards.ts';
import { BARE, boardOf, cameraOn, canvasNow, colorAt, device, LINEAR, onCanvas, viewOf } from './screen.ts';

afterEach(() => {
  vi.restoreAllMocks();
});

test('many moves make one frame, and a board at rest makes none', async () => {
  const engine = await boardOf(randomCells(300, 200, 1));
  const view = await viewOf(engine, {});
  const draws = vi.spyOn(device.context, 'draw');
  for (let x = 0; x < 20; x++) view.setCamera(cameraOn(engine, { x, y: 50, zoom: 4 }));
  await onCanvas();
  expect(draws.mock.calls.filter(([, { target }]) => target === null)).toHaveLength(1);

  draws.mockClear();
  await onCanvas();
  expect(draws).not.toHaveBeenCalled();

  // A short pan finds its samples already painted.
  view.setCamera(cameraOn(engine, { x: 21, y: 51, zoom: 4 }));
  await onCanvas();
  expect(draws).toHaveBeenCalledTimes(1);
});

test('low flicker keeps a blinker steady while it runs, and shows it as it is when paused', async () => {
  const engine = await boardOf(BLINKER, { size: { width: 9, height: 9 }, at: { x: 3, y: 4 } });
  const view = await viewOf(engine, { ...LINEAR, isLowFlicker: true });
  view.setCamera(cameraOn(engine, { x: 4.5, y: 4.5, zoom: 10 }));
  await onCanvas();
  const tip = (image) => colorAt(image, 50, 45)[0];

  let now = performance.now();
  vi.spyOn(performance, 'now').mockImplementation(() => now);
  const shades = [];
  for (let generation = 0; generation < 20; generation++) {
    now += 50;
    await engine.step(1);
    await view.update(engine, { isRunning: true, isFullSpeed: true });
    shades.push(tip(canvasNow()));
  }
  const [even, odd] = shades.slice(-2);
  expect(Math.abs(even - odd)).toBeLessThan(26);
  expect(Math.abs(even - 128)).toBeLessThan(26);

  await view.update(engine);
  expect(tip(await onCanvas())).toBe(0);
});

test('the repeats round a whole board are dimmed', async () => {
  const engine = await boardOf(Bitmap.fromRows(['OOO', 'OOO', 'OOO']));
  const view = await viewOf(engine, { showsGrid: false });
  const image = await view.picture(cameraOn(engine, { x: 1.5, y: 1.5, zoom: 20 }));
  expect(colorAt(image, 60, 45)).toEqual(THEMES.dark.alive);
  expect(colorAt(image, 110, 45)[1]).toBeLessThan(THEMES.dark.alive[1] / 2);
});

test('the torus shows the chosen cell at its front, the right way round, and hides its far side', async () => {
  const cells = new Bitmap(16, 8);
  cells.set(5, 2);
  const engine = await boardOf(cells);
  const view = await viewOf(engine, BARE);
  view.setCamera(cameraOn(engine));
  const isLit = async (x, y, pixel) => {
    view.setTorus({ front: { x: x / 16, y: y / 8 }, tilt: 0, frame: { x: 0, y: 0, width: 120, height: 90 } });
    return colorAt(await onCanvas(), ...pixel)[1] > 150;
  };
  expect(await isLit(5.5, 2.5, [60, 45])).toBe(true);
  expect(await isLit(4.5, 2.5, [80, 45])).toBe(true);
  expect(await isLit(5.5, 1.5, [60, 56])).toBe(true);
  expect(await isLit(5.5, 1.5, [60, 34])).toBe(false);
  // The inside of the far half faces the eye too, behind the near half.
  expect(await isLit(13.5, 6.5, [60, 45])).toBe(false);
});

test('a view keeps nothing of boards that it has left, and gives everything back', async () => {
  const { objects } = device.context;
  const before = objects.textureBytes();
  const first = await boardOf(randomCells(100, 100, 1));
  const view = await viewOf(first, {});
  view.setCamera(cameraOn(first));
  await onCanvas();
  const withOneBoard = objects.textureBytes();
  first.dispose();
  for (let round = 0; round < 3; round++) {
    const engine = await boardOf(randomCells(100, 100, round));
    await view.update(engine);
    await onCanvas();
    expect(objects.textureBytes()).toBe(withOneBoard);
    // Replacing a board can catch the view in the middle of an update.
    const late = view.update(engine);
    engine.dispose();
    await late;
  }
  view.dispose();
  expect(objects.textureBytes()).toBe(before);
});
