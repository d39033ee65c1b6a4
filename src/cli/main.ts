#!/usr/bin/env node
import { CommanderError } from 'commander';
import { cleanUpAll } from './cleanup.ts';
import { EXIT_CODES, exitCodeFor, explainSystemError } from './failure.ts';
import { createProgram, withDefaultCommand } from './program.ts';
import { handleStopSignals } from './signals.ts';
import { report } from './terminal.ts';

function fail(error: unknown): never {
  if (error instanceof CommanderError) process.exit(error.exitCode === 0 ? EXIT_CODES.done : EXIT_CODES.badInput);
  const code = exitCodeFor(error);
  if (code === EXIT_CODES.defect) console.error('error: This is a fault in torus-life itself.\n', error);
  else report('error', (error as Error).message);
  process.exit(code);
}

handleStopSignals();
process.on('exit', cleanUpAll);
process.on('uncaughtException', fail);
// A program such as `head` may close the pipe early. That changes neither the work nor the exit code.
process.stderr.on('error', () => undefined);
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') explainSystemError('write to standard output', error);
});
createProgram()
  .parseAsync(withDefaultCommand(process.argv.slice(2)), { from: 'user' })
  .catch(fail);
