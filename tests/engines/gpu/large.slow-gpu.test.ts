import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { Bitmap } from '../../../src/core/bitmap.ts';
import { classicNamed } from '../../../src/core/classics/catalogue.ts';
import { hashBands } from '../../../src/core/hash.ts';
import { lifeLikeRule } from '../../../src/core/rule.ts';
import { GpuDevice } from '../../../src/engines/gpu/device.ts';
import { createReferenceEngine } from '../../../src/engines/reference/engine.ts';
import { ACORN, BLINKER, engineWith, expectSameBoards, GLIDER, R_PENTOMINO } from '../../support/boards.ts';
import { GOSPER_GUN } from '../../support/engine-contract.ts';

const device = new GpuDevice();
afterAll(() => device.dispose());

test.each([
  ['R-pentomino', 128, 1103, 149, R_PENTOMINO],
  ['R-pentomino', 256, 1103, 142, R_PENTOMINO],
  ['R-pentomino', 512, 1103, 116, R_PENTOMINO],
  ['acorn', 256, 5206, 375, ACORN],
  ['acorn', 512, 5206, 504, ACORN],
  ['acorn', 1024, 5206, 620, ACORN],
  ['acorn', 2048, 5206, 633, ACORN],
  ['Gosper gun', 256, 990, 36 + 5 * 33, GOSPER_GUN],
])('the %s on %i² at generation %i has %i cells', async (_, side, generations, population, cells) => {
  const engine = await engineWith(device.createEngine, { width: side, height: side }, cells);
  await engine.step(generations);
  expect(await engine.population()).toBe(population);
  engine.dispose();
});

test('a glider crosses the corner of a board wider than any texture', async () => {
  const size = { width: 2 ** 20 - 1, height: 70 };
  const engine = await engineWith(device.createEngine, size, GLIDER, { x: -10, y: -10 });
  await engine.step(80);
  expect(engine.seams.length).toBeGreaterThan(1);
  expect((await engine.read({ x: 10, y: 10, width: 3, height: 3 })).toRows()).toEqual(GLIDER.toRows());
  expect(await engine.population()).toBe(5);
  engine.dispose();
});

test('a pass that is cancelled halfway leaves the generation before it', async () => {
  // A new device has not learnt how large a slice may be, so this pass takes several.
  const device = new GpuDevice();
  onTestFinished(() => device.dispose());
  const engine = await device.createEngine({ width: 8200, height: 4100 });
  await engine.randomize({ density: 0.5, seed: 9 });
  const before = await hashBands(engine.bands());
  const cancel = new AbortController();
  const draw = device.context.draw.bind(device.context);
  const spy = vi.spyOn(device.context, 'draw').mockImplementation((shader, call) => {
    draw(shader, call);
    if (shader.name.startsWith('step')) cancel.abort();
  });
  await expect(engine.step(4, { signal: cancel.signal })).rejects.toMatchObject({ name: 'AbortError' });
  spy.mockRestore();
  expect([engine.generation, engine.textures.holdsGenerationBefore, await engine.hash()]).toEqual([0, false, before]);
});

async function fragmentsStepped(engine, generations) {
  const spy = vi.spyOn(device.context, 'draw');
  await engine.step(generations);
  const areas = spy.mock.calls.filter(([{ name }]) => name.startsWith('step')).flatMap(([, call]) => call.areas);
  spy.mockRestore();
  return areas.reduce((sum, { width, height }) => sum + width * height, 0);
}

test('only the parcels around change are computed, and ash rests', async () => {
  const engine = await device.createTunedEngine({ width: 4096, height: 4096 }, { quietChecks: 'always' });
  const perParcel = (128 * 64) / (32 * 4 * engine.textures.tiles[0].current.layers);
  await engine.write({ x: 100, y: 100 }, BLINKER);
  await engine.write({ x: 2100, y: 2100 }, GLIDER);
  await engine.step(4);
  expect(await fragmentsStepped(engine, 40)).toBeLessThanOrEqual(10 * 6 * perParcel);
  expect(await engine.activeAreas()).toEqual([{ x: 2048, y: 2048, width: 256, height: 256 }]);

  await engine.write({ x: 2100, y: 2100 }, new Bitmap(30, 30));
  await engine.step(4);
  expect(await fragmentsStepped(engine, 4e12)).toBe(0);
  expect([engine.generation, await engine.population()]).toEqual([4e12 + 48, 3]);
  engine.dispose();
});

test.each([
  ['Pulsar', 3],
  ['Pentadecathlon', 15],
])('a board with a %s and a blinker is run for any number of generations at once', async (name, period) => {
  const setUp = async (createEngine) => {
    const engine = await engineWith(createEngine, { width: 600, height: 500 }, BLINKER);
    await engine.write({ x: 250, y: 250 }, classicNamed(name).cells);
    return engine;
  };
  const [engine, reference] = await Promise.all([setUp(device.createEngine), setUp(createReferenceEngine)]);
  const generations = 1e12 + 7;
  await Promise.all([engine.step(generations), reference.step(generations % (2 * period))]);
  expect([engine.generation, await engine.hash()]).toEqual([generations, await reference.hash()]);
  engine.dispose();
});

test('what short steps learn lasts: a pulsar costs its own parcel, however long a glider flies', async () => {
  const engine = await engineWith(device.createEngine, { width: 4096, height: 4096 }, GLIDER, { x: 3000, y: 3000 });
  await engine.write({ x: 1024 + 50, y: 1024 + 25 }, classicNamed('Pulsar').cells);
  for (let step = 0; step < 10; step++) await engine.step(24);
  const watch = engine.textures.watchChanges();
  watch.clear();
  for (let step = 0; step < 10; step++) await engine.step(24);
  expect(watch.areas().filter(({ x }) => x < 2048)).toEqual([{ x: 1024, y: 1024, width: 256, height: 256 }]);
  engine.dispose();
});

test('a copy on the GPU replaces all that its target held, and runs on alike', async () => {
  const make = (setup) =>
    device.createTunedEngine({ width: 225, height: 194, ...setup }, { sectorSize: 32, tileSide: 4 });
  const source = await engineWith(make, { generation: 5 }, R_PENTOMINO, { x: -1, y: -1 });
  const target = await engineWith(make, { rule: lifeLikeRule([2], []) }, GLIDER, { x: 100, y: 100 });
  await Promise.all([source.step(20), source.hash(), target.population()]);
  await target.copyFrom(source);
  expect(await target.hash()).toBe(await source.hash());
  await Promise.all([source.step(100), target.step(100)]);
  await expectSameBoards(target, source);
});

test('clearing a region draws only where there may be life', async () => {
  const engine = await engineWith(device.createEngine, { width: 4096, height: 4096 }, GLIDER, { x: 9, y: 9 });
  const spy = vi.spyOn(device.context, 'draw');
  await engine.clear({ region: { x: 11, y: 0, width: 4000, height: 4096 } });
  expect(spy).toHaveBeenCalledTimes(2);
  spy.mockRestore();
  expect(await engine.population()).toBe(3);
  engine.dispose();
});
