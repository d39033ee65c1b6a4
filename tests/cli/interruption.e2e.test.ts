import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { startCommand, temporaryFolder } from '../support/command.ts';
import { words, workingFolder } from './fixtures.ts';

const PATIENTLY = { timeout: 45_000, interval: 100 };

/** The processes of the browser whose profile lies in `folder`. */
function browserProcesses(folder) {
  const lines = execFileSync('ps', ['-A', '-ww', '-o', 'pid=,args='], { encoding: 'utf8' }).split('\n');
  return lines.filter((line) => line.includes(folder));
}

/** Resolves when the engine is at work and an older file is in the middle of being replaced. */
async function startEndlessRun(engine = 'gpu') {
  const cwd = workingFolder({ 'a.csv': 'older' });
  const TMPDIR = temporaryFolder();
  const command = startCommand(words(`run - --size 32 -n 1e12 --csv a.csv --engine ${engine}`), {
    cwd,
    env: { TMPDIR },
    input: 'xq4_153',
  });
  const isWriting = (name) => name.endsWith('.tmp') && statSync(join(cwd, name)).size > 60;
  await expect.poll(() => readdirSync(cwd).some(isWriting), PATIENTLY).toBe(true);
  expect(browserProcesses(TMPDIR).length > 0).toBe(engine === 'gpu');
  return { ...command, cwd, TMPDIR };
}

async function expectNothingLeft({ cwd, TMPDIR }) {
  await expect.poll(() => browserProcesses(TMPDIR), PATIENTLY).toEqual([]);
  expect(readdirSync(TMPDIR)).toEqual([]);
  expect(readdirSync(cwd).sort()).toEqual(['a.csv', 'glider.rle']);
  expect(readFileSync(join(cwd, 'a.csv'), 'utf8')).toBe('older');
}

describe.skipIf(process.platform === 'win32')('an interrupted run', () => {
  test.each([
    ['SIGINT', 'gpu'],
    ['SIGTERM', 'cpu'],
  ])('leaves no browser, profile or partial file after %s on the %s', async (signal, engine) => {
    const run = await startEndlessRun(engine);
    run.child.kill(signal);
    expect(await run.finished).toMatchObject({ signal, stdout: '', stderr: '' });
    await expectNothingLeft(run);
  });

  test('exits with 3 and leaves nothing if its browser dies', async () => {
    const run = await startEndlessRun();
    const browser = browserProcesses(run.TMPDIR).find((line) => /--headless/.test(line) && !/--type=/.test(line));
    process.kill(-Number.parseInt(browser, 10), 'SIGKILL');
    expect(await run.finished).toMatchObject({ code: 3, stderr: expect.stringContaining('stopped unexpectedly') });
    await expectNothingLeft(run);
  });

  test('leaves no browser even when it is killed outright', async () => {
    const { child, cwd, TMPDIR } = await startEndlessRun();
    child.kill('SIGKILL');
    await expect.poll(() => browserProcesses(TMPDIR), PATIENTLY).toEqual([]);
    expect(readFileSync(join(cwd, 'a.csv'), 'utf8')).toBe('older');
  });
});
