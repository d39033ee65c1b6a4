/**
 * The only file of the page that names the GPU engine or its renderer. Another way to compute and draw is another
 * `Device`.
 */

import type { BenchmarkReport } from '../bench/report.ts';
import type { Engine, EngineFactory } from '../core/engine.ts';
import { DeviceError } from '../core/errors.ts';
import type { Size } from '../core/geometry.ts';
import type { TaskOptions } from '../core/task.ts';
import { GpuDevice } from '../engines/gpu/device.ts';
import type { Renderer } from '../view/renderer.ts';
import { WebGlRenderer } from '../view/webgl/renderer.ts';
import { warnOfFreeze } from './freeze-warning.ts';

/** What the page's boards are computed on, and what draws them. */
export interface Device {
  readonly kind: Engine['kind'];
  /** As the browser gives it, with a caveat if that is only a class of device. */
  readonly name: string;
  readonly createEngine: EngineFactory;
  readonly renderer: Renderer;
  /** The bytes that a board of this size takes. */
  memoryFor(size: Size): number;
  /** Null if a board of this size fits, and otherwise an error that names the limit. */
  refusalOf(size: Size): DeviceError | null;
  benchmark(task: TaskOptions): Promise<BenchmarkReport>;
  /** Frees the renderer and every board. */
  dispose(): void;
}

/** Throws a DeviceError if there is no WebGL2. `onError` hears of frames that fail. */
export function openDevice(canvas: HTMLCanvasElement, onError: (error: unknown) => void): Device {
  const gpu = new GpuDevice({ canvas, warnOfFreeze });
  const renderer = new WebGlRenderer(gpu, { onError });
  return {
    kind: 'gpu',
    name: gpu.renderer,
    createEngine: gpu.createEngine,
    renderer,
    memoryFor: (size) => gpu.memoryFor(size),
    refusalOf(size: Size): DeviceError | null {
      try {
        gpu.checkFits(size);
        return null;
      } catch (error) {
        if (error instanceof DeviceError) return error;
        throw error;
      }
    },
    benchmark: async (task) => (await import('../bench/benchmark.ts')).runBenchmark(gpu, task),
    dispose(): void {
      renderer.dispose();
      gpu.dispose();
    },
  };
}
