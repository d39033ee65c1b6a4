import { checkWholeNumber } from '../../core/checks.ts';
import type { EngineFactory } from '../../core/engine.ts';
import { GpuDevice } from './device.ts';

export interface GpuOptions {
  /** The most bytes of GPU memory that one board may take. The default is 5 GiB. */
  readonly memoryLimit?: number;
}

/** The library's view of a GPU device, which says nothing of WebGL or of how boards are stored. */
export interface Gpu {
  /** The WebGL renderer string, with a caveat after it if the browser names only a class of device. */
  readonly renderer: string;
  readonly createEngine: EngineFactory;
  /** Frees the GPU, and every board on it. */
  dispose(): void;
}

/** Works in a page or a worker. Where there is no WebGL2, as in Node, it rejects with a DeviceError. */
export async function openGpu({ memoryLimit }: GpuOptions = {}): Promise<Gpu> {
  if (memoryLimit !== undefined) checkWholeNumber('The memory limit', memoryLimit, 1);
  const device = new GpuDevice({ memoryLimit });
  return { renderer: device.renderer, createEngine: device.createEngine, dispose: (): void => device.dispose() };
}
