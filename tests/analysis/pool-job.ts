import { InputError } from '../../src/core/errors.ts';

/** Each thread has a copy of this module, and so a name of its own. */
export const THREAD = Math.random();

export async function doJob({ id, waitMs = 0, fails = false, crashes = false, cells }, { signal }) {
  if (crashes) setTimeout(() => null.crash);
  await new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, waitMs);
    signal.onabort = () => reject(signal.reason, clearTimeout(timer));
  });
  if (fails) throw new InputError(`Job ${id} failed.`);
  return { id, thread: THREAD, cells };
}
