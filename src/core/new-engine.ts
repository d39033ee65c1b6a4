import type { BoardSetup, Engine, EngineFactory } from './engine.ts';
import { type TaskOptions, unlessAborted } from './task.ts';

/** Makes an engine and fills it. If that fails or is cancelled, the engine is disposed of. */
export async function fillNewEngine<E extends Engine>(
  createEngine: EngineFactory<E>,
  { width, height, rule, generation }: BoardSetup,
  { signal }: TaskOptions,
  fill: (engine: E) => Promise<void>,
): Promise<E> {
  signal?.throwIfAborted();
  const making = createEngine({ width, height, rule, generation });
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
