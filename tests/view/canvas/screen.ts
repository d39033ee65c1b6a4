import { cpuEngines } from '../../../src/engines/cpu/engine.ts';
import { CanvasRenderer } from '../../../src/view/canvas/renderer.ts';
import { DEFAULT_DISPLAY } from '../../../src/view/display.ts';
import { disposedAfterTest } from '../webgl/screen.ts';

/** Two threads with low slabs, so that small boards have seams of every kind. */
export const createEngine = cpuEngines({ threads: 2 }, { leastCellsPerThread: 1, tallestSlab: 64 });

export async function canvasViewOf(engine, display) {
  const canvas = document.createElement('canvas');
  const view = new CanvasRenderer(canvas, {
    onError: (error) => {
      throw error;
    },
  });
  view.setDisplay({ ...DEFAULT_DISPLAY, ...display });
  await view.update(engine);
  const shown = () => canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
  return { view: disposedAfterTest(view), shown };
}
