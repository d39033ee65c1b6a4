import { describe, expect, test } from 'vitest';
import { Bitmap } from '../../../src/core/bitmap.ts';
import { MAX_SIDE } from '../../../src/core/checks.ts';
import { wrap } from '../../../src/core/geometry.ts';
import { THEME_IDS, THEMES } from '../../../src/core/themes.ts';
import { BLINKER, cellsOf, GLIDER, randomCells } from '../../support/boards.ts';
import {
  BARE,
  boardOf,
  cameraOn,
  colorAt,
  createLargeEngine,
  firstWrongPixel,
  onCanvas,
  plainColors,
  viewOf,
} from './screen.ts';

const DARK = THEMES.dark;

describe('every pixel shows the cell that a click on it picks', () => {
  test.each([
    [1, 1, 70, 1],
    [3, 2, 21.3, 1.25],
    [30, 30, 4, 1],
    [33, 31, 2, 1],
    [127, 129, 1, 1],
    [200, 70, 3.1, 2.625],
  ])('on %d×%d at zoom %d and pixel ratio %d, round the corner', async (width, height, zoom, pixelRatio) => {
    const cells = randomCells(width, height, 3, 0.6);
    const view = await viewOf(await boardOf(cells), BARE);
    const camera = cameraOn(cells, { x: 0.3, y: height - 0.4, zoom }, { pixelRatio });
    view.setCamera(camera);
    expect(firstWrongPixel(await onCanvas(), camera, plainColors(cells))).toBeNull();
  });

  test.each([
    { width: MAX_SIDE, height: 40 },
    { width: 40, height: MAX_SIDE },
  ])('at the far corner of $width×$height', async (size) => {
    const patch = randomCells(40, 40, 5);
    const engine = await boardOf(patch, { size, at: { x: -20, y: -20 }, createEngine: createLargeEngine });
    const camera = cameraOn(size, { x: size.width - 0.37, y: size.height - 0.61, zoom: 5 }, { pixelRatio: 1.5 });
    const image = await (await viewOf(engine, BARE)).picture(camera);
    const colors = ({ x, y }) => plainColors(patch)({ x: wrap(x + 20, size.width), y: wrap(y + 20, size.height) });
    expect(firstWrongPixel(image, camera, colors)).toBeNull();
  });

  test.each(THEME_IDS)('in the %s theme, after a step and an edit', async (theme) => {
    const engine = await boardOf(randomCells(70, 45, 8));
    const view = await viewOf(engine, { ...BARE, theme });
    const camera = cameraOn(engine, { x: 60, y: 30, zoom: 2 });
    view.setCamera(camera);
    for (const change of [() => engine.step(5), () => engine.write({ x: 62, y: 31 }, GLIDER, 'xor')]) {
      await change();
      await view.update(engine);
      expect(firstWrongPixel(await onCanvas(), camera, plainColors(await cellsOf(engine), THEMES[theme]))).toBeNull();
    }
  });
});

describe('lines', () => {
  const markedColumns = (image) =>
    Array.from({ length: image.width }, (_, x) => x).filter((x) => String(colorAt(image, x, 7)) !== String(DARK.dead));

  test('the seam is marked wherever the board repeats, and the grid only when close', async () => {
    const view = await viewOf(await boardOf(new Bitmap(25, 40)), {});
    const board = { width: 25, height: 40 };
    expect(markedColumns(await view.picture(cameraOn(board, { x: 0, y: 0, zoom: 2 })))).toEqual([10, 60, 110]);

    const close = cameraOn(board, { x: 24, y: 20, zoom: 30 });
    const image = await view.picture(close);
    expect(markedColumns(image)).toEqual([0, 30, 60, 90]);
    expect(colorAt(image, 60, 7)).toEqual(DARK.grid);
    expect(markedColumns(await view.picture(close, { showsGrid: false }))).toEqual([90]);
  });
});

describe('colouring', () => {
  test('tells born, surviving and just dead cells apart, until an edit', async () => {
    const before = randomCells(70, 45, 2);
    const engine = await boardOf(before);
    const view = await viewOf(engine, { ...BARE, coloring: 'changes' });
    const camera = cameraOn(engine, { x: 0, y: 0, zoom: 2 });
    await engine.step(1);
    const after = await cellsOf(engine);
    const colors = ({ x, y }) =>
      [DARK.dead, DARK.born, DARK.died, DARK.alive][2 * Number(before.get(x, y)) + Number(after.get(x, y))];
    expect(firstWrongPixel(await view.picture(camera), camera, colors)).toBeNull();

    await engine.write({ x: 1, y: 1 }, GLIDER);
    expect(firstWrongPixel(await view.picture(camera), camera, plainColors(await cellsOf(engine)))).toBeNull();
  });

  test('marks a glider as active, and blocks and blinkers as ash', async () => {
    const cells = new Bitmap(100, 70);
    cells.write({ x: 62, y: 30 }, GLIDER);
    cells.write({ x: 20, y: 10 }, BLINKER);
    cells.write({ x: 31, y: 50 }, Bitmap.fromRows(['OO', 'OO']));
    const engine = await boardOf(cells);
    const view = await viewOf(engine, { ...BARE, coloring: 'activity' });
    const camera = cameraOn(engine, { x: 50, y: 35, zoom: 1 });
    for (let generation = 0; generation < 12; generation++) {
      const now = await cellsOf(engine);
      const colors = ({ x, y }) => (now.get(x, y) ? (x > 50 ? DARK.active : DARK.ash) : DARK.dead);
      expect(firstWrongPixel(await view.picture(camera), camera, colors), `generation ${generation}`).toBeNull();
      await engine.step(1);
      await view.update(engine);
    }
  });
});
