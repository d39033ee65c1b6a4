import { afterAll, expect, test } from 'vitest';
import { hasTextures } from '../../../src/engines/gpu/board-textures.ts';
import { GpuDevice } from '../../../src/engines/gpu/device.ts';
import { createReferenceEngine } from '../../../src/engines/reference/engine.ts';
import { engineWith, GLIDER } from '../../support/boards.ts';

const device = new GpuDevice({ tuning: { sectorSize: 32 } });
afterAll(() => device.dispose());

const SIZE = { width: 320, height: 320 };
const sectorAt = (x, y) => ({ x, y, width: 32, height: 32 });

test('only a GPU engine has textures', async () => {
  const engines = await Promise.all([device.createEngine(SIZE), createReferenceEngine(SIZE)]);
  expect(engines.map(hasTextures)).toEqual([true, false]);
});

test('a watch starts with what may live, and then collects what changes', async () => {
  const engine = await engineWith(device.createEngine, SIZE, GLIDER, { x: 40, y: 40 });
  const watch = engine.textures.watchChanges();
  expect(watch.areas()).toEqual([sectorAt(32, 32)]);
  watch.clear();

  await engine.write({ x: 200, y: 200 }, GLIDER);
  expect(watch.areas()).toEqual([sectorAt(192, 192)]);
  expect(watch.areas({ reach: 4 })).toEqual([{ x: 160, y: 160, width: 96, height: 96 }]);
  expect(watch.areas({ withAllLife: true })).toEqual([sectorAt(32, 32), sectorAt(192, 192)]);
});

test('the generation before is there after a single step, until something is drawn over it', async () => {
  const engine = await engineWith(device.createEngine, SIZE, GLIDER);
  const { textures } = engine;
  for (const drawOver of [
    () => engine.step(4),
    () => engine.write({ x: 9, y: 9 }, GLIDER),
    () => textures.holdStill((lookAhead) => lookAhead([sectorAt(0, 0)])),
  ]) {
    await engine.step(1);
    expect(textures.holdsGenerationBefore).toBe(true);
    await drawOver();
    expect(textures.holdsGenerationBefore).toBe(false);
  }
});
