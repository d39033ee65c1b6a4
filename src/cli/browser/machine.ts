import { homedir, tmpdir } from 'node:os';

/** What finding, starting and ending a browser depend on, so that each can be tested for every system. */
export interface Machine {
  readonly platform: NodeJS.Platform;
  readonly env: NodeJS.ProcessEnv;
  readonly home: string;
  readonly temporaryFolder: string;
  readonly isRoot: boolean;
}

export function thisMachine(): Machine {
  const { platform, env } = process;
  return { platform, env, home: homedir(), temporaryFolder: tmpdir(), isRoot: process.getuid?.() === 0 };
}
