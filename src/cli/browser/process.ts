/**
 * Starts and ends the browser. chrome-launcher and @puppeteer/browsers cannot set its working folder, which we need to
 * keep its temporary files inside the profile, so that a killed browser leaves none behind.
 */
import { type ChildProcess, type SpawnOptions, spawn, spawnSync } from 'node:child_process';
import { dirname, join, resolve } from 'node:path';
import type { Duplex } from 'node:stream';
import { DeviceError } from '../../core/errors.ts';
import { atExit } from '../cleanup.ts';
import { type Machine, thisMachine } from './machine.ts';
import { makeProfile } from './profile.ts';

const UNATTENDED = [
  '--headless',
  '--no-startup-window',
  '--no-default-browser-check',
  '--disable-extensions',
  '--disable-breakpad',
  '--password-store=basic',
  '--use-mock-keychain',
  '--disable-dev-shm-usage',
  '--disable-background-timer-throttling',
  '--disable-backgrounding-occluded-windows',
  '--disable-renderer-backgrounding',
  // Even a headless browser prepares its address bar's pages and a spare process, which takes a core for two seconds.
  '--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess',
  '--no-proxy-server',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
  // The browser quits when this pipe closes, so it cannot outlive even a command that is killed outright.
  '--remote-debugging-pipe',
];

/** On Windows the browser may otherwise start itself again, and the new process has none of our pipes. */
const NO_RELAUNCH = ['--do-not-de-elevate', '--edge-skip-compat-layer-relaunch'];

const KEPT_LOG_CHARACTERS = 4000;

export interface BrowserProcess {
  /** Resolves, with the reason, if the browser cannot start or ends. */
  readonly ended: Promise<DeviceError>;
  /** Ends all its processes and removes its profile. It never throws. */
  stop(): void;
}

/** Starts a headless browser with a profile of its own, and opens `url` in it. */
export function startBrowser(
  program: string,
  flags: readonly string[],
  url: string,
  machine: Machine = thisMachine(),
): BrowserProcess {
  const path = resolve(program);
  const profile = makeProfile(path, machine);
  const child = spawn(path, [...UNATTENDED, ...systemFlags(machine), `--user-data-dir=${profile.path}`, ...flags], {
    stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'],
    // A terminal sends Ctrl+C to a whole group of processes. The browser must stay until its board has been read.
    detached: true,
    ...keepFilesIn(profile.path, machine),
  });
  const stop = atExit(() => {
    killTree(child, machine);
    profile.remove();
  });
  const ended = whyItEnds(child, program);
  // The address holds a secret and other users can read a command line, so it is sent through the DevTools pipe.
  const [commands, answers] = child.stdio.slice(3) as Duplex[];
  const open = { id: 1, method: 'Target.createTarget', params: { url } };
  commands?.on('error', () => undefined).write(`${JSON.stringify(open)}\0`);
  answers?.on('error', () => undefined).resume();
  return { ended, stop };
}

function systemFlags({ platform, isRoot }: Machine): string[] {
  if (platform === 'win32') return NO_RELAUNCH;
  return isRoot ? ['--no-sandbox'] : [];
}

function keepFilesIn(profile: string, machine: Machine): Pick<SpawnOptions, 'cwd' | 'env'> {
  const env = { ...machine.env, BREAKPAD_DUMP_LOCATION: profile };
  // Windows cannot delete a folder that a process works in, even one that is just ending.
  if (machine.platform === 'win32') return { cwd: dirname(profile), env: { ...env, TEMP: profile, TMP: profile } };
  // TMPDIR is relative because the browser makes a Unix socket there, and a socket's path must be short.
  return { cwd: profile, env: { ...env, TMPDIR: '.' } };
}

function whyItEnds(child: ChildProcess, program: string): Promise<DeviceError> {
  let log = '';
  child.stderr?.setEncoding('utf8').on('data', (text: string) => {
    log = (log + text).slice(-KEPT_LOG_CHARACTERS);
  });
  return new Promise((settle) => {
    child.once('error', (error: Error) => settle(new DeviceError(`${program} cannot be started: ${error.message}.`)));
    child.once('close', (code: number | null, signal: string | null) => {
      const lines = log.trim().split('\n');
      const cause = lines.findLast((line) => line.includes('FATAL')) ?? lines.at(-1);
      settle(new DeviceError(`${program} ended (${signal ?? `exit code ${code}`}). ${cause}`.trim()));
    });
  });
}

function killTree(child: ChildProcess, machine: Machine): void {
  if (child.pid === undefined) return;
  if (machine.platform === 'win32') killWindowsTree(child, machine);
  else killGroup(child.pid);
}

function killWindowsTree(child: ChildProcess, { env }: Machine): void {
  // Windows soon gives the number of an ended process to another.
  if (child.exitCode !== null || child.signalCode !== null) return;
  // By its full path, since Windows looks for a program in the working folder first.
  const taskkill = join(env.SYSTEMROOT ?? 'C:\\Windows', 'System32', 'taskkill.exe');
  const { status } = spawnSync(taskkill, ['/pid', String(child.pid), '/T', '/F'], {
    stdio: 'ignore',
    windowsHide: true,
  });
  if (status !== 0) child.kill('SIGKILL');
}

function killGroup(leader: number): void {
  try {
    process.kill(-leader, 'SIGKILL');
  } catch {
    // They have ended already.
  }
}
