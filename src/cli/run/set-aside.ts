import { existsSync, renameSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { report } from '../terminal.ts';
import { splitName } from './file-names.ts';

/**
 * Clears the `names` for a run's unfinished work. A command that is typed again and stopped at once must not replace
 * the hours of an earlier run, so older files are renamed, unless this run went on from one of them: its `source`.
 */
export function setAsideOlderWork(names: readonly string[], source: string | undefined): void {
  if (source !== undefined && names.some((name) => resolve(name) === resolve(source))) return;
  for (const name of names) {
    try {
      if (!statSync(name).isFile()) continue;
      const aside = firstFreeName(name);
      renameSync(name, aside);
      report('notice', `The ${name} of an earlier run is now ${aside}.`);
    } catch {
      // There is no such file, or its folder cannot be written, which the write that follows will report.
    }
  }
}

/** `a.interrupted.json` gives `a.interrupted.1.json`, then `a.interrupted.2.json`. */
export function firstFreeName(name: string): string {
  const { stem, ending } = splitName(name);
  let number = 1;
  while (existsSync(`${stem}.${number}${ending}`)) number++;
  return `${stem}.${number}${ending}`;
}
