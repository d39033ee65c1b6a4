import { DeviceError, TorusLifeError } from '../../core/errors.ts';
import type { SparseEngineFactory } from '../../core/sparse.ts';
import { runsKernels } from '../cpu/kernel.ts';
import { ServiceThread } from '../cpu/service-thread.ts';
import { type EngineService, remoteSparseEngine } from '../remote/engine.ts';
import { type HashLifeOptions, memoryLimitOf } from './options.ts';
import script from './worker.ts?script';

/** The thread of a forgotten engine would otherwise hold its memory for ever. */
const forgotten = new FinalizationRegistry<ServiceThread<EngineService>>((thread) => thread.end());

/** Makes HashLife engines, each in a thread of its own, which ends with it. */
export function openHashLife(options: HashLifeOptions = {}): SparseEngineFactory {
  const memoryLimit = memoryLimitOf(options);
  return async (setup) => {
    if (!runsKernels())
      throw new DeviceError('HashLife needs WebAssembly with SIMD, which is missing or turned off here.');
    const thread = startHashLifeThread();
    try {
      const engine = await remoteSparseEngine(thread, setup, { memoryLimit });
      forgotten.register(engine, thread);
      return Object.assign(engine, { dispose: () => thread.end(new TorusLifeError('This engine has been disposed.')) });
    } catch (error) {
      thread.end();
      throw error;
    }
  };
}

function startHashLifeThread(): ServiceThread<EngineService> {
  try {
    return new ServiceThread(script);
  } catch (cause) {
    throw new DeviceError('HashLife needs a thread of its own, and none can be started here.', { cause });
  }
}
