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

export function cleanUpAll(): void {
  for (const cleanUp of [...pending].reverse()) {
    pending.delete(cleanUp);
    try {
      cleanUp();
    } catch {
      // What one clean-up cannot remove must not keep the others from running.
    }
  }
}
