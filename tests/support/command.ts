import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished } from 'vitest';

export const COMMAND = fileURLToPath(new URL('../../dist/cli/torus-life.js', import.meta.url));

interface CommandOptions {
  cwd?: string;
  env?: Record<string, string | undefined>;
  input?: string | Uint8Array;
  /** Makes the command lead a process group, as a terminal does. */
  detached?: boolean;
}

/** Starts the built command. `output` grows as it runs. It is stopped, if need be, when the test ends. */
export function startCommand(args: string[], { cwd, env, input, detached }: CommandOptions = {}) {
  const child = spawn(process.execPath, [COMMAND, ...args], { cwd, detached, env: { ...process.env, ...env } });
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr']) {
    child[stream].setEncoding('utf8').on('data', (text) => {
      output[stream] += text;
    });
  }
  child.stdin.on('error', () => undefined).end(input);
  const finished = once(child, 'close').then(([code, signal]) => ({ code, signal, ...output }));
  onTestFinished(async () => {
    child.kill();
    await finished;
  });
  return { child, output, finished };
}

/** Runs the built command to its end: `{ code, signal, stdout, stderr }`. */
export function runCommand(args: string[], options?: CommandOptions) {
  return startCommand(args, options).finished;
}

/** Runs it with --json, expects success, and gives the object it printed. */
export async function runForJson(args: string[], options?: CommandOptions) {
  const { code, stdout, stderr } = await runCommand([...args, '--json'], options);
  expect(code, stderr).toBe(0);
  return JSON.parse(stdout);
}

/** An empty folder that is removed when the test ends. */
export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'torus-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
