import { checkWholeNumber } from '../../core/checks.ts';

export interface CpuOptions {
  /** The most threads that one board takes. The default is one for each core. */
  readonly threads?: number;
  /** The most bytes that one board may take. The default is 5 GiB. */
  readonly memoryLimit?: number;
}

/** Each thread takes megabytes even when idle, so a slip of the finger must not start thousands. */
export const MAX_THREADS = 256;

export function checkThreads(threads: number | undefined): void {
  if (threads !== undefined) checkWholeNumber('The number of threads', threads, 1, MAX_THREADS);
}
