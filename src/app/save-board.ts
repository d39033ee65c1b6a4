import { saveWarnings, WRITABLE_FORMATS, type WritableFormat, writeBoard } from '../formats/write.ts';
import type { App } from './app.ts';
import { warn } from './open-pattern.ts';
import { fileNameFor, saveFile } from './services/download.ts';

/** Downloads the board as it is now. A run waits, and then goes on. */
export function saveBoard(app: App, format: WritableFormat, gzip = false): Promise<void> {
  const { simulation } = app;
  return simulation.hold('Saving', async (engine, task) => {
    const name = fileNameFor(simulation.state, WRITABLE_FORMATS[format].extension.slice(1) + (gzip ? '.gz' : ''));
    const description = simulation.state.description ?? undefined;
    const bookmarks = simulation.bookmarks.of(simulation.state.origin);
    await saveFile(name, writeBoard(engine, format, { ...task, description, bookmarks, gzip }));
    warn(app, saveWarnings(engine, format));
  });
}
