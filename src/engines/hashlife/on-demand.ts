import { DeviceError } from '../../core/errors.ts';
import type { SparseEngineFactory } from '../../core/sparse.ts';

/** Makes HashLife engines in a page, which loads their code only when it wants the first. */
export function hashLifeOnDemand(memoryLimit: number): SparseEngineFactory {
  return async (setup) => {
    const { openHashLife } = await import('./open.ts').catch((cause: unknown) => {
      throw new DeviceError('The code for jumps could not be loaded.', { cause });
    });
    return openHashLife({ memoryLimit })(setup);
  };
}
