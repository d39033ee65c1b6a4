import { afterAll, expect, test } from 'vitest';
import { TextbookLife } from '../../src/bench/baselines.ts';
import { GpuDevice } from '../../src/engines/gpu/device.ts';
import { cellsOf, engineWith, randomCells } from '../support/boards.ts';

const device = new GpuDevice();
afterAll(() => device.dispose());

test('the benchmark’s textbook shader plays the same game', async () => {
  const cells = randomCells(50, 37, 4);
  const engine = await engineWith(device.createEngine, cells, cells);
  const textbook = new TextbookLife(device.context, cells);
  await Promise.all([engine.step(12), textbook.step(12)]);

  const { gl } = device.context;
  const pixels = new Uint8Array(4 * 50 * 37);
  textbook.current.bindAsTarget();
  gl.readPixels(0, 0, 50, 37, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  const drawn = pixels.filter((_, index) => index % 4 === 0).reduce((text, red) => text + (red ? 'O' : '.'), '');
  expect(drawn).toBe((await cellsOf(engine)).toRows().join(''));
});
