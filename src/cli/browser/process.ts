/**
 * Starts and ends the browser. chrome-launcher and @puppeteer/browsers cannot set its working folder, which we need to
 * keep its temporary files inside the profile, so that a killed browser leaves none behind.
 */
import { type ChildProcess, spawn } from 'node:child_process';
import { resolve } from 'node:path';
import type { Duplex } from 'node:stream';
import { DeviceError } from '../../core/errors.ts';
import { atExit } from '../cleanup.ts';
import { makeScratchFolder } from '../files/scratch.ts';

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
  '--no-proxy-server',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
  // The browser quits when this pipe closes, so it cannot outlive even a command that is killed outright.
  '--remote-debugging-pipe',
];

const KEPT_LOG_CHARACTERS = 4000;

export interface BrowserProcess {
  /** Resolves, with the reason, if the browser cannot start or ends. */
  readonly ended: Promise<DeviceError>;
  /** Ends all its processes and removes its profile. */
  stop(): void;
}

/** Starts a headless browser with a profile of its own, and opens `url` in it. */
export function startBrowser(program: string, flags: readonly string[], url: string): BrowserProcess {
  const { path: profile, remove: removeProfile } = makeScratchFolder();
  const sandbox = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const child = spawn(resolve(program), [...UNATTENDED, ...sandbox, `--user-data-dir=${profile}`, ...flags], {
    stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'],
    detached: process.platform !== 'win32',
    // TMPDIR is relative because the browser makes a Unix socket there, and a socket's path must be short.
    cwd: profile,
    env: { ...process.env, TMPDIR: '.', BREAKPAD_DUMP_LOCATION: profile },
  });
  const stop = atExit(() => {
    killAll(child);
    removeProfile();
  });
  const ended = whyItEnds(child, program);
  // The address holds a secret and other users can read a command line, so it is sent through the DevTools pipe.
  const [commands, answers] = child.stdio.slice(3) as Duplex[];
  const open = { id: 1, method: 'Target.createTarget', params: { url } };
  commands?.on('error', () => undefined).write(`${JSON.stringify(open)}\0`);
  answers?.on('error', () => undefined).resume();
  return { ended, stop };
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

function killAll(child: ChildProcess): void {
  if (child.pid === undefined) return;
  try {
    process.kill(process.platform === 'win32' ? child.pid : -child.pid, 'SIGKILL');
  } catch {
    // They have ended already.
  }
}
