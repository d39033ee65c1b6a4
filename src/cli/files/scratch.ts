import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { resolve } from 'node:path';
import { atExit } from '../cleanup.ts';
import { explainSystemError } from '../failure.ts';

/** A private temporary folder, which goes when the process ends, if not before. */
export function makeScratchFolder(): { readonly path: string; remove(): void } {
  try {
    const path = mkdtempSync(resolve(tmpdir(), 'torus-life-'));
    // Removal is retried because a browser that has just been killed may still be writing to the folder.
    const remove = atExit(() => rmSync(path, { recursive: true, force: true, maxRetries: 10, retryDelay: 20 }));
    return { path, remove };
  } catch (error) {
    explainSystemError(`make a temporary folder in ${tmpdir()}`, error);
  }
}
