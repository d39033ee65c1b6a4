import { constants } from 'node:os';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

const pending = new Set<() => void>();

/**
 * Makes sure that `cleanUp` runs once, however the process ends. It must be synchronous.
 * Returns a function that runs it early.
 */
export function atExit(cleanUp: () => void): () => void {
  pending.add(cleanUp);
  return (): void => {
    if (pending.delete(cleanUp)) cleanUp();
  };
}

export function installCleanup(): void {
  process.on('exit', cleanUpAll);
  for (const signal of STOP_SIGNALS) {
    process.on(signal, () => {
      cleanUpAll();
      // A shell script stops only if its command died of the signal, so the signal is raised again. That does not
      // work on Windows or for a container's first process, so the matching exit code follows.
      process.removeAllListeners(signal);
      if (process.platform !== 'win32') process.kill(process.pid, signal);
      process.exit(128 + constants.signals[signal]);
    });
  }
}

function cleanUpAll(): void {
  for (const cleanUp of [...pending].reverse()) {
    pending.delete(cleanUp);
    try {
      cleanUp();
    } catch {
      // What one clean-up cannot remove must not keep the others from running.
    }
  }
}
