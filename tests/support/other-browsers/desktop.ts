import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';

export const WINDOW = { width: 1280, height: 960 };

/**
 * Arguments for `sh` that run a program and kill its process group when its input closes. That happens when the
 * program ends, and however the tests end, so nothing outlives them.
 */
export function leashed(program: string) {
  return ['-c', 'exec 3<&0; (read -r _ <&3; kill -KILL 0) >/dev/null 2>&1 & exec "$@"', 'sh', program];
}

/** A virtual display, which both browsers need for WebGL, and an empty home folder, into which they download. */
export class Desktop {
  readonly home = mkdtempSync(join(tmpdir(), 'torus-test-'));
  /** Nothing else is passed on, so that a browser does not join the user's own session. */
  readonly env: Record<string, string> = {
    PATH: process.env.PATH,
    HOME: this.home,
    TMPDIR: this.home,
    DBUS_SESSION_BUS_ADDRESS: 'disabled:',
  };
  readonly #started: ChildProcess[] = [];

  async open() {
    const screen = ['-screen', '0', `${WINDOW.width}x${WINDOW.height}x24`];
    const { child, failure } = this.start('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp', '-noreset', ...screen]);
    const [display] = await Promise.race([once(child.stdout, 'data'), failure]);
    this.env.DISPLAY = `:${Number(display)}`;
  }

  /** `failure` rejects, with what the program has logged, once it ends. */
  start(program: string, args: string[]) {
    const child = spawn('sh', [...leashed(program), ...args], { env: this.env, detached: true });
    this.#started.push(child);
    child.stdout.resume();
    const failure = text(child.stderr).then((log) => Promise.reject(new Error(`${program} ended. ${log}`)));
    failure.catch(() => undefined);
    return { child, failure };
  }

  async close() {
    for (const child of this.#started.toReversed()) if (child.kill()) await once(child, 'exit');
    rmSync(this.home, { recursive: true, force: true, maxRetries: 10 });
  }
}
