import { checkWholeNumber } from '../../core/checks.ts';
import { DeviceError } from '../../core/errors.ts';
import { formatBytes } from '../../core/text.ts';

export interface HashLifeOptions {
  /** The most bytes that one engine's squares may take. The default is 1 GiB. */
  readonly memoryLimit?: number;
}

export const DEFAULT_HASHLIFE_MEMORY = 2 ** 30;
/** Room for about a hundred squares. */
const LEAST_MEMORY = 2 ** 12;

export function memoryLimitOf({ memoryLimit = DEFAULT_HASHLIFE_MEMORY }: HashLifeOptions): number {
  checkWholeNumber('The memory limit', memoryLimit, 1);
  if (memoryLimit >= LEAST_MEMORY) return memoryLimit;
  throw new DeviceError(`HashLife needs at least ${formatBytes(LEAST_MEMORY)} of memory.`);
}
