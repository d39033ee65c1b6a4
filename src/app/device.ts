/** The only file of the page that names a renderer or the GPU engine. Each way to compute and draw is a `Device`. */

import type { BenchmarkReport } from '../bench/report.ts';
import type { EngineFactory } from '../core/engine.ts';
import { DeviceError } from '../core/errors.ts';
import type { Size } from '../core/geometry.ts';
import type { SparseEngineFactory } from '../core/sparse.ts';
import type { TaskOptions } from '../core/task.ts';
import { formatBytes } from '../core/text.ts';
import { checkCpuTakes, cpuEngines } from '../engines/cpu/engine.ts';
import { memoryFor } from '../engines/cpu/layout.ts';
import { GpuDevice } from '../engines/gpu/device.ts';
import { hashLifeOnDemand } from '../engines/hashlife/on-demand.ts';
import { CanvasRenderer } from '../view/canvas/renderer.ts';
import type { Renderer } from '../view/renderer.ts';
import { WebGlRenderer } from '../view/webgl/renderer.ts';
import { find } from './dom.ts';
import { warnOfFreeze } from './freeze-warning.ts';

/** What the page's boards are computed on, and what draws them. */
export type Device = Gpu | Cpu;

export interface Gpu extends AnyDevice {
  readonly kind: 'gpu';
  /** The driver's, as the browser gives it, with a caveat if that is only a class of device. */
  readonly name: string;
}

export interface Cpu extends AnyDevice {
  readonly kind: 'cpu';
  /** Why the GPU is not used, as a sentence for the user. */
  readonly reason: string;
}

interface AnyDevice {
  readonly createEngine: EngineFactory;
  readonly renderer: Renderer;
  /** The bytes that a board of this size takes. */
  memoryFor(size: Size): number;
  /** Null if a board of this size fits, and otherwise an error that names the limit. */
  refusalOf(size: Size): DeviceError | null;
  benchmark(task: TaskOptions): Promise<BenchmarkReport>;
  /** Frees the renderer, and on a GPU every board. */
  dispose(): void;
}

/** Hears of frames that fail. */
type ErrorListener = (error: unknown) => void;

/** Room for 65,536². A tab that runs out of memory is ended without a word, so the limit is cautious. */
const MOST_CPU_MEMORY = 2 * 2 ** 30;

const MOST_JUMP_MEMORY = 2 ** 29;

/** Throws a DeviceError if there is no WebGL2. */
export function openGpuDevice(onError: ErrorListener): Gpu {
  const gpu = new GpuDevice({ canvas: find<HTMLCanvasElement>('#board'), warnOfFreeze });
  const renderer = new WebGlRenderer(gpu, { onError });
  return {
    kind: 'gpu',
    name: gpu.renderer,
    createEngine: gpu.createEngine,
    renderer,
    memoryFor: (size) => gpu.memoryFor(size),
    refusalOf: (size) => refusalBy(() => gpu.checkFits(size)),
    benchmark: async (task) => (await import('../bench/benchmark.ts')).runBenchmark(gpu, task),
    dispose(): void {
      renderer.dispose();
      gpu.dispose();
      // The canvas's own buffers are on the GPU too.
      Object.assign(gpu.context.canvas, { width: 1, height: 1 });
    },
  };
}

/** A canvas that has had WebGL gives no 2D context, so this device draws on a second one, which covers the first. */
export function openCpuDevice(reason: string, onError: ErrorListener): Cpu {
  const canvas = find<HTMLCanvasElement>('#board-2d');
  const renderer = new CanvasRenderer(canvas, { onError });
  canvas.hidden = false;
  return {
    kind: 'cpu',
    reason,
    createEngine: cpuEngines({ memoryLimit: cpuMemoryLimit() }),
    renderer,
    memoryFor,
    refusalOf: cpuRefusalOf,
    benchmark: async (task) => (await import('../bench/benchmark.ts')).runCpuBenchmark(task),
    dispose: () => renderer.dispose(),
  };
}

/** Null if the CPU could take over a board of this size. */
export function cpuRefusalOf(size: Size): DeviceError | null {
  return refusalBy(() => checkCpuTakes(size, cpuMemoryLimit()));
}

/** What a board of this size takes, such as "16 MiB of GPU memory". */
export function describeMemory(device: Device, size: Size): string {
  return `${formatBytes(device.memoryFor(size))} of ${device.kind === 'gpu' ? 'GPU memory' : 'memory'}`;
}

/** Makes the HashLife engines that jumps use on either device. Their code is loaded with the first jump. */
export function jumpEngines(): SparseEngineFactory {
  return hashLifeOnDemand(Math.min(machineMemory() / 8, MOST_JUMP_MEMORY));
}

function cpuMemoryLimit(): number {
  return Math.min(machineMemory() / 2, MOST_CPU_MEMORY);
}

/** In bytes. Only Chromium tells. */
function machineMemory(): number {
  const { deviceMemory = Number.POSITIVE_INFINITY } = navigator as { deviceMemory?: number };
  return deviceMemory * 2 ** 30;
}

function refusalBy(check: () => void): DeviceError | null {
  try {
    check();
    return null;
  } catch (error) {
    if (error instanceof DeviceError) return error;
    throw error;
  }
}
