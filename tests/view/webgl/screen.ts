import { afterEach } from 'vitest';
import { THEMES } from '../../../src/core/themes.ts';
import { GpuDevice } from '../../../src/engines/gpu/device.ts';
import { Camera } from '../../../src/view/camera.ts';
import { DEFAULT_DISPLAY } from '../../../src/view/display.ts';
import { WebGlRenderer } from '../../../src/view/webgl/renderer.ts';
import { engineWith } from '../../support/boards.ts';

export const BARE = { showsGrid: false, showsSeam: false };
/** Black on white in plain proportion, so that a pixel's darkness is its density. */
export const LINEAR = { ...BARE, theme: 'light', hasAutoContrast: false };

const canvas = document.createElement('canvas');
// Only so that tests can look at the canvas after the frame.
canvas.getContext('webgl2', { alpha: false, antialias: false, depth: false, preserveDrawingBuffer: true });
/** Tiles are 64 cells wide and 32 high, so that small boards have seams of every kind. */
export const device = new GpuDevice({ canvas, tuning: { sectorSize: 32, tileSide: 3 } });
export const createLargeEngine = (setup) => device.createTunedEngine(setup, { sectorSize: 256, tileSide: 512 });

const disposables = [];
afterEach(() => {
  for (const made of disposables.splice(0)) made.dispose();
});

export function disposedAfterTest(made) {
  disposables.push(made);
  return made;
}

export async function boardOf(cells, { size = cells, at, createEngine = device.createEngine } = {}) {
  return disposedAfterTest(await engineWith(createEngine, { width: size.width, height: size.height }, cells, at));
}

export async function viewOf(engine, display) {
  const view = new WebGlRenderer(device, {
    onError: (error) => {
      throw error;
    },
  });
  view.setDisplay({ ...DEFAULT_DISPLAY, ...display });
  await view.update(engine);
  return disposedAfterTest(view);
}

export function cameraOn(board, pose, viewport = {}) {
  return new Camera(board, { width: 120, height: 90, pixelRatio: 1, ...viewport }, pose);
}

export function colorAt(image, x, y) {
  const start = 4 * (y * image.width + x);
  return [...image.data.subarray(start, start + 3)];
}

export function* pixelsOf({ width, height }) {
  for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) yield { x, y };
}

/** The first pixel that is not the colour of the cell which a click there would pick. */
export function firstWrongPixel(image, camera, colorOfCell) {
  const [across, down] = [camera.viewport.width / image.width, camera.viewport.height / image.height];
  for (const { x, y } of pixelsOf(image)) {
    const cell = camera.cellAt({ x: (x + 0.5) * across, y: (y + 0.5) * down });
    const color = colorAt(image, x, y);
    if (String(color) !== String(colorOfCell(cell))) return { x, y, cell, color };
  }
  return null;
}

export const plainColors =
  (cells, theme = THEMES.dark) =>
  ({ x, y }) =>
    cells.get(x, y) ? theme.alive : theme.dead;

/** What the canvas shows once the frames asked for have been drawn. */
export async function onCanvas() {
  for (let frame = 0; frame < 2; frame++) {
    await device.context.finish();
    await new Promise(requestAnimationFrame);
  }
  return canvasNow();
}

export function canvasNow() {
  const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
  copy.drawImage(canvas, 0, 0);
  return copy.getImageData(0, 0, canvas.width, canvas.height);
}
