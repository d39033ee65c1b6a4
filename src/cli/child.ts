import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { atExit } from './cleanup.ts';

/** Runs a program, which ends with the command at the latest, and gives its standard output. */
export async function outputOf(program: string, args: readonly string[]): Promise<string> {
  const ending = new AbortController();
  const end = atExit(() => ending.abort());
  return (await promisify(execFile)(program, args, { signal: ending.signal }).finally(end)).stdout;
}
