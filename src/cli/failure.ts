/** How a failure reaches the user: as a plain sentence and an exit code. */
import { getSystemErrorMap } from 'node:util';
import { DeviceError, InputError, TorusLifeError } from '../core/errors.ts';

/** A defect in the command has a code of its own. Node's usual 1 would tell a script that the engines differ. */
export const EXIT_CODES = { done: 0, enginesDiffer: 1, badInput: 2, noDevice: 3, defect: 70 } as const;

export function exitCodeFor(error: unknown): number {
  if (error instanceof DeviceError) return EXIT_CODES.noDevice;
  return error instanceof TorusLifeError ? EXIT_CODES.badInput : EXIT_CODES.defect;
}

/** Rethrows a failed system call as a plain sentence, such as "Cannot read a.rle: permission denied." */
export function explainSystemError(attempt: string, error: unknown): never {
  const errno = error instanceof Error && 'errno' in error ? Number(error.errno) : 0;
  const reason = getSystemErrorMap().get(errno)?.[1];
  throw reason ? new InputError(`Cannot ${attempt}: ${reason}.`, { cause: error }) : error;
}

/** Such as `ENOSPC`, if a system call failed. */
export function systemErrorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** Puts the file's name before an error's message, unless `explainSystemError` has named it already. */
export function messageAbout(name: string, { message }: Error): string {
  return /^Cannot (read|write) /.test(message) ? message : `${name}: ${message}`;
}
