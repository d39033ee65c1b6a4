import { mkdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { resolve } from 'node:path';
import { atExit } from '../cleanup.ts';
import { explainSystemError } from '../failure.ts';
import { ownedName, sweepLeftovers } from './leftovers.ts';

export interface ScratchFolder {
  readonly path: string;
  /** Never throws: a folder that is still in use is left for a later run to sweep up. */
  remove(): void;
}

/**
 * A private temporary folder in `parent`, which goes when the process ends, if not before. Those that killed runs left
 * there are swept up first.
 */
export function makeScratchFolder(parent: string = tmpdir()): ScratchFolder {
  sweepLeftovers(parent);
  const path = resolve(parent, ownedName());
  try {
    mkdirSync(path, { mode: 0o700 });
  } catch (error) {
    explainSystemError(`make a temporary folder in ${parent}`, error);
  }
  return { path, remove: atExit(() => removeFolder(path)) };
}

function removeFolder(path: string): void {
  try {
    // Removal is retried because a browser that has just been killed may still be writing to the folder.
    rmSync(path, { recursive: true, force: true, maxRetries: 10, retryDelay: 20 });
  } catch {
    // The work is done, and a folder that stays must not turn it into a failure.
  }
}
