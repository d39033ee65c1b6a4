/**
 * A process that is killed outright cannot remove its temporary files, so a later one does. Each carries its owner in
 * its name, and goes only if that owner is certainly dead. A process id proves that only where it was given out: a
 * folder may be shared with other machines and containers, whose live processes cannot be seen from here.
 */
import { createHash, randomBytes } from 'node:crypto';
import { lstatSync, readdirSync, readFileSync, readlinkSync, rmSync } from 'node:fs';
import { hostname } from 'node:os';
import { join, resolve } from 'node:path';
import { systemErrorCode } from '../failure.ts';

/** Stands for the set of processes that this one can see. On Linux, that is one container until the next boot. */
const PROCESS_SPACE = createHash('sha256')
  .update(hostname())
  .update(ifPossible(() => readFileSync('/proc/sys/kernel/random/boot_id', 'utf8')) ?? '')
  .update(ifPossible(() => readlinkSync('/proc/self/ns/pid')) ?? '')
  .digest('hex')
  .slice(0, 12);

/** A folder, or a hidden file. */
const OWNED_NAME = new RegExp(`^\\.?torus-life-${PROCESS_SPACE}-(?<owner>[1-9]\\d*)-[0-9a-f]{12}(\\.tmp)?$`);

const sweptFolders = new Set<string>();

/** A new name for something temporary, which says that this process owns it. */
export function ownedName(): string {
  return `torus-life-${PROCESS_SPACE}-${process.pid}-${randomBytes(6).toString('hex')}`;
}

/** Removes what dead runs of this user left in `folder`. It looks only once, since a run may write there many times. */
export function sweepLeftovers(folder: string): void {
  if (sweptFolders.has(resolve(folder))) return;
  sweptFolders.add(resolve(folder));
  for (const name of ifPossible(() => readdirSync(folder)) ?? []) {
    const owner = OWNED_NAME.exec(name)?.groups?.owner;
    if (owner && isDead(Number(owner))) ifPossible(() => removeIfOurs(join(folder, name)));
  }
}

function isDead(processId: number): boolean {
  try {
    process.kill(processId, 0);
    return false;
  } catch (error) {
    return systemErrorCode(error) === 'ESRCH';
  }
}

function removeIfOurs(path: string): void {
  const isOurs = !process.getuid || lstatSync(path).uid === process.getuid();
  if (isOurs) rmSync(path, { recursive: true, force: true });
}

/** Sweeping is a courtesy, so nothing that goes wrong with it may stop a run. */
function ifPossible<Result>(step: () => Result): Result | undefined {
  try {
    return step();
  } catch {
    return undefined;
  }
}
