/** Ctrl+C and its kin. They end the command at once, unless it has work to keep first. */
import { constants } from 'node:os';
import { cleanUpAll } from './cleanup.ts';
import { report } from './terminal.ts';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
type StopSignal = (typeof STOP_SIGNALS)[number];

/**
 * One Ctrl+C may arrive twice: from the terminal, and again from a parent such as npx, which passes it on. A signal
 * that follows the first as closely as this is such an echo, and not a second press.
 */
const ECHO_MS = 100;

let onStopSignal: (signal: StopSignal) => void = dieOf;

export function handleStopSignals(): void {
  for (const signal of STOP_SIGNALS) process.on(signal, () => onStopSignal(signal));
}

/** During `work`, a stop signal only aborts it, and the command ends when `work` has. A second one does not wait. */
export async function interruptible<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const stop = new AbortController();
  let received: StopSignal | undefined;
  const heedNextSignal = (): void => {
    onStopSignal = dieOf;
    report('notice', 'Keeping the work so far. Press Ctrl+C again to leave without it.');
  };
  onStopSignal = (signal: StopSignal): void => {
    if (received) return;
    received = signal;
    // Timers run before signals are heard, so an echo that came while the thread was busy needs one more turn.
    setTimeout(() => setImmediate(heedNextSignal), ECHO_MS);
    stop.abort();
  };
  try {
    return await work(stop.signal);
  } finally {
    onStopSignal = dieOf;
    if (received) dieOf(received);
  }
}

/**
 * A shell script stops only if its command died of the signal, so the signal is raised again. That does not work on
 * Windows or for a container's first process, so the matching exit code follows.
 */
function dieOf(signal: StopSignal): never {
  cleanUpAll();
  process.removeAllListeners(signal);
  if (process.platform !== 'win32') process.kill(process.pid, signal);
  process.exit(128 + constants.signals[signal]);
}
