/** Runs of the built command that a test stops halfway, and what the user does next. */
import { execFile, execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect } from 'vitest';
import { readPattern } from '../../src/formats/read.ts';
import { runForJson, startCommand, temporaryFolder } from '../support/command.ts';
import { words, workingFolder } from './fixtures.ts';

export const PATIENTLY = { timeout: 45_000, interval: 10 };

/** A name that a shell would mangle, or obey, unless it is quoted well. */
export const AWKWARD = `-it's "a" $(touch obeyed) *`;

/** The processes of the browser whose profile lies in `folder`. */
export function browserProcesses(folder) {
  const lines = execFileSync('ps', ['-A', '-ww', '-o', 'pid=,args='], { encoding: 'utf8' }).split('\n');
  return lines.filter((line) => line.includes(folder));
}

export const filesIn = (folder) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'latin1')]));

/** Whether some hidden draft has grown past so many bytes. */
export const hasDraftOver = (bytes) => (cwd) =>
  readdirSync(cwd).some(
    (name) => name.endsWith('.tmp') && statSync(join(cwd, name), { throwIfNoEntry: false })?.size > bytes,
  );

/** Starts the command as a terminal would, leading a process group, and resolves once its folder `isReady`. */
export async function startLongRun(args, isReady, files = {}) {
  const [cwd, TMPDIR] = [workingFolder(files), temporaryFolder()];
  const command = startCommand(args, { cwd, env: { TMPDIR }, detached: true });
  await expect.poll(() => isReady(cwd), PATIENTLY).toBe(true);
  const signalGroup = (signal) => process.kill(-command.child.pid, signal);
  return { ...command, cwd, TMPDIR, signalGroup };
}

/** Pastes the line that a stopped run printed into a shell. */
export function goOn(stderr, cwd) {
  const [, line] = /To go on, run:\n(.*)\n/.exec(stderr);
  return promisify(execFile)('sh', ['-c', line], { cwd });
}

export async function expectNoBrowserOrDraft({ cwd, TMPDIR }) {
  await expect.poll(() => browserProcesses(TMPDIR), PATIENTLY).toEqual([]);
  expect(readdirSync(TMPDIR)).toEqual([]);
  expect(readdirSync(cwd).filter((name) => name.startsWith('.'))).toEqual([]);
}

/** Stops a run that writes every kind of file, goes on as it says, and compares the files with an unbroken run's. */
export async function expectToGoOnAfter(signal, target, engine, generations) {
  const args = [
    ...words(`run --size 40x30 --random 1/3 --rule B34/S34 -n ${generations} --every 97 --scale 2 --csv a.csv`),
    ...['-o', `${AWKWARD}.rle`, '-o', `${AWKWARD}.png`],
  ];
  const older = { 'a.csv': 'older', [`${AWKWARD}.rle`]: 'older' };
  const run = await startLongRun([...args, '--engine', engine, '--json'], hasDraftOver(1000), older);
  if (target === 'group') run.signalGroup(signal);
  else run.child.kill(signal);
  const { stderr, ...end } = await run.finished;
  expect(end).toEqual({ code: null, signal, stdout: '' });
  await expectNoBrowserOrDraft(run);

  const left = filesIn(run.cwd);
  expect(left).toMatchObject(older);
  const { generation, population } = await readPattern(left[`${AWKWARD}.interrupted.json`]);
  expect(left['a.interrupted.csv']).toMatch(new RegExp(`\n${generation},${population},\\d+,\\d+\n$`));

  const resumed = JSON.parse((await goOn(stderr, run.cwd)).stdout);
  const cwd = workingFolder();
  const { hash } = await runForJson([...args, '--engine', 'cpu'], { cwd });
  expect(resumed).toMatchObject({ generation: generations, hash, engine });
  const kept = Object.entries(left).filter(([name]) => name.includes('.interrupted.'));
  expect(filesIn(run.cwd)).toEqual({ ...filesIn(cwd), ...Object.fromEntries(kept) });
}
