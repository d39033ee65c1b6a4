/** bgolly, Golly's command, and the patterns that come with it. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { outputOf } from './child.ts';

export const TURING_MACHINE = 'Life/Signal-Circuitry/Turing-Machine-3-state.rle';

/** Undefined where Golly's patterns are not installed. */
export function findGollyPattern(name: string): string | undefined {
  return ['/usr/share', '/usr/local/share'].map((folder) => join(folder, 'golly/Patterns', name)).find(existsSync);
}

export function bgolly(...args: string[]): Promise<string> {
  return outputOf('bgolly', args);
}

/** Such as "bgolly 3.3"; undefined if it is not installed. */
export async function bgollyName(): Promise<string | undefined> {
  // Without a file it prints its banner, and fails.
  const banner = await bgolly().catch((error: { stdout?: string }) => error.stdout ?? '');
  return /bgolly \S+/.exec(banner)?.[0];
}
