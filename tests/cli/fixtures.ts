import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryFolder } from '../support/command.ts';

export const GLIDER = '#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n';

/** A folder to run the command in, holding glider.rle and any other `files`. */
export function workingFolder(files = {}) {
  const cwd = temporaryFolder();
  for (const [name, content] of Object.entries({ 'glider.rle': GLIDER, ...files })) {
    writeFileSync(join(cwd, name), content);
  }
  return cwd;
}

export const words = (line) => line.split(' ').filter(Boolean);
