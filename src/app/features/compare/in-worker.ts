import type { RunReference } from '../../../analysis/comparison/reference.ts';
import { DeviceError } from '../../../core/errors.ts';
import { Connection } from '../../../engines/remote/connection.ts';
import { threadPort } from '../../../engines/remote/port.ts';
import type { ReferenceService } from './reference.worker.ts';

/** Gives `work` a reference engine in a worker, which ends with the work or as soon as `signal` is aborted. */
export async function withReferenceInWorker<Result>(
  signal: AbortSignal | undefined,
  work: (runReference: RunReference) => Promise<Result>,
): Promise<Result> {
  const worker = new Worker(new URL('./reference.worker.ts', import.meta.url), { type: 'module' });
  const connection = new Connection<ReferenceService>(threadPort(worker), () => worker.terminate());
  const stop = (): void => connection.close(signal?.reason);
  worker.onerror = () => connection.close(new DeviceError('The reference engine could not be run in a worker.'));
  signal?.addEventListener('abort', stop);
  try {
    return await work((cells, rule, count, task) => connection.call('runReference', task, cells, rule, count));
  } finally {
    signal?.removeEventListener('abort', stop);
    stop();
  }
}
