/** Real processes on this system, with scripts in place of the browser and of Windows's taskkill. */
import { execFileSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { startBrowser } from '../../../src/cli/browser/process.ts';
import { temporaryFolder } from '../../support/command.ts';

const PATIENTLY = { timeout: 30_000 };

/** It starts a process of its own, as a browser does, and reports how it was started. */
const BROWSER = `#!${process.execPath}
const { renameSync, writeFileSync } = require('node:fs');
const { pid, env, argv } = process;
const helper = require('node:child_process').spawn('cat').pid;
writeFileSync(env.REPORT + '.part', JSON.stringify({ pid, helper, env, flags: argv.slice(2), cwd: process.cwd() }));
renameSync(env.REPORT + '.part', env.REPORT);
`;

function writeProgram(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text, { mode: 0o755 });
  return path;
}

function machineOf(platform, changes = {}) {
  const home = realpathSync(temporaryFolder());
  mkdirSync(join(home, 'tmp'));
  const env = { PATH: process.env.PATH, REPORT: join(home, 'report'), SYSTEMROOT: join(home, 'Windows') };
  return { platform, env, home, temporaryFolder: join(home, 'tmp'), isRoot: false, ...changes };
}

/** Gives a function that reads the arguments of its calls. */
function installTaskkill({ env, home }) {
  const log = join(home, 'taskkill.log');
  writeFileSync(log, '');
  writeProgram(join(env.SYSTEMROOT, 'System32/taskkill.exe'), `#!/bin/sh\necho "$@" >> '${log}'\nkill -9 "-$2"\n`);
  return () => readFileSync(log, 'utf8');
}

async function start(machine, program = writeProgram(join(machine.home, 'browser'), BROWSER)) {
  const browser = startBrowser(program, [], 'about:blank', machine);
  onTestFinished(browser.stop);
  await expect.poll(() => existsSync(machine.env.REPORT), PATIENTLY).toBe(true);
  const report = JSON.parse(readFileSync(machine.env.REPORT, 'utf8'));
  const profile = report.flags.find((flag) => flag.startsWith('--user-data-dir=')).split('=')[1];
  return { ...browser, ...report, profile };
}

/** The process group of each running process, by its number. */
function groups() {
  const table = execFileSync('ps', ['-A', '-o', 'pid=,pgid=,stat='], { encoding: 'utf8' });
  return new Map([...table.matchAll(/(\d+) +(\d+) [^Z]/g)].map(([, pid, group]) => [Number(pid), Number(group)]));
}

function expectEnded({ pid, helper }) {
  return expect.poll(() => [pid, helper].filter((one) => groups().has(one)), PATIENTLY).toEqual([]);
}

describe.skipIf(process.platform === 'win32')("the browser's process", () => {
  describe.each(['linux', 'darwin', 'win32'])('on %s', (platform) => {
    test("is out of reach of a terminal's Ctrl+C, and leaves no process or profile when stopped", async () => {
      const machine = machineOf(platform);
      installTaskkill(machine);
      const browser = await start(machine);
      expect(groups().get(browser.pid)).toBe(browser.pid);
      expect(readdirSync(machine.temporaryFolder)).toHaveLength(1);
      browser.stop();
      expect(readdirSync(machine.temporaryFolder)).toEqual([]);
      await expectEnded(browser);
    });

    test('stops without an error even if its profile cannot be deleted', async () => {
      const machine = machineOf(platform);
      const browser = await start(machine);
      // Permissions would not stop root, but a link to itself in the profile's path does.
      rmSync(machine.temporaryFolder, { recursive: true });
      symlinkSync(machine.temporaryFolder, machine.temporaryFolder);
      expect(() => rmSync(browser.profile, { recursive: true, force: true })).toThrow();
      expect(browser.stop).not.toThrow();
      await expectEnded(browser);
    });
  });

  test.each([false, true])('does without its sandbox only as root: %s', async (isRoot) => {
    const { flags } = await start(machineOf('linux', { isRoot }));
    expect(flags.includes('--no-sandbox')).toBe(isRoot);
  });

  test('on Windows works outside its profile, keeps its temporary files inside, and is told not to relaunch', async () => {
    const machine = machineOf('win32');
    const { cwd, env, flags, profile } = await start(machine);
    expect(cwd).toBe(machine.temporaryFolder);
    expect(env).toMatchObject({ TEMP: profile, TMP: profile });
    expect(flags).toEqual(expect.arrayContaining(['--do-not-de-elevate', '--edge-skip-compat-layer-relaunch']));
  });

  test('on Windows is ended with its whole tree by taskkill', async () => {
    const machine = machineOf('win32');
    const calls = installTaskkill(machine);
    const { pid, stop } = await start(machine);
    stop();
    expect(calls()).toBe(`/pid ${pid} /T /F\n`);
  });

  test("on Windows is not killed once it has ended, since its number may be another's by then", async () => {
    const machine = machineOf('win32');
    const calls = installTaskkill(machine);
    const { pid, ended, stop } = await start(machine);
    process.kill(-pid, 'SIGKILL');
    await ended;
    stop();
    expect(calls()).toBe('');
  });

  test.each([
    ['its own command', (command) => command],
    ['a script', (command, path) => writeProgram(path, `#!/bin/sh\nexec ${command} "$@"\n`)],
    ['a link', (command, path) => symlinkSync(command, path) ?? path],
  ])('of a snap, started by %s, has its profile where both can reach it', async (_way, programFor) => {
    const machine = machineOf('linux');
    const command = join(machine.home, 'system/snap/bin/chromium');
    mkdirSync(dirname(command), { recursive: true });
    symlinkSync(writeProgram(join(machine.home, 'system/snap-runner'), BROWSER), command);
    const { profile, stop } = await start(machine, programFor(command, join(machine.home, 'chromium-browser')));
    const shared = join(machine.home, 'snap/chromium/common');
    expect(dirname(profile)).toBe(shared);
    stop();
    expect(readdirSync(shared)).toEqual([]);
  });
});
