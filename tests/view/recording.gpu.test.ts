import { expect, test } from 'vitest';
import { FIRST_TORUS_POSE } from '../../src/view/torus-pose.ts';
import { cameraOn, device, disposedAfterTest, onCanvas, viewOf } from './webgl/screen.ts';

const SIZE = { width: 70, height: 50 };
const POSE = { ...FIRST_TORUS_POSE, frame: { x: 20, y: 4, width: 90, height: 70 } };

async function soupOn(create) {
  const engine = disposedAfterTest(await create(SIZE));
  await engine.randomize({ density: 0.35, seed: 3 });
  await engine.step(1);
  return engine;
}

function shareUnlike(one, other, slack = 2) {
  expect([one.width, one.height]).toEqual([other.width, other.height]);
  return one.data.filter((byte, index) => Math.abs(byte - other.data[index]) > slack).length / one.data.length;
}

test.each([
  ['flat', null],
  ['on the torus', POSE],
])('a recording of a copy equals the canvas, %s', async (_, torus) => {
  const view = await viewOf(await soupOn(device.createEngine), { coloring: 'changes' });
  const camera = cameraOn(SIZE, { x: 3, y: 4, zoom: 7 });
  view.setCamera(camera);
  view.setTorus(torus);
  const shown = await onCanvas();
  const frame = await disposedAfterTest(view.record()).frame(await soupOn(device.createEngine), camera, torus);
  expect(new Set(new Uint32Array(frame.data.buffer)).size).toBeGreaterThan(4);
  expect(shareUnlike(frame, shown)).toBeLessThan(0.002);
});

test('a rolling board ends as the torus, and a recording never sees it half rolled', async () => {
  const engine = await soupOn(device.createEngine);
  const view = await viewOf(engine);
  const camera = cameraOn(SIZE);
  view.setCamera(camera);
  view.setTorus(POSE, 0.5);
  const halfWay = await onCanvas();
  const finished = await disposedAfterTest(view.record()).frame(engine, camera, POSE);
  expect(shareUnlike(halfWay, finished)).toBeGreaterThan(0.15);
  view.setTorus(POSE, 0.99999);
  expect(shareUnlike(await onCanvas(), finished, 40)).toBeLessThan(0.01);
});
