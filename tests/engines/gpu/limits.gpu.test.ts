import { afterAll, expect, test } from 'vitest';
import { Bitmap } from '../../../src/core/bitmap.ts';
import { InputError } from '../../../src/core/errors.ts';
import { GpuDevice } from '../../../src/engines/gpu/device.ts';
import { openGpu } from '../../../src/engines/gpu/open.ts';
import { createReferenceEngine } from '../../../src/engines/reference/engine.ts';
import { cellsOf, engineWith, expectSameCells, GLIDER, randomCells } from '../../support/boards.ts';

const device = new GpuDevice();
afterAll(() => device.dispose());

const SIZE = { width: 40, height: 30 };
const ENGINES = [
  ['CPU', createReferenceEngine],
  ['GPU', device.createEngine],
];

test('a column of cells longer than any texture can be written', async () => {
  const column = randomCells(3, device.context.maxTextureSize + 50, 1);
  const engine = await engineWith(device.createEngine, { width: 200, height: column.height }, column, { x: 31, y: 7 });
  expectSameCells(await engine.read({ x: 31, y: 7, width: 3, height: column.height }), column);
  expect(await engine.population()).toBe(column.population());
});

test('opening and disposing many GPUs costs no other its context', async () => {
  const engine = await engineWith(device.createEngine, SIZE, GLIDER);
  // Browsers allow 16 contexts at once. Holding on to these keeps the garbage collector from helping.
  const disposed = [];
  for (let count = 0; count < 17; count++) {
    disposed.push(await openGpu());
    disposed.at(-1).dispose();
  }
  expect(await engine.population()).toBe(5);
  await expect(disposed[0].createEngine(SIZE)).rejects.toThrow('The GPU has been released.');
});

test('copying an engine onto itself or one of another size is refused, and blocks neither', async () => {
  const engine = await engineWith(device.createEngine, SIZE, GLIDER);
  const wider = await device.createEngine({ ...SIZE, width: 41 });
  await expect(engine.copyFrom(engine)).rejects.toThrow(/another engine of the same size/);
  await expect(engine.copyFrom(wider)).rejects.toThrow(/another engine of the same size/);
  expect(await Promise.all([engine.population(), wider.population()])).toEqual([5, 0]);
});

test.each(ENGINES)('%s: a region is exact up to 10¹⁵ cells away, and refused beyond', async (_, createEngine) => {
  const engine = await engineWith(createEngine, SIZE, GLIDER, { x: 1e15, y: -1e15 });
  expectSameCells(await engine.read({ x: 0, y: 20, width: 3, height: 3 }), GLIDER);
  for (const far of [Number.MAX_SAFE_INTEGER, Number.MIN_SAFE_INTEGER]) {
    await expect(engine.clear({ region: { ...SIZE, x: far, y: 0 } })).rejects.toThrow(InputError);
    await expect(engine.write({ x: 0, y: far }, GLIDER)).rejects.toThrow(InputError);
  }
});

test.each(ENGINES)('%s: what is not a rule is refused, and the old rule stays', async (_, createEngine) => {
  const engine = await createEngine(SIZE);
  for (const rule of ['B36/S23', null, { name: 'short', table: new Uint8Array(18) }]) {
    await expect(engine.setRule(rule)).rejects.toThrow(/parseRule/);
    await expect(createEngine({ ...SIZE, rule })).rejects.toThrow(/parseRule/);
  }
  expect(engine.rule.name).toBe('B3/S23');
});

test.each(ENGINES)('%s: a write goes where its point was when it was called', async (_, createEngine) => {
  const engine = await createEngine(SIZE);
  const expected = new Bitmap(SIZE.width, SIZE.height);
  for (const at = { x: 0, y: 2 }; at.x < 30; at.x += 10) {
    void engine.write(at, GLIDER);
    expected.write(at, GLIDER);
  }
  expectSameCells(await cellsOf(engine), expected);
});
