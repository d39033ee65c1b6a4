/** Runs command lines in the test's own process, on CPU engines that the test can stop or break at any generation. */
import { onTestFinished, vi } from 'vitest';
import { createProgram } from '../../../src/cli/program.ts';
import { execute } from '../../../src/cli/run/execute.ts';
import { createBoard, planRun } from '../../../src/cli/run/plan.ts';
import { createReferenceEngine } from '../../../src/engines/reference/engine.ts';
import { altered } from '../../support/faulty-engines.ts';
import { words, workingFolder } from '../fixtures.ts';

/** Makes a new folder the working one, until the test ends. */
export function enterFolder(files = {}) {
  const [before, folder] = [process.cwd(), workingFolder(files)];
  process.chdir(folder);
  onTestFinished(() => process.chdir(before));
  return folder;
}

/**
 * `alter(engine, stop)` replaces members of the engine, and `stop` stands for Ctrl+C. The result holds what `execute`
 * gave or threw, what went to standard error, and the arguments of the command with which to go on.
 */
export async function runLine(line, alter = () => ({})) {
  const capture = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  const stopper = new AbortController();
  const createEngine = altered(createReferenceEngine, (engine) => alter(engine, () => stopper.abort()));
  const result = {};
  const program = createProgram();
  program.commands
    .find((command) => command.name() === 'run')
    .action(async (file, options) => {
      const plan = await planRun(file, options);
      const engine = await createBoard(plan, createEngine);
      Object.assign(
        result,
        await execute(engine, plan, { createEngine, untilStopped: (work) => work(stopper.signal) }),
      );
    });
  const error = await program.parseAsync(words(line), { from: 'user' }).then(
    () => undefined,
    (thrown) => thrown,
  );
  const stderr = capture.mock.calls.map(([text]) => text).join('');
  capture.mockRestore();
  return { ...result, error, stderr, goOn: /To go on, run:\n.*? (run .*)/.exec(stderr)?.[1] };
}

/** An `alter` under which `happen(stop)` is called once, just as the board reaches `generation`. */
export function atGeneration(generation, happen) {
  return (engine, stop) => ({
    async step(generations, task) {
      for (let done = 0; done < generations; done++) {
        await engine.step(1, task);
        if (engine.generation === generation) happen(stop, engine);
        task?.signal?.throwIfAborted();
      }
    },
  });
}

export const stoppedAt = (generation) => atGeneration(generation, (stop) => stop());
