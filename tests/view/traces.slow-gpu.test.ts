import { describe, expect, test } from 'vitest';
import { Bitmap } from '../../src/core/bitmap.ts';
import { mixColors } from '../../src/core/colors.ts';
import { wholeRect } from '../../src/core/geometry.ts';
import { THEMES } from '../../src/core/themes.ts';
import { DEFAULT_DISPLAY } from '../../src/view/display.ts';
import { BLINKER, randomCells } from '../support/boards.ts';
import { canvasViewOf, createEngine } from './canvas/screen.ts';
import {
  BARE,
  boardOf,
  cameraOn,
  colorAt,
  device,
  disposedAfterTest,
  onCanvas,
  pixelsOf,
  viewOf,
} from './webgl/screen.ts';

const TRACED = { ...BARE, coloring: 'age', hasTrails: true };
const { young, grown, old, trail, dead } = THEMES.dark;
const BLOCK = Bitmap.fromRows(['OO', 'OO']);

function ageColor(age) {
  const way = 2 * Math.min(Math.log(age + 1) / Math.log(101), 1);
  return way < 1 ? mixColors(young, grown, way) : mixColors(grown, old, way - 1);
}
const trailColor = (rest) => mixColors(dead, trail, Math.max(1 - rest / 64, 0) ** 1.5);
const isNear = (one, other) => one.every((channel, index) => Math.abs(channel - other[index]) <= 1);

describe.each([
  ['WebGL', device.createEngine, viewOf],
  ['canvas', createEngine, async (engine, display) => (await canvasViewOf(engine, display)).view],
])('the %s renderer', (_, create, createView) => {
  /** A pixel a cell, with the top left of the board at the top left of the picture. */
  async function stage(cells, size = cells) {
    const lineage = {};
    const engineAt = async (generation) => {
      const made = await boardOf(cells, { size, at: { x: 0, y: 0 }, createEngine: create });
      if (generation > 0) await made.step(generation);
      return made;
    };
    let engine = await engineAt(0);
    const view = await createView(engine, TRACED);
    const home = cameraOn(size, { x: 20, y: 15, zoom: 1 }, { width: 40, height: 30 });
    const show = (options) => view.update(engine, { lineage, ...options });
    const look = (camera) => {
      view.setCamera(camera);
      return show();
    };
    await look(home);
    return {
      view,
      home,
      look,
      show,
      engineAt,
      engine: () => engine,
      async step(times, generations = 1, options = {}) {
        for (let done = 0; done < times; done++) await engine.step(generations).then(() => show(options));
      },
      async goTo(generation) {
        engine = await engineAt(generation);
        await show();
      },
      picture: () => disposedAfterTest(view.record()).frame(engine, home, null),
    };
  }

  test("gives every cell's exact age and trail, although a run has no time to draw each generation", async () => {
    const { engine, step, picture } = await stage(randomCells(40, 30, 5));
    const boards = [await engine().read(wholeRect(engine()))];
    for (let generation = 0; generation < 14; generation++) {
      await step(1, 1, { isRunning: true, isFullSpeed: true });
      boards.unshift(await engine().read(wholeRect(engine())));
    }
    const image = await picture();
    const wrong = [...pixelsOf(image)].filter(({ x, y }) => {
      const isAlive = boards[0].get(x, y);
      const change = boards.findIndex((board) => board.get(x, y) !== isAlive);
      const expected = isAlive ? ageColor(change < 0 ? 14 : change - 1) : trailColor(change < 0 ? 64 : change - 1);
      return !isNear(colorAt(image, x, y), expected);
    });
    expect(wrong).toEqual([]);
  });

  test('finds a paused picture unchanged after a pan, a zoom, or a step and Back', async () => {
    const { home, look, step, goTo, picture } = await stage(randomCells(40, 30, 5), { width: 400, height: 300 });
    await step(5);
    const before = await picture();
    for (const pose of [{ x: 200 }, { zoom: 0.2 }, {}]) await look(home.withPose(pose));
    expect((await picture()).data).toEqual(before.data);
    await step(1);
    expect((await picture()).data).not.toEqual(before.data);
    await goTo(5);
    expect((await picture()).data).toEqual(before.data);
  });

  test('goes by generations over gaps, and an edit is young and leaves no trail', async () => {
    const cells = new Bitmap(40, 30);
    cells.write({ x: 2, y: 2 }, BLOCK);
    cells.write({ x: 10, y: 2 }, BLOCK);
    cells.write({ x: 20, y: 20 }, Bitmap.fromRows(['O']));
    const { engine, step, show, picture } = await stage(cells);
    await step(1, 10);
    await engine().write({ x: 10, y: 2 }, new Bitmap(2, 2));
    await engine().write({ x: 30, y: 2 }, BLOCK);
    await show();
    let image = await picture();
    expect(isNear(colorAt(image, 2, 2), ageColor(10))).toBe(true);
    expect(isNear(colorAt(image, 20, 20), trailColor(9))).toBe(true);
    expect([colorAt(image, 10, 2), colorAt(image, 30, 2)]).toEqual([dead, young]);

    await step(1, 1000);
    image = await picture();
    expect([colorAt(image, 2, 2), colorAt(image, 20, 20)]).toEqual([old, dead]);
    await show({ lineage: {} });
    expect(colorAt(await picture(), 2, 2)).toEqual(young);
  });

  test('takes no cell of a soup for old because it happens to be alive again after a jump', async () => {
    const { step, picture } = await stage(randomCells(40, 30, 5));
    await step(1, 100);
    const image = await picture();
    const countOf = (color) => [...pixelsOf(image)].filter(({ x, y }) => isNear(colorAt(image, x, y), color)).length;
    expect(countOf(ageColor(1))).toBeGreaterThan(5);
    expect(countOf(old)).toBeLessThan(2);
  });

  test('lets a recording go on from the screen, on a copy, and leaves the screen as it was', async () => {
    const { view, home, step, engineAt, picture } = await stage(randomCells(40, 30, 7));
    await step(3);
    const recording = disposedAfterTest(view.record());
    const copy = await engineAt(3);
    const frames = [];
    for (let count = 0; count < 3; count++) {
      frames.push(await recording.frame(copy, home, null));
      await copy.step(1);
    }
    for (const frame of frames) {
      expect(frame.data).toEqual((await picture()).data);
      await step(1);
    }
  });
});

test('traces take GPU memory only while they are on, and no more for a larger board', async () => {
  const addedBytes = async (side) => {
    const engine = await boardOf(BLINKER, { size: { width: side, height: side } });
    const view = await viewOf(engine, BARE);
    view.setCamera(cameraOn(engine, { x: 0, y: 0, zoom: 4 }));
    const bytesWith = async (display) => {
      view.setDisplay({ ...DEFAULT_DISPLAY, ...display });
      await engine.step(1);
      await view.update(engine);
      await onCanvas();
      return device.context.objects.textureBytes();
    };
    const off = await bytesWith(BARE);
    const on = await bytesWith(TRACED);
    expect(await bytesWith(BARE)).toBe(off);
    return on - off;
  };
  const small = await addedBytes(100);
  expect(small).toBeGreaterThan(0);
  expect(await addedBytes(300)).toBe(small);
});
