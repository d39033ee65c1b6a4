import { spawnSync } from 'node:child_process';
import { chownSync, mkdirSync, readdirSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { ownedName, sweepLeftovers } from '../../../src/cli/files/leftovers.ts';
import { checkWritable } from '../../../src/cli/files/output.ts';
import { makeScratchFolder } from '../../../src/cli/files/scratch.ts';
import { temporaryFolder } from '../../support/command.ts';

const DEAD = spawnSync(process.execPath, ['--version']).pid;

const nameOwnedBy = (processId) => ownedName().replace(`-${process.pid}-`, `-${processId}-`);

function folderHolding(...names) {
  const parent = temporaryFolder();
  for (const name of names) {
    mkdirSync(join(parent, name));
    writeFileSync(join(parent, name, 'content'), '');
  }
  return parent;
}

test("making a scratch folder sweeps up a dead run's, and the new one is private", () => {
  const parent = folderHolding(nameOwnedBy(DEAD));
  const { path, remove } = makeScratchFolder(parent);
  expect(readdirSync(parent)).toEqual([basename(path)]);
  if (process.platform !== 'win32') expect(statSync(path).mode & 0o777).toBe(0o700);
  remove();
  expect(readdirSync(parent)).toEqual([]);
});

test("writing a file sweeps up a dead run's hidden draft beside it", () => {
  const parent = temporaryFolder();
  writeFileSync(join(parent, `.${nameOwnedBy(DEAD)}.tmp`), 'half');
  checkWritable(join(parent, 'board.rle'));
  expect(readdirSync(parent)).toEqual([]);
});

test.each([
  ["a live run's", nameOwnedBy(process.ppid)],
  ["another machine's or container's", nameOwnedBy(DEAD).replace(/[0-9a-f]{12}/, '0'.repeat(12))],
  ['one that names no owner', 'torus-life-Ab12Cd'],
  ['a copy that the user made', `${nameOwnedBy(DEAD)}.kept`],
])('%s folder stays', (_, name) => {
  const parent = folderHolding(name);
  sweepLeftovers(parent);
  expect(readdirSync(parent)).toEqual([name]);
});

test.runIf(process.getuid?.() === 0)("another user's folder stays", () => {
  const name = nameOwnedBy(DEAD);
  const parent = folderHolding(name);
  chownSync(join(parent, name), 1, 1);
  sweepLeftovers(parent);
  expect(readdirSync(parent)).toEqual([name]);
});

test.skipIf(process.platform === 'win32')('a link is not followed', () => {
  const parent = folderHolding('precious');
  symlinkSync(join(parent, 'precious'), join(parent, nameOwnedBy(DEAD)));
  sweepLeftovers(parent);
  expect(readdirSync(join(parent, 'precious'))).toEqual(['content']);
});
