import { lstatSync, mkdirSync, readFileSync, readlinkSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { explainSystemError } from '../failure.ts';
import { makeScratchFolder, type ScratchFolder } from '../files/scratch.ts';
import type { Machine } from './machine.ts';

const SNAP_COMMAND = /\/snap\/bin\/([\w-]+)/;
/** A larger program is a browser itself, not a script that starts one. */
const LONGEST_SCRIPT_BYTES = 2 ** 16;

/** A snap has a /tmp of its own, from which we could never delete a profile. Its folder in the home is shared. */
export function makeProfile(program: string, { platform, home, temporaryFolder }: Machine): ScratchFolder {
  const snap = platform === 'linux' ? snapBehind(program) : undefined;
  if (snap === undefined) return makeScratchFolder(temporaryFolder);
  const shared = join(home, 'snap', snap, 'common');
  try {
    mkdirSync(shared, { recursive: true, mode: 0o700 });
  } catch (error) {
    explainSystemError(`make a temporary folder in ${shared}`, error);
  }
  return makeScratchFolder(shared);
}

/** The name of the snap that `program` is, links to, or starts from a script, as Ubuntu's chromium-browser does. */
function snapBehind(program: string): string | undefined {
  const name = SNAP_COMMAND.exec(program)?.[1];
  if (name) return name;
  try {
    const entry = lstatSync(program);
    // One link at a time, because a snap's command is itself a link to a program that all snaps share.
    if (entry.isSymbolicLink()) return snapBehind(resolve(dirname(program), readlinkSync(program)));
    return entry.size > LONGEST_SCRIPT_BYTES ? undefined : SNAP_COMMAND.exec(readFileSync(program, 'utf8'))?.[1];
  } catch {
    // A program that cannot be read may still run, and starting it reports one that cannot.
    return undefined;
  }
}
