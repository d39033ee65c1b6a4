/**
 * A browser gives a page only sixteen WebGL contexts, so all embedded boards on the GPU share one. They take turns to
 * draw on its hidden canvas, and each copies its frame to a 2D canvas of its own.
 */
import { selfTest } from '../analysis/comparison/self-test.ts';
import { isSoftwareDriver } from '../core/driver-name.ts';
import { ContextLostError, DeviceError } from '../core/errors.ts';
import { isSameSize } from '../core/geometry.ts';
import { TaskQueue } from '../core/task.ts';
import { GpuDevice } from '../engines/gpu/device.ts';
import type { Camera } from '../view/camera.ts';
import type { TexturedSubject } from '../view/webgl/painter.ts';
import { WebGlRenderer } from '../view/webgl/renderer.ts';
import type { Device, DeviceRequest } from './device-request.ts';

/** A page that keeps losing its context is better off on the CPU. */
const MOST_LOSSES = 2;

interface SharedGpu {
  readonly gpu: GpuDevice;
  /** What the driver gets wrong, if anything. */
  readonly fault: Promise<string | null> | null;
  readonly turns: TaskQueue;
  readonly users: Set<DeviceRequest>;
}

interface GpuTerms {
  /** Whether a driver that computes on the CPU will do. The CPU engine is quicker than any. */
  readonly takesSoftware: boolean;
  readonly memoryLimit: number;
}

let current: SharedGpu | null = null;
let losses = 0;

/** Rejects with a DeviceError if there is no GPU that will do. The context lasts until its last board has gone. */
export async function joinGpu(request: DeviceRequest, { takesSoftware, memoryLimit }: GpuTerms): Promise<Device> {
  if (!current || current.gpu.context.isLost) current = openGpu(memoryLimit);
  const shared = current;
  const { gpu, users } = shared;
  const leave = (): void => {
    users.delete(request);
    if (users.size > 0) return;
    if (gpu.context.isLost) losses++;
    gpu.dispose();
    if (current === shared) current = null;
  };
  users.add(request);
  try {
    if (!takesSoftware && isSoftwareDriver(gpu.renderer)) throw new DeviceError('There is only a software driver.');
    gpu.checkFits(request.size);
    const fault = await shared.fault;
    if (fault) throw new DeviceError(`This graphics driver computes wrongly: ${fault}.`);
    request.signal.throwIfAborted();
    const renderer = new CopyingRenderer(shared, request);
    request.signal.addEventListener('abort', () => {
      renderer.dispose();
      // The board frees its textures first, in a later listener.
      queueMicrotask(leave);
    });
    return { kind: 'gpu', createEngine: gpu.createEngine, renderer };
  } catch (error) {
    leave();
    throw error;
  }
}

function openGpu(memoryLimit: number): SharedGpu {
  if (losses >= MOST_LOSSES) throw new ContextLostError();
  const gpu = new GpuDevice({ memoryLimit });
  const users = new Set<DeviceRequest>();
  gpu.context.canvas.addEventListener('webglcontextlost', () => {
    for (const { onError } of [...users]) onError(new ContextLostError());
  });
  // Software drivers are the ones that the tests run on, and would take seconds over it.
  const fault = isSoftwareDriver(gpu.renderer) ? null : selfTest(gpu.createEngine).catch(String);
  return { gpu, fault, turns: new TaskQueue(), users };
}

class CopyingRenderer extends WebGlRenderer {
  readonly #shared: SharedGpu;
  readonly #target: CanvasRenderingContext2D;

  constructor(shared: SharedGpu, { canvas, onError }: DeviceRequest) {
    const target = canvas.getContext('2d');
    if (!target) throw new DeviceError('This browser does not let the page draw in 2D.');
    super(shared.gpu, { onError });
    this.#shared = shared;
    this.#target = target;
  }

  /** The copy waits for the finished frame, since before that it would stall the page. */
  protected override drawOnCanvas(subject: TexturedSubject, camera: Camera): Promise<boolean> {
    return this.#shared.turns.run(async () => {
      if (!this.isUsable || subject.engine.isDisposed) return false;
      const isFading = await super.drawOnCanvas(subject, camera);
      if (!this.isUsable) return false;
      const { canvas } = this.#target;
      if (!isSameSize(canvas, camera.pixels)) Object.assign(canvas, camera.pixels);
      this.#target.drawImage(this.#shared.gpu.context.canvas, 0, 0);
      return isFading;
    });
  }
}
