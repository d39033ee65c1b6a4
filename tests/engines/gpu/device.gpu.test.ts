import { expect, onTestFinished, test } from 'vitest';
import { ContextLostError } from '../../../src/core/errors.ts';
import { GpuDevice } from '../../../src/engines/gpu/device.ts';
import { cellsOf, engineWith, GLIDER } from '../../support/boards.ts';

function openDevice(options) {
  const device = new GpuDevice(options);
  onTestFinished(() => device.dispose());
  return device;
}

test('an engine holds the memory that was announced, and gives it all back', async () => {
  const device = openDevice();
  const size = { width: 1000, height: 777 };
  const engine = await engineWith(device.createEngine, size, GLIDER);
  await engine.step(4);
  await cellsOf(engine);
  expect(device.context.objects.textureBytes()).toBe(device.memoryFor(size));
  engine.dispose();
  expect(device.context.objects.counts()).toMatchObject({ textures: 0, framebuffers: 0, fences: 0, buffers: 1 });
  device.dispose();
  expect(Object.values(device.context.objects.counts())).toEqual([0, 0, 0, 0, 0]);
});

test('a board past the memory limit is refused with both figures, before anything is allocated', async () => {
  const device = openDevice({ memoryLimit: 2 ** 20 });
  await expect(device.createEngine({ width: 4096, height: 4096 })).rejects.toThrow(/takes 4.\d+ MiB.*limit of 1 MiB/);
  expect(device.context.objects.textureBytes()).toBe(0);
});

test('a context lost in mid-run fails the run, and every later call', async () => {
  const device = openDevice();
  const engine = await engineWith(device.createEngine, { width: 64, height: 64 }, GLIDER);
  const lose = () => device.context.gl.getExtension('WEBGL_lose_context')?.loseContext();
  await expect(engine.step(1e12, { onProgress: lose })).rejects.toThrow(ContextLostError);
  await expect(engine.population()).rejects.toThrow(ContextLostError);
});
