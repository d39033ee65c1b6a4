import { afterAll, expect, test, vi } from 'vitest';
import { copyBoard } from '../../../src/core/new-engine.ts';
import { GpuDevice } from '../../../src/engines/gpu/device.ts';
import { engineWith, expectSameCells, GLIDER } from '../../support/boards.ts';

const device = new GpuDevice();
afterAll(() => device.dispose());

const SIZE = { width: 40, height: 30 };

test('a step is cancelled without waiting for its shader to compile', async () => {
  const engine = await engineWith(device.createEngine, SIZE, GLIDER);
  const controller = new AbortController();
  vi.spyOn(device.context, 'prepare').mockImplementationOnce(() => new Promise(() => controller.abort()));
  await expect(engine.step(4, { signal: controller.signal })).rejects.toMatchObject({ name: 'AbortError' });
  await engine.step(4);
  expectSameCells(await engine.read({ x: 1, y: 1, width: 3, height: 3 }), GLIDER);
});

test('a copy is cancelled without waiting for its board to be allocated, which is then freed', async () => {
  const [source, late] = await Promise.all([device.createEngine(SIZE), device.createEngine(SIZE)]);
  const controller = new AbortController();
  const allocation = Promise.withResolvers();
  const copying = copyBoard(source, () => allocation.promise, { signal: controller.signal });
  controller.abort();
  await expect(copying).rejects.toMatchObject({ name: 'AbortError' });
  allocation.resolve(late);
  await expect.poll(() => late.isDisposed).toBe(true);
});
