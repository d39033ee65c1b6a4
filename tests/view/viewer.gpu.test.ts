import { afterEach, expect, test } from 'vitest';
import { userEvent } from 'vitest/browser';
import { createReferenceEngine } from '../../src/engines/reference/engine.ts';
import { facingPoint } from '../../src/view/torus-pose.ts';
import { Viewer } from '../../src/view/viewer.ts';

const endings = [];
afterEach(() => {
  for (const end of endings.splice(0)) end();
});

/** Draws nothing, and keeps what it was last told. */
function listeningRenderer() {
  const told = {};
  return {
    told,
    setCamera: (camera) => Object.assign(told, { camera }),
    setDisplay: (display) => Object.assign(told, { display }),
    setTorus: (torus) => Object.assign(told, { torus }),
    update: async (engine) => void Object.assign(told, { engine }),
  };
}

/** A small canvas away from the window's corner, showing a CPU engine: all that the page's own viewer is not. */
async function embeddedViewer() {
  const canvas = document.body.appendChild(document.createElement('canvas'));
  canvas.style.cssText = 'position: fixed; left: 70px; top: 110px; width: 200px; height: 160px';
  const ending = new AbortController();
  endings.push(() => {
    ending.abort();
    canvas.remove();
  });
  const renderer = listeningRenderer();
  const viewer = new Viewer({ canvas, renderer, signal: ending.signal });
  const engine = await createReferenceEngine({ width: 20, height: 10 });
  await viewer.show(engine);
  return { viewer, canvas, engine, told: renderer.told, ending };
}

const drag = (canvas, from, to) => userEvent.dragAndDrop(canvas, canvas, { sourcePosition: from, targetPosition: to });

test('a board is fitted to the canvas, and stays so as the canvas changes size', async () => {
  const { canvas, engine, told } = await embeddedViewer();
  expect(told.engine).toBe(engine);
  expect(told.camera.pose).toEqual({ x: 10, y: 5, zoom: 9 });
  canvas.style.width = '100px';
  await expect.poll(() => told.camera.pose).toEqual({ x: 10, y: 5, zoom: 4 });
});

test('the pointer is read from the corner of the canvas, not of the window', async () => {
  const { viewer, canvas, told } = await embeddedViewer();
  await userEvent.hover(canvas, { position: { x: 104, y: 84 } });
  expect(viewer.pointing.cell.value).toEqual({ x: 10, y: 5 });
  await drag(canvas, { x: 104, y: 84 }, { x: 131, y: 66 });
  expect(told.camera.cellAt({ x: 131, y: 66 })).toEqual({ x: 10, y: 5 });
});

test('while the torus is shown, the same drag turns it and leaves the camera alone', async () => {
  const { viewer, canvas, told } = await embeddedViewer();
  viewer.showsTorus.value = true;
  const { camera, torus } = told;
  expect(torus.frame).toEqual({ x: 0, y: 0, width: 200, height: 160 });
  await drag(canvas, { x: 100, y: 80 }, { x: 100, y: 60 });
  expect(told.torus.tilt).toBeLessThan(torus.tilt);
  expect(told.camera).toBe(camera);
  viewer.showsTorus.value = false;
  expect(told.torus).toBeNull();
});

test('the torus opens facing the middle of the flat view', async () => {
  const { viewer, engine, told } = await embeddedViewer();
  viewer.centreOn({ x: 3, y: 8 });
  viewer.showsTorus.value = true;
  expect(facingPoint(told.torus, engine)).toEqual({ x: expect.closeTo(3.5), y: expect.closeTo(8.5) });
});

test('a new renderer takes over the whole view, and an ended viewer tells it nothing more', async () => {
  const { viewer, canvas, told, ending } = await embeddedViewer();
  viewer.setDisplay({ theme: 'light' });
  viewer.showsTorus.value = true;
  const next = listeningRenderer();
  viewer.renderer.value = next;
  const { camera, display, torus } = told;
  expect(next.told).toEqual({ camera, display, torus });

  ending.abort();
  await drag(canvas, { x: 100, y: 80 }, { x: 50, y: 60 });
  viewer.centreOn({ x: 0, y: 0 });
  expect(next.told).toEqual({ camera, display, torus });
});

test('a trackpad’s pinch zooms the flat board faster than the wheel, and rolls the torus like it', async () => {
  const { viewer, canvas, told } = await embeddedViewer();
  const turnWheel = (ctrlKey) => canvas.dispatchEvent(new WheelEvent('wheel', { deltaY: -70, ctrlKey }));
  turnWheel(true);
  expect(told.camera.zoom).toBe(18);
  turnWheel(false);
  expect(told.camera.zoom).toBeCloseTo(22, 0);
  viewer.showsTorus.value = true;
  const { torus } = told;
  turnWheel(true);
  expect(told.torus).not.toEqual(torus);
});

test('the finger that stays down after a pinch goes on panning', async () => {
  const { canvas, told } = await embeddedViewer();
  // A made-up pointer cannot be captured.
  canvas.setPointerCapture = () => {};
  const finger = (type, pointerId, clientX) =>
    canvas.dispatchEvent(new PointerEvent(type, { pointerId, pointerType: 'touch', clientX, clientY: 190 }));
  finger('pointerdown', 1, 174);
  finger('pointerdown', 2, 220);
  finger('pointerup', 2, 220);
  finger('pointermove', 1, 201);
  expect(told.camera.pose.x).toBe(7);
});
