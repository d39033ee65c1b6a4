import { proxy, wrap } from 'comlink';
import type { RunReference } from '../../../analysis/comparison/reference.ts';
import { Bitmap } from '../../../core/bitmap.ts';
import { DeviceError } from '../../../core/errors.ts';
import type { ReferenceWorker } from './reference.worker.ts';

/** Gives `work` a reference engine in a worker, which ends with the work or as soon as `signal` is aborted. */
export async function withReferenceInWorker<Result>(
  signal: AbortSignal | undefined,
  work: (runReference: RunReference) => Promise<Result>,
): Promise<Result> {
  const worker = new Worker(new URL('./reference.worker.ts', import.meta.url), { type: 'module' });
  const remote = wrap<ReferenceWorker>(worker);

  // A worker that has failed or been ended never answers, so the call under way is rejected from here.
  const stopped = new AbortController();
  worker.onerror = () => stopped.abort(new DeviceError('The CPU engine could not be run in a worker.'));
  signal?.addEventListener('abort', () => stopped.abort(signal.reason), { signal: stopped.signal });

  const runReference: RunReference = (cells, rule, generations, task) =>
    new Promise((resolve, reject) => {
      stopped.signal.throwIfAborted();
      stopped.signal.onabort = () => reject(stopped.signal.reason);
      const onProgress = proxy((fraction: number) => task.onProgress?.(fraction));
      remote(cells, rule, generations, onProgress).then(
        ({ words, seconds }) => resolve({ cells: new Bitmap(cells.width, cells.height, words), seconds }),
        reject,
      );
    });
  try {
    return await work(runReference);
  } finally {
    stopped.abort();
    worker.terminate();
  }
}
