/**
 * What an embedded board is computed on. Most are small, and the CPU runs them with no WebGL context, no thread and no
 * shader to compile. The rest share one context (shared-gpu.ts), whose code is loaded only for them.
 */
import { DeviceError } from '../core/errors.ts';
import { checkCpuTakes, cpuEngines } from '../engines/cpu/engine.ts';
import { runsKernels } from '../engines/cpu/kernel.ts';
import { CanvasRenderer } from '../view/canvas/renderer.ts';
import type { Device, DeviceRequest } from './device-request.ts';

/** Room for 65,536². A tab that runs out of memory is ended, and this tab is someone else's. */
export const MEMORY_LIMIT = 2 * 2 ** 30;
/** From 4,096² up, a GPU is worth its code. */
const LEAST_CELLS_FOR_GPU = 2 ** 24;

export async function openDevice(request: DeviceRequest): Promise<Device> {
  const { canvas, size, showsTorus, onError, signal } = request;
  const needsGpu = showsTorus || !runsKernels();
  if (needsGpu || size.width * size.height >= LEAST_CELLS_FOR_GPU) {
    const code = await import('./shared-gpu.ts').catch(() => null);
    signal.throwIfAborted();
    try {
      if (code) return await code.joinGpu(request, { takesSoftware: needsGpu, memoryLimit: MEMORY_LIMIT });
    } catch (error) {
      if (!(error instanceof DeviceError)) throw error;
    }
  }
  checkCpuTakes(size, MEMORY_LIMIT);
  const renderer = new CanvasRenderer(canvas, { onError });
  signal.addEventListener('abort', () => renderer.dispose());
  return { kind: 'cpu', createEngine: cpuEngines({ memoryLimit: MEMORY_LIMIT }), renderer };
}
