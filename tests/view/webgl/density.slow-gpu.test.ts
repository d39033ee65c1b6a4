import { describe, expect, test } from 'vitest';
import { Bitmap } from '../../../src/core/bitmap.ts';
import { wholeRect } from '../../../src/core/geometry.ts';
import { THEMES } from '../../../src/core/themes.ts';
import { sizeInSamples } from '../../../src/view/samples.ts';
import { gather } from '../../../src/view/webgl/gather.ts';
import { Overview } from '../../../src/view/webgl/overview.ts';
import { SAMPLE_FORMAT } from '../../../src/view/webgl/pyramid.ts';
import { cellsOf, GLIDER, randomCells } from '../../support/boards.ts';
import {
  BARE,
  boardOf,
  cameraOn,
  colorAt,
  createLargeEngine,
  device,
  disposedAfterTest,
  LINEAR,
  pixelsOf,
  viewOf,
} from './screen.ts';

const WHOLE_SHARE = 32_768;

function densityOf(cells, level, { x, y }) {
  const side = 2 ** level;
  const [width, height] = [Math.min(side, cells.width - x * side), Math.min(side, cells.height - y * side)];
  return cells.crop({ x: x * side, y: y * side, width, height }).population() / (width * height);
}

async function gathered(engine, overview, level) {
  const size = sizeInSamples(engine, level);
  const target = disposedAfterTest(device.context.createTexture({ name: 'test', format: SAMPLE_FORMAT, ...size }));
  gather(target, { engine, overview, window: { ...wholeRect(size), level } });
  return { size, shares: (await device.context.read(target)).filter((_, index) => index % 4 === 0) };
}

async function expectTrueDensities(engine, overview, levels, cells) {
  for (const level of levels) {
    const { size, shares } = await gathered(engine, overview, level);
    const wrong = [...pixelsOf(size)].find((at, index) => {
      const share = densityOf(cells, level, at) * WHOLE_SHARE;
      // Each level of the overview rounds once more.
      return Math.abs(shares[index] - share) > Math.max(level - 3, 1) || shares[index] > 0 !== share > 0;
    });
    expect(wrong, `level ${level}`).toBeUndefined();
  }
}

describe('samples equal a count of the cells', () => {
  test.each([
    [1, 1, {}],
    [33, 31, {}],
    [257, 97, { cellsAtOnce: 0 }],
    [301, 50, { longestSide: 4 }],
    [50, 301, { longestSide: 4, cellsAtOnce: 5000 }],
  ])('on %d×%d with limits %j, through steps and edits', async (width, height, limits) => {
    const engine = await boardOf(randomCells(width, height, 11, 0.7));
    const overview = disposedAfterTest(new Overview(engine, limits));
    const dot = Bitmap.fromRows(['O']);
    const changes = [
      () => engine.write({ x: -1, y: -1 }, dot, 'xor'),
      () => engine.step(1),
      () => engine.clear(),
      () => engine.write({ x: -1, y: -1 }, dot),
      () => engine.write({ x: 0, y: 0 }, dot),
    ];
    for (const [index, change] of changes.entries()) {
      await change();
      await overview.refresh(false);
      await expectTrueDensities(engine, overview, index < 2 ? [1, 2, 3, 4, 5, 6, 7, 9] : [5, 9], await cellsOf(engine));
    }
  });

  test('a refresh in slices shows the old generation until it is done, also if cancelled', async () => {
    const before = randomCells(700, 400, 4);
    const engine = await boardOf(before);
    const overview = disposedAfterTest(new Overview(engine, { cellsAtOnce: 0 }));
    await overview.refresh(false);
    await engine.step(1);

    let checks = 0;
    const abortsMidway = {
      throwIfAborted() {
        if (++checks === 40) throw new DOMException('Cancelled', 'AbortError');
      },
    };
    await expect(overview.refresh(false, abortsMidway)).rejects.toThrow('Cancelled');
    await expectTrueDensities(engine, overview, [5, 8], before);
    await overview.refresh(false);
    await expectTrueDensities(engine, overview, [5, 8], await cellsOf(engine));
  });
});

describe('zoomed out', () => {
  const size = { width: 4099, height: 3001 };
  const large = { size, createEngine: createLargeEngine };

  test('a pixel is as dark as its cells are dense, right up to the seam', async () => {
    const engine = await boardOf(GLIDER, large);
    await engine.randomize({ density: 1, seed: 1 });
    await engine.randomize({ density: 0.25, seed: 1 }, { region: { x: 1024, y: 0, width: 2048, height: 3001 } });
    const view = await viewOf(engine, LINEAR);
    for (const zoom of [1 / 13, 1 / 50]) {
      const camera = cameraOn(size, { x: 600, y: 0, zoom });
      const image = await view.picture(camera);
      const wrong = [...pixelsOf(image)].find(({ x, y }) => {
        const fromMiddle = Math.abs(camera.cellAt({ x, y }).x - 2048);
        const density = 1 - colorAt(image, x, y)[0] / 255;
        return fromMiddle > 1100 ? density !== 1 : fromMiddle < 950 && Math.abs(density - 0.25) > 2.2 * zoom;
      });
      expect(wrong).toBeUndefined();
    }
  });

  test('panning shifts the picture and changes nothing in it', async () => {
    const view = await viewOf(
      await boardOf(randomCells(900, 700, 6, 0.1), { ...large, at: { x: 1500, y: 900 } }),
      BARE,
    );
    for (const zoom of [0.7, 0.11, 0.029]) {
      const camera = cameraOn(size, { x: 1500, y: 1300, zoom });
      const first = await view.picture(camera);
      const moved = camera.dragBy(-47.3, -5.6);
      const second = await view.picture(moved);
      const [dx, dy] = [moved.origin.x - camera.origin.x, moved.origin.y - camera.origin.y];
      const changed = [...pixelsOf({ width: 70, height: 80 })].find(
        ({ x, y }) => Math.abs(colorAt(second, x, y)[1] - colorAt(first, x + dx, y + dy)[1]) > 1,
      );
      expect(changed).toBeUndefined();
    }
  });

  test.each([
    { x: 2047, y: 1023 },
    { x: 4096, y: 2998 },
  ])('a lone glider at ($x, $y) stands out at every zoom, even beside a soup', async (at) => {
    const engine = await boardOf(GLIDER, { ...large, at });
    await engine.randomize({ density: 0.5, seed: 1 }, { region: { x: 500, y: 1500, width: 1000, height: 1000 } });
    const view = await viewOf(engine, BARE);
    for (let zoom = 1; zoom > 1 / 100; zoom /= 1.7) {
      const image = await view.picture(cameraOn(size, { ...at, zoom }));
      const greens = [...pixelsOf({ width: 7, height: 7 })].map(({ x, y }) => colorAt(image, 57 + x, 42 + y)[1]);
      expect(Math.max(...greens) - THEMES.dark.dead[1], `zoom ${zoom}`).toBeGreaterThan(30);
      expect(colorAt(image, 70, 45)).toEqual(THEMES.dark.dead);
    }
  });

  test('automatic contrast lifts a thin soup out of the dark, and keeps a denser patch brighter', async () => {
    const engine = await boardOf(GLIDER, large);
    await engine.randomize({ density: 0.01, seed: 1 });
    await engine.randomize({ density: 0.02, seed: 1 }, { region: { x: 0, y: 0, width: 1000, height: 1000 } });
    const view = await viewOf(engine, { ...BARE, theme: 'light' });
    const image = await view.picture(cameraOn(size, { x: 1000, y: 500, zoom: 1 / 40 }));
    const [patch, rest] = [48, 80].map((x) => 1 - colorAt(image, x, 45)[0] / 255);
    expect(rest).toBeGreaterThan(0.3);
    expect(patch).toBeGreaterThan(rest + 0.15);
  });
});
