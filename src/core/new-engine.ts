import { type BoardSetup, type Engine, type EngineFactory, setupOf } from './engine.ts';
import { type TaskOptions, unlessAborted } from './task.ts';

/** Makes an engine and fills it. If that fails or is cancelled, the engine is disposed of. */
export async function fillNewEngine(
  createEngine: EngineFactory,
  setup: BoardSetup,
  { signal }: TaskOptions,
  fill: (engine: Engine) => Promise<void>,
): Promise<Engine> {
  signal?.throwIfAborted();
  const making = createEngine(setupOf(setup));
  // Allocating a huge board takes seconds and cannot be stopped, so a cancelled one is left to finish and then freed.
  return fillOrDispose(await unlessAborted(making, signal, (late) => late.dispose()), fill);
}

/** Gives `made` back once it is filled. If that fails, nobody else will get to dispose of it, so this does. */
export async function fillOrDispose<Made extends { dispose(): void }>(
  made: Made,
  fill: (made: Made) => Promise<void>,
): Promise<Made> {
  try {
    await fill(made);
    return made;
  } catch (error) {
    made.dispose();
    throw error;
  }
}
